const PAGE_BYTES = 4096;
const PIECE_BYTES = 2 ** 16;
const PAUSE_MILLISECONDS = 200;

/** How many pauses of a slow pipe a reader waits through before it judges the format by the rows that it has. */
export const MOST_PAUSES = 10;

/** Looks at the `head` of a stream that can be read only once. `all` gives the head again, and then the rest. */
export async function peek<T>(items: AsyncIterable<T>, enough: (item: T) => boolean) {
  const iterator = items[Symbol.asyncIterator]();
  const head: T[] = [];
  let next = await iterator.next();
  for (; !next.done; next = await iterator.next()) {
    head.push(next.value);
    if (enough(next.value)) break;
  }
  const replay = head.toReversed();
  const all: AsyncIterableIterator<T> = {
    next: async () => {
      const value = replay.pop();
      return value === undefined ? iterator.next() : { value };
    },
    return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
    [Symbol.asyncIterator]: () => all,
  };
  return { head, ended: next.done === true, all };
}

/** The next bytes, as many as that or as come before a pause. `all` gives them again, and then the rest. */
export async function peekBytes(bytes: AsyncIterable<Uint8Array>, wanted: number, beforePause = 0) {
  let size = 0;
  const { head, ...rest } = await peek(
    bytes,
    ({ length }) => (size += length) >= (length ? wanted : beforePause),
  );
  return { head: Buffer.concat(head), ...rest };
}

/**
 * Passes bytes on, with an empty piece for each pause of a slow pipe. Every later stage hands a pause on as an
 * empty item. A file comes in whole pages and never pauses, so that a busy disk cannot change how it is read.
 */
export async function* withPauses(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const iterator = bytes[Symbol.asyncIterator]();
  let pending: Promise<IteratorResult<Uint8Array>> | undefined;
  let mayPause = false;
  let waited = 0;
  try {
    for (;;) {
      pending ??= iterator.next();
      const start = performance.now();
      const next: IteratorResult<Uint8Array> | undefined = await (mayPause
        ? within(PAUSE_MILLISECONDS - waited, pending)
        : pending);
      if (mayPause) waited += performance.now() - start;
      if (!next) {
        waited = 0;
        yield new Uint8Array(0);
        continue;
      }
      pending = undefined;
      if (next.done) return;
      mayPause = next.value.length % PAGE_BYTES !== 0;
      if (next.value.length > 0) yield next.value;
    }
  } finally {
    // Closing queues behind an unanswered read, which on an idle pipe may last for ever.
    if (pending) iterator.return?.().catch(() => undefined);
    else await iterator.return?.();
  }
}

/** Cuts large pieces up, which bounds the memory that each later stage needs. */
export async function* inSmallPieces(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const piece of bytes) {
    if (piece.length === 0) yield piece;
    for (let at = 0; at < piece.length; at += PIECE_BYTES) yield piece.subarray(at, at + PIECE_BYTES);
  }
}

/** Undefined if that many milliseconds pass first. A timer that was left to run would keep the value alive. */
export function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), Math.max(0, milliseconds));
    promise.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

/** What `write` writes. If that fails, so does the reading. */
export function writtenBy(write: (writable: WritableStream<Uint8Array>) => Promise<unknown>) {
  let fail: (reason: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (reason) => controller.error(reason)),
  });
  write(writable).catch((reason: unknown) => fail(reason));
  return readable;
}

import { InputError } from '../core/errors.ts';
import { binary, type Simd } from './simd.generated.ts';

const PAGE_BYTES = 65_536;
/** Enough for a small model. Untouched pages cost nothing, while growing costs more the more heaps there are. */
const FIRST_PAGES = 32;
const MAX_PAGES = 65_536;
const CACHE_LINE = 64;
const LARGEST_BALLAST_BYTES = 2 ** 28;

let compiled: WebAssembly.Module | undefined;

export class OutOfMemoryError extends InputError {}

interface Block {
  start: number;
  end: number;
}

/** One WebAssembly memory, the SIMD loops that work in it, and a first-fit allocator. It never shrinks. */
export class Heap {
  readonly simd: Simd;
  /** Nothing from this address on was ever handed out, so it still holds zeros. */
  highWater = PAGE_BYTES;
  // Shared memory, though only one thread uses it: growing it leaves earlier views valid.
  private readonly memory = new WebAssembly.Memory({
    initial: FIRST_PAGES,
    maximum: MAX_PAGES,
    shared: true,
  });
  /** In address order, and never adjacent. The first page holds the loops' own tables. */
  private readonly freeBlocks: Block[] = [{ start: PAGE_BYTES, end: Infinity }];
  /** V8 does not count shared memory. This untouched buffer makes it collect dropped heaps in time. */
  protected ballast = new ArrayBuffer((FIRST_PAGES * PAGE_BYTES) / 4);

  constructor() {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(binary), (char) => char.charCodeAt(0)));
    const instance = new WebAssembly.Instance(compiled, { env: { memory: this.memory } });
    this.simd = instance.exports as unknown as Simd;
  }

  take(doubles: number): Float64Array {
    const bytes = Math.max(1, Math.ceil((doubles * 8) / CACHE_LINE)) * CACHE_LINE;
    const index = this.freeBlocks.findIndex(({ start, end }) => end - start >= bytes);
    const block = this.freeBlocks[index];
    if (block.start + bytes > this.highWater) this.extend(block.start + bytes);
    const array = new Float64Array(this.memory.buffer, block.start, bytes / 8);
    block.start += bytes;
    if (block.start === block.end) this.freeBlocks.splice(index, 1);
    return array;
  }

  giveBack(array: Float64Array): void {
    const blocks = this.freeBlocks;
    const freed = { start: array.byteOffset, end: array.byteOffset + array.byteLength };
    let index = blocks.findLastIndex((block) => block.start < freed.start) + 1;
    if (blocks[index].start === freed.end) freed.end = blocks.splice(index, 1)[0].end;
    if (blocks[index - 1]?.end === freed.start) freed.start = blocks.splice(--index, 1)[0].start;
    blocks.splice(index, 0, freed);
  }

  private extend(end: number): void {
    const pages = this.memory.buffer.byteLength / PAGE_BYTES;
    // One page to spare keeps every address that a loop computes below 2³².
    const needed = Math.ceil(end / PAGE_BYTES) + 1;
    if (needed > pages) {
      try {
        this.memory.grow(Math.max(needed, Math.min(2 * pages, MAX_PAGES)) - pages);
      } catch {
        throw new OutOfMemoryError('The engine has no more memory: it can address 4 GiB at most.');
      }
      this.ballast = new ArrayBuffer(Math.min(this.memory.buffer.byteLength, LARGEST_BALLAST_BYTES));
    }
    this.highWater = end;
  }
}

import type { Chunk } from '../../app/data/dataset.ts';
import { WindowCollector } from '../../app/data/order.ts';
import type { Reading } from '../../app/data/read.ts';
import type { Context } from './context.ts';
import type { RowProgress } from './protocol.ts';
import type { Checkpoints } from './checkpoints.ts';
import { within } from '../../app/data/text/streams.ts';

/**
 * The pipe's rows, window by window. After a fault in it, the rows before the fault still come. While a window is slow
 * to fill, its rows so far also come whenever a checkpoint is due, marked as provisional.
 */
export async function* windowsOf(
  { chunks }: Reading,
  checkpoints: Checkpoints,
  context: Pick<Context<RowProgress>, 'reportSometimes' | 'stopReason'>,
): AsyncGenerator<{ window: Chunk[]; isProvisional?: boolean }> {
  const collector = new WindowCollector();
  const iterator = chunks[Symbol.asyncIterator]();
  let [rows, rowsOffered] = [0, 0];
  let fault: unknown;
  try {
    for (let next = iterator.next(); ;) {
      const hasUnsavedRows = rows > rowsOffered && checkpoints.untilNext < Infinity;
      const isDue = hasUnsavedRows && checkpoints.untilNext <= 0;
      const step = !isDue && (await (hasUnsavedRows ? within(checkpoints.untilNext, next) : next));
      if (!step) {
        rowsOffered = rows;
        // If the next chunk fails meanwhile, its error must wait until the loop awaits it again.
        next.catch(() => undefined);
        yield { window: collector.rest(), isProvisional: true };
        continue;
      }
      if (step.done) break;
      rows += step.value.labels.length;
      context.reportSometimes(() => ({ rows, fraction: null }));
      const window = collector.add(step.value);
      if (window) yield { window };
      next = iterator.next();
    }
  } catch (error) {
    // Ctrl-C also ends the program that writes, perhaps in the middle of a line.
    if (!context.stopReason) fault = error;
  } finally {
    iterator.return?.().catch(() => undefined);
  }
  yield { window: collector.rest() };
  if (fault) throw fault;
}

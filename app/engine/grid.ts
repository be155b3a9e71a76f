// At low precision the Gaussian kernel sees its vectors rounded to a grid. It stays an exact kernel of those, so every
// layout still gives the same bits, and they become whole numbers of steps, which tiles multiply fastest.
import type { Example } from '../core/example.ts';
import { isLowPrecision, type Kernel } from './kernel.ts';

/** A finer grid would leave too few vectors within the 16 bits of a tile. */
const STEPS_PER_KERNEL_WIDTH = 2048;

/** A power of two, so that 0/1 features stay as they are. It is null at full precision. */
export function gridStepOf(kernel: Kernel): number | null {
  if (!isLowPrecision(kernel)) return null;
  return 2 ** Math.floor(-Math.log2(STEPS_PER_KERNEL_WIDTH * Math.sqrt(kernel.gamma)));
}

export function onGrid(x: Example, step: number | null): Example {
  if (step === null) return x;
  const values = x.values.slice();
  const perStep = 1 / step;
  for (let i = 0; i < values.length; i++) values[i] = Math.floor(values[i] * perStep + 0.5) * step;
  return { indices: x.indices, values, line: x.line };
}

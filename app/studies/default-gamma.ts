// How a kernel suits the data, judged on a sample of it.
import { Engine } from '../engine/engine.ts';
import { type Example, fromDense } from '../core/example.ts';
import { advice, type Message, message } from '../core/message.ts';
import { distance, isRadial, type Kernel, type KernelType, selfKernel } from '../engine/kernel.ts';
import { SupportSet } from '../engine/support-set.ts';
import { Vector } from '../engine/vector.ts';
import { quantile } from '../core/statistics.ts';

export const SAMPLE_ROWS = 400;
const FEWEST_JUDGED_ROWS = 10;
const PARTNERS = 5;
/** Every so many examples are compared with all the others. */
const PROBE_STRIDE = 8;
const SCALE = { setting: 'scale' };
const ORIGIN = fromDense([]);

/** Three digits, so that the value can be typed again. */
export const roundGamma = (gamma: number) => Number(gamma.toPrecision(3));

/** One over the median distance between examples or, for a polynomial, over their median squared norm. */
export function defaultGamma(type: KernelType, sample: readonly Example[]): number {
  const stride = Math.floor(sample.length / (PARTNERS + 1)) || 1;
  const partnersOf = (i: number) =>
    isRadial({ type })
      ? Array.from({ length: PARTNERS }, (_, n) => sample[(i + (n + 1) * stride) % sample.length])
      : [ORIGIN];
  const distances = sample.flatMap((x, i) => partnersOf(i).map((z) => distance(type, x, z)));
  const gamma =
    1 /
    quantile(
      distances.filter((value) => value > 0),
      0.5,
    );
  return gamma > 0 && Number.isFinite(gamma) ? roundGamma(gamma) : 1;
}

/** Says so if the kernel finds all examples alike, or none. */
export function degeneracyWarning(kernel: Kernel, sample: readonly Example[]): Message | undefined {
  if (sample.length < FEWEST_JUDGED_ROWS) return undefined;
  const engine = new Engine();
  const support = new SupportSet(engine, kernel, sample);
  const row = new Vector(engine);
  const lengths = sample.map((x) => Math.sqrt(Math.abs(selfKernel(kernel, x))));
  const [nearest, farthest]: number[][] = [[], []];
  sample.forEach((x, i) => {
    if (i % PROBE_STRIDE) return;
    const { data } = support.row(x, row);
    let [high, low] = [0, 1];
    for (let j = 0; j < sample.length; j++) {
      const similarity = data[j] / lengths[i] / lengths[j];
      if (j === i || !Number.isFinite(similarity)) continue;
      high = Math.max(high, Math.abs(similarity));
      low = Math.min(low, similarity);
    }
    nearest.push(high);
    farthest.push(low);
  });
  const suggestion = isRadial(kernel)
    ? advice`Try a ${{ setting: 'gamma' }} near ${defaultGamma(kernel.type, sample)}, or change ${SCALE}.`
    : advice`Make ${{ setting: 'kernel' }} Gaussian, or change ${SCALE}.`;
  if (quantile(nearest, 0.5) < 1e-3) {
    return message`The kernel is near 0 for almost all pairs of examples, so little can be learned. ${suggestion}`;
  }
  if (quantile(farthest, 0.5) > 0.99) {
    return message`The kernel finds almost all examples alike (near 1 once normalised), so little can be learned. ${suggestion}`;
  }
  return undefined;
}

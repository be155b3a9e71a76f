// Random Fourier features (Rahimi and Recht 2007): z(x) = (cos u·x, sin u·x)/√B over B frequencies u, drawn from the
// kernel's spectrum so that z(x)·z(x′) nears k(x, x′).
import type { Example } from '../core/example.ts';
import { Random } from '../core/random.ts';
import type { Engine } from './engine.ts';
import type { Kernel } from './kernel.ts';
import { Vector } from './vector.ts';

/** Past this, a feature's frequencies are drawn anew each time that it comes. */
const CACHE_BYTES = 2 ** 28;

/** All that fixes the frequencies, besides the kernel. */
export type Spectrum = { seed: number; count: number };

/** The frequencies' entries for one feature. They follow from its index, so data of any width needs no table. */
export function frequenciesOf(
  { type, gamma }: Kernel,
  { seed, count }: Spectrum,
  index: number,
): Float64Array {
  const random = new Random(seed, index);
  const draw =
    type === 'laplacian'
      ? () => gamma * Math.tan(Math.PI * (random.next() - 0.5))
      : () => Math.sqrt(2 * gamma) * random.normal();
  return Float64Array.from({ length: count }, draw);
}

export class FourierFeatures {
  readonly spectrum: Spectrum;
  private readonly kernel: Kernel;
  private readonly cache = new Map<number, Vector>();
  private readonly spare: Vector;
  private readonly sines: Vector;

  constructor(engine: Engine, kernel: Kernel, spectrum: Spectrum) {
    this.kernel = kernel;
    this.spectrum = spectrum;
    this.spare = new Vector(engine);
    this.sines = new Vector(engine, spectrum.count);
  }

  get bytes(): number {
    return this.cache.size * this.sines.bytes;
  }

  /** The features whose frequencies are held. */
  get indices(): Int32Array {
    return Int32Array.from(this.cache.keys());
  }

  /** out = z(x) */
  row({ indices, values }: Example, out: Vector): Vector {
    const { sines } = this;
    const { length, engine } = sines;
    out.resize(0).resize(2 * length);
    for (let i = 0; i < indices.length; i++) {
      if (values[i]) out.addScaled(this.frequencies(indices[i]), values[i] / (2 * Math.PI));
    }
    engine.simd.waves(out.address, sines.address, length, 1 / Math.sqrt(length));
    engine.simd.scaleInto(out.address + sines.bytes, sines.address, 1, length);
    return out;
  }

  frequencies(index: number): Vector {
    const held = this.cache.get(index);
    if (held) return held;
    const drawn = frequenciesOf(this.kernel, this.spectrum, index);
    if (this.bytes >= CACHE_BYTES) return this.spare.load(drawn);
    const vector = new Vector(this.spare.engine, drawn.length).load(drawn);
    this.cache.set(index, vector);
    return vector;
  }

  lookAhead(): void {}

  release(): void {
    for (const vector of [...this.cache.values(), this.spare, this.sines]) vector.release();
  }
}

const WARM_UP_DRAWS = 15;

/** The uses of one seed, which must not share their draws. */
export const STREAMS = {
  order: 1,
  learner: 2,
  split: 3,
  sample: 4,
  folds: 5,
  subsample: 6,
  labels: 7,
} as const;

/** A seeded generator (Doty-Humphrey's sfc32) whose whole state is four integers, so a model can carry it. */
export class Random {
  readonly state = new Int32Array(4);

  /** Generators with the same seed and different streams are independent. */
  constructor(seed: number, stream = 0) {
    this.state.set([stream, seed, Math.floor(seed / 2 ** 32), 1]);
    for (let i = 0; i < WARM_UP_DRAWS; i++) this.next();
  }

  /** Uniform on [0, 1). */
  next(): number {
    const s = this.state;
    const draw = (s[0] + s[1] + s[3]++) | 0;
    s[0] = s[1] ^ (s[1] >>> 9);
    s[1] = s[2] + (s[2] << 3);
    s[2] = ((s[2] << 21) | (s[2] >>> 11)) + draw;
    return (draw >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 up to, but without, the bound. */
  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }

  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }
}

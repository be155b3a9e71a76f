import { Counters } from '../kit/parts.ts';

/**
 * The share of the budget that may be replaced while the remembered stream grows by a factor of e, times λ: on noisy
 * data, where λ is large, mistakes say little about where a vector is missing.
 */
const TURNOVER = 0.12;
const MAX_TURNOVER = 0.6;
/** Unused replacements are saved up to this number. */
const MAX_CREDIT = 5;
/** A review comes before forgetting is this many e-foldings behind. */
const MAX_FADE = 0.5;

/** After a drift, the past counts as much as this many examples for each vector of the budget. */
const AFTER_DRIFT = 0.5;

/**
 * When to replace a vector and when to review λ. Both slow down as the remembered stream grows: a new vector knows
 * nothing of the examples before it, so the more of them there are, the more a replacement throws away.
 */
export class Pace extends Counters<'remembered' | 'sinceReview' | 'credit' | 'meanKappa'> {
  private readonly budget: number;
  private readonly forgetting: number;

  constructor(budget: number, forgetting: number) {
    super({ remembered: 0, sinceReview: 0, credit: 0, meanKappa: 0 });
    this.budget = budget;
    this.forgetting = forgetting;
  }

  /** The widest margin with which an example is stored: 1 at first, falling to 0 as room runs out. */
  storingMargin(size: number): number {
    return size < this.budget || this.values.credit >= 1 ? 1 - (size / this.budget) ** 2 : -Infinity;
  }

  /** Whenever the remembered stream has doubled, or much of it is due to be forgotten. */
  get reviewIsDue(): boolean {
    const { remembered, sinceReview } = this.values;
    return 2 * sinceReview >= remembered || sinceReview * this.forgetting >= MAX_FADE;
  }

  /** Reviews cost O(B³), so those for a drift keep O(B) rounds apart. */
  get mayForget(): boolean {
    return this.values.sinceReview >= AFTER_DRIFT * this.budget;
  }

  countRound(kappa: number, size: number, lambda: number): void {
    const own = this.values;
    own.sinceReview++;
    own.meanKappa += (Math.abs(kappa) - own.meanKappa) / ++own.remembered;
    if (size < this.budget) return;
    const turnover = Math.min((TURNOVER * own.meanKappa) / lambda, MAX_TURNOVER);
    own.credit = Math.min(
      own.credit + (turnover * this.budget) / own.remembered,
      Math.max(own.credit, MAX_CREDIT),
    );
  }

  /** The basis cannot tell the new features' values apart until vectors that have them take their share of it. */
  addFeatures(share: number): void {
    this.values.credit += share * this.budget;
  }

  countReplacement(): void {
    this.values.credit--;
  }

  /** Returns the share of the past to keep. */
  countReview(hasDrifted: boolean): number {
    const { remembered, sinceReview } = this.values;
    const keep = hasDrifted
      ? Math.min(0.5, (AFTER_DRIFT * this.budget) / remembered)
      : (1 - this.forgetting) ** sinceReview;
    this.values.remembered *= keep;
    this.values.sinceReview = 0;
    return keep;
  }
}

import { Tally } from '../kit/parts.ts';

/** The share of the budget that may be replaced while the remembered stream grows by a factor of e. */
const TURNOVER = 0.4;
/** Unused replacements are saved up to this number. */
const MAX_CREDIT = 5;
/** A review comes before forgetting is this many e-foldings behind. */
const MAX_FADE = 0.5;

/**
 * When to replace a vector and when to review λ. Both slow down as the remembered stream grows: a new vector knows
 * nothing of the examples before it, so the more of them there are, the more a replacement throws away.
 */
export class Pace extends Tally<'remembered' | 'sinceReview' | 'credit' | 'meanKappa'> {
  private readonly budget: number;
  private readonly forgetting: number;

  constructor(budget: number, forgetting: number) {
    super({ remembered: 0, sinceReview: 0, credit: 0, meanKappa: 0 });
    this.budget = budget;
    this.forgetting = forgetting;
  }

  get mayReplace(): boolean {
    return this.values.credit >= 1;
  }

  /** Whenever the remembered stream has doubled, or much of it is due to be forgotten. */
  get reviewIsDue(): boolean {
    const { remembered, sinceReview } = this.values;
    return 2 * sinceReview >= remembered || sinceReview * this.forgetting >= MAX_FADE;
  }

  countRound(kappa: number, isFull: boolean): void {
    const own = this.values;
    own.sinceReview++;
    own.meanKappa += (Math.abs(kappa) - own.meanKappa) / ++own.remembered;
    if (isFull) own.credit = Math.min(own.credit + (TURNOVER * this.budget) / own.remembered, MAX_CREDIT);
  }

  countReplacement(): void {
    this.values.credit--;
  }

  /** Returns the share of the past to keep. */
  countReview(): number {
    const keep = (1 - this.forgetting) ** this.values.sinceReview;
    this.values.remembered *= keep;
    this.values.sinceReview = 0;
    return keep;
  }
}

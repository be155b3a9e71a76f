import { CholeskyFactor } from '../../engine/cholesky.ts';
import type { SupportSet } from '../../engine/support-set.ts';
import { expectState, type State } from '../../core/state.ts';

/** The factor of a whole support set's Gram matrix. */
export class GramFactor extends CholeskyFactor {
  private readonly support: SupportSet;

  constructor(support: SupportSet) {
    super(support.engine);
    this.support = support;
  }

  override load(state: State): void {
    super.load(state);
    expectState(this.size === this.support.size);
  }
}

// A model is a chain: encoding → scorer → calibration → decision. This takes encoded examples through the rest of it.
import { InputError } from '../core/errors.ts';
import type { Example } from '../core/example.ts';
import { message } from '../core/message.ts';
import { type Prediction, topClass } from '../core/prediction.ts';
import type { Task } from '../metrics/metric.ts';
import { probabilitiesOf } from './calibration.ts';
import { type Decision, thresholdOf } from './decision.ts';
import type { Model } from './model.ts';
import { Scorer } from './scorer.ts';

export type Chain = Pick<Model, 'kernel' | 'hypothesis' | 'calibration' | 'decision'> & {
  encoding: { classes: string[] };
};

/** The links of the chain beside the scorer. */
type Links = Omit<Chain, 'kernel' | 'hypothesis'>;

export function taskOf({ encoding, calibration, decision }: Links): Task {
  return {
    classes: encoding.classes.length,
    positive: decision?.positive ?? null,
    missCost: decision?.missCost ?? null,
    hasProbabilities: calibration !== null,
  };
}

export function expectProbabilities({ calibration }: Pick<Chain, 'calibration'>): void {
  if (calibration) return;
  throw new InputError(
    message`This model gives no probabilities. Train it with ${{ setting: 'calibrate' }}.`,
  );
}

/** A scorer's prediction with probabilities, and the class that the decision names. */
export class CalibratedPrediction implements Prediction {
  label: number;
  isTie = false;
  readonly probabilities: Float64Array;
  private readonly scored: Prediction;

  constructor(scored: Prediction, probabilities: Float64Array, decision: Decision | null) {
    const threshold = thresholdOf(decision);
    this.scored = scored;
    this.probabilities = probabilities;
    if (decision && threshold !== null) {
      this.label = probabilities[decision.positive] >= threshold ? decision.positive : 1 - decision.positive;
    } else {
      this.label = topClass(probabilities);
    }
  }

  get scores(): Float64Array {
    return this.scored.scores;
  }

  get evidence(): Float64Array {
    return this.scored.evidence;
  }
}

/** The links after the scorer. Without a calibration, the scorer's own prediction stands. */
export function decide(scored: Prediction, { encoding, calibration, decision }: Links): Prediction {
  if (!calibration) return scored;
  const probabilities = new Float64Array(encoding.classes.length);
  probabilitiesOf(calibration, scored.evidence, probabilities);
  return new CalibratedPrediction(scored, probabilities, decision);
}

/** Predicts with a model. It needs nothing of the learner that made it. */
export class Classifier {
  readonly scorer: Scorer;
  private chain: Chain;

  constructor(chain: Chain) {
    this.chain = chain;
    this.scorer = new Scorer(chain.kernel, chain.hypothesis);
  }

  /** Turns to a later state of the same model. */
  reload(chain: Chain): void {
    this.chain = chain;
    this.scorer.reload(chain.hypothesis);
  }

  predictOne(x: Example): Prediction {
    return decide(this.scorer.predictOne(x), this.chain);
  }

  predict(examples: readonly Example[]): Prediction[] {
    return this.scorer.predict(examples).map((scored) => decide(scored, this.chain));
  }
}

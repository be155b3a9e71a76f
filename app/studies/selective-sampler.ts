// Selective sampling (Cesa-Bianchi, Gentile and Zaniboni 2006): a label is asked for with probability b/(b + |f(x)|).
import { type Prediction, topClass } from '../core/prediction.ts';
import { Random, STREAMS } from '../core/random.ts';
import { readField, readIntegers, readNumber, type State } from '../core/state.ts';

/** Each label that was asked for beyond the share lowers ln b by this much. */
const THRIFT = 0.2;
/** The mean margin follows about this many rounds, since the scale of f changes as it is learned. */
const MEMORY = 100;
/** As a share of the mean margin. Without it a run of ties would be asked for whatever b is. */
const LEAST_MARGIN = 1e-3;

/** The gap between the two best scores. A learner that predicts nothing is asked at random. */
function gapOf(prediction: Prediction | undefined): number {
  if (!prediction) return 0;
  const { scores } = prediction;
  const top = topClass(scores);
  return scores[top] - scores[topClass(scores, top)];
}

/** Asks for the labels that the learner is least sure of, and adjusts b so that they are about the given share. */
export class SelectiveSampler {
  private readonly share: number;
  private readonly random: Random;
  private rounds = 0;
  private meanMargin = 0;
  /** The labels asked for, less those that the share allows. */
  private surplus = 0;

  constructor(share: number, seed: number) {
    this.share = share;
    this.random = new Random(seed, STREAMS.labels);
  }

  asks(prediction: Prediction | undefined): boolean {
    const { share } = this;
    const margin = gapOf(prediction);
    this.meanMargin += (margin - this.meanMargin) / Math.min(++this.rounds, MEMORY);
    // Both b and |f(x)| are in units of the mean margin, at which the chance starts as the share.
    const relative = this.meanMargin > 0 ? margin / this.meanMargin + LEAST_MARGIN : 1;
    const b = (share / (1 - share)) * Math.exp(-THRIFT * this.surplus);
    const asks = this.random.next() < b / (b + relative);
    this.surplus += Number(asks) - share;
    return asks;
  }

  save(): State {
    const { rounds, meanMargin, surplus } = this;
    return { rounds, meanMargin, surplus, random: this.random.state.slice() };
  }

  load(state: State): void {
    for (const key of ['rounds', 'meanMargin', 'surplus'] as const)
      this[key] = readNumber(readField(state, key));
    this.random.state.set(readIntegers(readField(state, 'random'), this.random.state.length));
  }
}

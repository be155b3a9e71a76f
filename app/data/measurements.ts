// A label that is a number: how it is told from classes, and what a reader keeps of it.
import { InputError } from '../core/errors.ts';
import { formatNumber, formatRoughly } from '../core/format.ts';
import { message, type Message, type Setting } from '../core/message.ts';
import { sum } from '../core/statistics.ts';
import { type Target, TARGET_NAMES, targetIn } from '../core/target.ts';
import { rounded } from './columns/number.ts';
import { binned, countWhere, type NameCount } from './counting.ts';
import { Moments } from './encoding/moments.ts';
import { MAX_CLASSES } from './limits.ts';

/** Up to this many values, any column is believable as classes. */
export const FEW_CLASSES = 20;
/** The histogram comes from between one and two times this many labels. */
const SAMPLED_LABELS = 2048;

/** Leaves room to add up the squares of the errors. */
export const LARGEST_LABEL = 1e100;

export const AS_CLASSES: Setting = { setting: 'target', value: 'classes' };
export const AS_NUMBER: Setting = { setting: 'target', value: 'number' };

/** What a data set's description keeps of a label that is a number. */
export interface LabelSpread {
  low: number;
  mean: number;
  high: number;
  histogram: NameCount[];
}

export const describeLabelSpread = ({ low, mean, high }: LabelSpread) =>
  `${formatNumber(low)} to ${formatNumber(high)}, with a mean of ${formatRoughly(mean, 4)}`;

const isFraction = (value: number) => !Number.isInteger(value);

/** Whether labels are measurements and not numbered classes. `isComplete` says that they are all of the file's. */
export function areMeasured(
  labels: NameCount[],
  numberOf: (name: string) => number,
  isComplete = true,
): boolean {
  const counts = new Map<number, number>();
  let words = 0;
  for (const { name, count } of labels) {
    const value = numberOf(name);
    if (Number.isFinite(value)) counts.set(value, (counts.get(value) ?? 0) + count);
    else words++;
  }
  if (!counts.size || words >= 0.1 * (counts.size + words)) return false;
  const [numbers, distinct, rows] = [[...counts.keys()], counts.size, sum([...counts.values()])];
  const singles = countWhere([...counts.values()], (count) => count === 1);
  if (numbers.some(isFraction)) return distinct > FEW_CLASSES || (distinct > 4 && singles > rows / 2);
  // Numbered classes fill their range and recur; counts and prices leave gaps and have tails of rare values.
  const [low, high] = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  const gappy = high - low > 2 * distinct;
  if (distinct <= FEW_CLASSES) return distinct >= 10 && gappy && singles > rows / 2;
  // A long run that starts neither near 0 nor at a round hundred is one of ages, years or the like.
  const isRange = distinct >= 30 && !gappy && low > 10 && low % 100 > 1;
  const rowsNear = (end: number) =>
    sum(numbers.map((value) => (Math.abs(value - end) <= (high - low) / 5 ? (counts.get(value) ?? 0) : 0)));
  const hasTail = singles > 0 && Math.min(rowsNear(low), rowsNear(high)) < 0.05 * rows;
  return isRange || hasTail || (gappy ? singles > distinct / 5 : isComplete && singles > rows / 2);
}

/** The target that the training data or the user has settled, if either has. */
export function settledTarget(
  asked: Target | undefined,
  like: { target?: Target } | undefined,
): Target | undefined {
  if (!like) return asked;
  if (!asked || asked === targetIn(like)) return targetIn(like);
  throw new InputError(
    message`the label was trained on as ${TARGET_NAMES[targetIn(like)]}, so ${{ setting: 'target', value: asked }} does not fit.`,
    'target',
  );
}

/** What to say of whole numbers that were taken for measurements unasked, where they could as well be classes. */
export function wholeNumberNotes(
  labels: NameCount[],
  numberOf: (name: string) => number,
  subject: string,
): Message[] {
  if (labels.length > MAX_CLASSES / 4 || labels.some(({ name }) => numberOf(name) % 1)) return [];
  return [
    message`The whole numbers in ${subject} are read as a number to predict. If they are classes, use ${AS_CLASSES}.`,
  ];
}

/** Sums up the labels as they come, in flat memory. */
export class MeasuredLabels {
  private readonly moments = new Moments();
  private sample: number[] = [];
  private stride = 1;

  add(label: number, line: number): number {
    if (Math.abs(label) > LARGEST_LABEL)
      throw new InputError(`the label on line ${line} is too large. Divide the labels by a constant.`);
    if (this.moments.count % this.stride === 0 && this.sample.push(label) === 2 * SAMPLED_LABELS) {
      this.sample = this.sample.filter((_, at) => at % 2 === 0);
      this.stride *= 2;
    }
    this.moments.add(label);
    return label;
  }

  /** The keys that they add to a description. */
  describe(): { target: 'number'; labelSpread?: LabelSpread } {
    const { count, low, mean, high } = this.moments;
    if (!count) return { target: 'number' };
    const histogram = binned(this.sample, rounded).map(({ name, count: own }) => ({
      name,
      count: Math.round((own * count) / this.sample.length),
    }));
    return { target: 'number', labelSpread: { low, mean, high, histogram } };
  }
}

// What `train` can be asked for beyond the rows.
import { z } from 'zod';
import { checked, InputError } from '../core/errors.ts';
import { countedClass, signedMargin } from '../core/prediction.ts';
import type { Registry } from '../learners/kit/learner.ts';
import { sequencesSchema, sharedShape, streamShape } from '../studies/config.ts';
import type { RunContext } from '../studies/progressive.ts';
import type { Data } from './data.ts';

/** One prediction along the stream. */
export interface PlayedRound {
  /** Counted from 1, over all that the model has seen. */
  round: number;
  line: number;
  label: string | number;
  predicted: string | number;
  /** For a number, the label less the prediction. */
  margin: number;
  interval?: readonly [low: number, high: number];
  labelUsed: boolean;
}

export interface TrainOptions {
  /** `file` by default, as a stream comes. `auto` shuffles, unless the rows are split by time. */
  order?: 'file' | 'shuffle' | 'auto';
  seed?: number;
  /** Each label arrives this many rounds late. The last ones arrive when the rows end. */
  delay?: number;
  /** The learner asks for about this share of the labels. */
  labelShare?: number;
  /** Held-out rows, whose error along the stream joins the curve as `testError`. */
  test?: Data;
  /** For a model that has learned nothing yet: measures it against the batch solution on these rows. */
  regret?: boolean;
  onRound?: (round: PlayedRound) => void;
  /** Labels that look like the model's own classes spelled anew are new classes. */
  newClasses?: boolean;
  /** How often a model of sequences goes through them. */
  passes?: number;
}

const settingsSchema = z
  .object({ ...sharedShape, ...streamShape })
  .pick({ order: true, seed: true, delay: true, labelShare: true });

export const settingsOf = ({ order = 'file', seed = 1, delay, labelShare }: TrainOptions) =>
  checked(settingsSchema, { order, seed, delay, labelShare });

/** It refuses the options that are for the other kind of model. */
export function checkOptions(options: TrainOptions, { sequence }: { sequence?: string }): void {
  if (!sequence && options.passes !== undefined)
    throw new InputError('passes is for sequences, and this model labels each row alone.', 'passes');
  const stray = (['delay', 'labelShare', 'test', 'onRound', 'regret'] as const).find(
    (key) => (options[key] ?? false) !== false,
  );
  if (sequence && stray) throw new InputError(`${stray} does not apply to sequences.`, stray);
  checked(sequencesSchema, { passes: options.passes });
}

/** Whether the rows are learned just as `learn` takes them. */
export function isPlain(options: TrainOptions): boolean {
  const { order, delay, labelShare } = settingsOf(options);
  return order === 'file' && !delay && labelShare === 1 && !options.onRound;
}

export function contextOf(registry: Registry, options: TrainOptions = {}): RunContext {
  const { onRound } = options;
  return {
    ...{ registry, memoryLimit: Infinity, stream: settingsOf(options), recordsTime: true },
    onRound:
      onRound &&
      ((x, prediction, labelUsed, { encoding: { classes }, examples }) =>
        onRound({
          ...{ round: examples + 1, line: x.line },
          ...(prediction.interval
            ? {
                label: x.label,
                predicted: prediction.label,
                margin: x.label - prediction.label,
                interval: prediction.interval,
              }
            : {
                label: classes[x.label],
                predicted: classes[countedClass(prediction, x.label)],
                margin: signedMargin(prediction, x.label),
              }),
          labelUsed,
        })),
  };
}

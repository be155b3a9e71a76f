// The look at the data that comes before any run. It refuses what cannot work, so that nothing is left half stored.
import type { ClassCount } from '../data/dataset.ts';
import { Encoder, type Encoding, fitEncoding, withNewClasses } from '../data/encoding.ts';
import { filteredChunks, sampleExamples } from '../data/order.ts';
import { heldOutCounts } from '../data/split.ts';
import { InputError } from '../core/errors.ts';
import type { Config } from './config.ts';
import type { Survey } from './experiment.ts';
import { checkStudySize } from './incremental/folds.ts';
import { defaultGamma, degeneracyWarning, SAMPLE_ROWS } from './kernel-fit.ts';
import type { Material } from './material.ts';
import { cautionsOf, variantsOf } from './plan.ts';
import { sum } from '../core/statistics.ts';
import { createTrainer } from './trainers/create.ts';

/** All that the runs of an experiment share. */
export interface Preparation {
  survey: Survey;
  encoding: Encoding;
}

const countsOf = (classes: readonly ClassCount[]) => classes.map(({ count }) => count);

/** `inherited` is the encoding of a model that goes on training. */
export function prepare(config: Config, { training, test }: Material, inherited?: Encoding): Preparation {
  const { description } = training.data;
  const encoding = inherited
    ? withNewClasses(inherited, description)
    : fitEncoding(description, filteredChunks(training.data, training.include), config.scale);
  const { classes } = encoding;
  if (classes.length < 2) {
    const where = description.label === null ? 'The data' : `The label column "${description.label}"`;
    throw new InputError(
      `${where} has only one class, "${classes[0]}". A classifier needs two or more.`,
      'datasetId',
    );
  }
  if (config.kind === 'incremental') checkStudySize(description.rows, config.folds, config.steps);

  const encoder = new Encoder(encoding, description);
  const sample = sampleExamples(training.data, encoder, training.include, SAMPLE_ROWS);
  const kernel = { ...config.kernel, gamma: config.kernel.gamma ?? defaultGamma(config.kernel.type, sample) };
  // A learner may refuse a combination of parameters.
  for (const learner of variantsOf(config)) createTrainer({ learner, kernel, classes, seed: config.seed });

  const split = config.test.kind === 'split' ? heldOutCounts(description.classes, config.test.share) : null;
  const trainingCounts = countsOf(description.classes).map((count, label) => count - (split?.[label] ?? 0));
  const testCounts = split ?? countsOf(test?.data.description.classes ?? []);
  if (test && !sum(testCounts))
    throw new InputError('The held-out share is too small to hold a single row.', 'share');
  const testEncoder = test && new Encoder(encoding, test.data.description);
  const commonest = Math.max(...trainingCounts);
  const majority = encoder.classOf(trainingCounts.indexOf(commonest));
  const majorityInTest = sum(testCounts.filter((_, label) => testEncoder?.classOf(label) === majority));
  const changes = config.order === 'file' ? (description.changes ?? []) : [];
  const trainingShare = sum(trainingCounts) / description.rows;

  const warnings = [
    ...cautionsOf(config),
    config.tune && config.kernel.gamma === null ? undefined : degeneracyWarning(kernel, sample),
    description.changes && config.order !== 'file'
      ? 'Shuffling hides this stream’s drift: use the file’s order.'
      : undefined,
    ...encoder.warnings,
    ...(testEncoder?.warnings ?? []),
  ];
  const survey: Survey = {
    trainingRows: sum(trainingCounts),
    testRows: sum(testCounts),
    classes,
    kernel,
    majorityError: 1 - commonest / sum(trainingCounts),
    majorityTestError: test && 1 - majorityInTest / sum(testCounts),
    changes: changes.map(({ from, to }) => ({
      from: Math.round(from * trainingShare),
      to: Math.round(to * trainingShare),
    })),
    warnings: [...new Set(warnings.filter((warning) => warning !== undefined))],
  };
  return { survey, encoding };
}

// The look at the data that comes before any run. It refuses what cannot work, so that nothing is left half stored.
import { InputError } from '../core/errors.ts';
import { advice, message } from '../core/message.ts';
import { topClass } from '../core/prediction.ts';
import { sum } from '../core/statistics.ts';
import { isNumeric, targetIn } from '../core/target.ts';
import type { DataDescription } from '../data/dataset.ts';
import { Encoder, type Encoding, growEncoding, growthNotes, wildCellWarnings } from '../data/encoding.ts';
import { filteredChunks, readRowList, sampleExamples } from '../data/order.ts';
import { expectSequences } from '../data/source.ts';
import { quote } from '../data/wording.ts';
import { checkTarget, definitionOf, describeLearner } from '../learners/choice.ts';
import type { Registry } from '../learners/kit/learner.ts';
import { findMetric, metricFor } from '../metrics/registry.ts';
import { UNFITTED } from '../models/calibration.ts';
import { decisionFor, thresholdOf } from '../models/decision.ts';
import { checkWishes, type Head } from '../models/head.ts';
import type { LearnerChoice } from '../models/history.ts';
import type { Predictor } from '../models/predictor.ts';
import { describeLeak } from './fit/leaks.ts';
import { meanBaselines, numberHeadFor } from './number-labels.ts';
import { SPLIT_BY, type SplitRule } from './splits/rule.ts';
import { firstRuns } from './variants.ts';
import type { Config, Judging } from './config.ts';
import type { Preflight } from './experiment.ts';
import { defaultGamma, degeneracyWarning, SAMPLE_ROWS } from './default-gamma.ts';
import { checkHistograms, scaleOf } from './histograms.ts';
import { kindOf } from './kinds/registry.ts';
import { checkRegret } from './regret.ts';
import { countClasses, differencesOf, encodingOf, type SplitRows } from './rows.ts';
import { checkSequenceClasses, checkSequenceData } from './sequences/settings.ts';
import { sortedWarning } from './sorted-labels.ts';
import { createTrainer } from './trainers/create.ts';

/** All that the runs of an experiment share. */
export interface Preparation {
  preflight: Preflight;
  encoding: Encoding;
}

function checkTwoClasses(
  { classes }: Encoding,
  { label, classes: all }: DataDescription,
  rule: SplitRule,
): void {
  if (classes.length >= 2) return;
  if (all.length >= 2 && rule.kind !== 'rows') {
    throw new InputError(
      message`Split by ${rule.kind}, the training rows have only one class, ${quote(classes[0])}. Hold out fewer rows, or split row by row with ${{ setting: 'splitBy', value: SPLIT_BY.rows }}.`,
      'splitBy',
    );
  }
  const where = label === null ? 'The data' : `The label column "${label}"`;
  throw new InputError(
    `${where} has only one class, "${classes[0]}". A classifier needs two or more.`,
    'datasetId',
  );
}

/** A threshold and some metrics need probabilities, whether or not they were asked for. */
export function headFor(judging: Judging, encoding: Encoding, counts: number[], earlier?: Head): Head {
  checkWishes('classes', judging);
  metricFor(judging.metric, 'classes');
  const decision = decisionFor(judging, encoding, counts, earlier?.decision);
  const need = findMetric(judging.metric).needs?.({ classes: encoding.classes.length });
  const calibrated =
    judging.calibrate || need === 'probabilities' || thresholdOf(decision) !== null || !!earlier?.calibration;
  return { target: 'classes', calibration: calibrated ? UNFITTED : null, decision };
}

/** `earlier` is the model that goes on training. */
export function prepare(
  config: Config,
  { training, test }: SplitRows,
  registry: Registry,
  earlier?: Predictor,
): Preparation {
  const kind = kindOf(config);
  const cautions = kind.cautions(config, registry);
  const { description } = training.data;
  checkSequenceData(config, description);
  if (test) expectSequences(description, test.data.description);
  const chunks = filteredChunks(training.data, training.include);
  const split = training.splitter.rule;
  const leaks = kind.leaks?.(config, training) ?? [];
  const encoding = earlier
    ? growEncoding(earlier.encoding, description, chunks, () => earlier.hypothesis.vectors, {
        newClasses: 'newClasses' in config && config.newClasses,
      })
    : (kind.encode?.(config, training, leaks) ?? encodingOf(training, scaleOf(config)));
  const { classes } = encoding;
  if (!isNumeric(encoding)) checkTwoClasses(encoding, description, split);
  if (encoding.sequence) checkSequenceClasses(encoding);
  for (const learner of config.learners) checkTarget(learner, targetIn(encoding), registry);
  kind.checkData(config, description, split);
  if (config.kernel.type === 'chi2') {
    checkHistograms(training, encoding, 'training');
    if (test) checkHistograms(test, encoding, 'test');
  }

  const encoder = new Encoder(encoding, description);
  const sample = sampleExamples(training.data, encoder, training.include, SAMPLE_ROWS);
  const kernel = { ...config.kernel, gamma: config.kernel.gamma ?? defaultGamma(config.kernel.type, sample) };
  // Each learner is made once, since it may refuse a combination of parameters. A plug-in's faults wait for its run.
  const planned = firstRuns(kind.runs(config, registry)).map(({ learner }) => learner);
  for (const learner of planned.length ? planned : config.learners) {
    if (encoding.sequence || definitionOf(learner, registry).plugin) continue;
    createTrainer({ learner, kernel, seed: config.seed }, classes, { registry });
  }

  const trainingCounts = countClasses(training, encoding);
  const testCounts = test ? countClasses(test, encoding) : [];
  if (test && !sum(testCounts))
    throw new InputError('The held-out share is too small to hold a single row.', 'share');
  const parts = config.test.kind === 'folds' ? config.test.folds + Number(split.kind === 'time') : Infinity;
  const inOneFold = Math.floor(description.rows / parts);
  const trainingRows = sum(trainingCounts) - inOneFold;
  if ('regret' in config && config.regret)
    checkRegret({ encoding, kernel, rows: trainingRows, goesOn: !!earlier });
  const majority = topClass(trainingCounts);
  const placeOf = (row: number) =>
    config.test.kind === 'last' ? row : Math.round((row * trainingRows) / description.rows);
  const changes = config.order === 'file' ? (description.changes ?? []) : [];

  const judging = kind.judging(config, targetIn(encoding));
  const numbers = isNumeric(encoding)
    ? numberHeadFor(
        training,
        judging,
        earlier?.head,
        config.kind === 'fit' || description.format !== 'libsvm',
      )
    : undefined;
  const usesKernel = (learner: LearnerChoice) => !describeLearner(learner).inPlaceOfKernel;
  const warnings = [
    ...(numbers?.warnings ?? []),
    ...cautions,
    ...leaks.map(describeLeak),
    ...(earlier ? growthNotes(earlier.encoding, encoding) : wildCellWarnings(encoding)),
    kind.tunesGamma(config) || !config.learners.some(usesKernel)
      ? undefined
      : degeneracyWarning(kernel, sample),
    description.changes && config.order !== 'file'
      ? message`Shuffling hides this stream’s drift. ${advice`Keep the file’s order with ${{ setting: 'order', value: 'file' }}.`}`
      : undefined,
    config.order === 'file' && !description.changes && !numbers && !encoding.sequence
      ? sortedWarning(readRowList(training.data).labels)
      : undefined,
    ...encoder.trainingWarnings,
    ...(test ? differencesOf(test, encoding) : []),
  ];
  const preflight: Preflight = {
    ...{ label: description.label, split, leaks, classes, kernel, trainingRows, trainingCounts, testCounts },
    ...(numbers && {
      meanScores: {
        online: meanBaselines(training, numbers.head),
        test: meanBaselines(test ?? training, numbers.head),
      },
    }),
    head: numbers?.head ?? headFor(judging, encoding, trainingCounts, earlier?.head),
    testRows: inOneFold || sum(testCounts),
    majorityError: 1 - trainingCounts[majority] / sum(trainingCounts),
    majorityTestError: test && 1 - testCounts[majority] / sum(testCounts),
    changes: changes.map(({ from, to }) => ({ from: placeOf(from), to: placeOf(to) })),
    warnings: [...new Set(warnings.filter((warning) => warning !== undefined))],
  };
  kind.checkModel?.(config, encoding, preflight.head);
  return { preflight, encoding };
}

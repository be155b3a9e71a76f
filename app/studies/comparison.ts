// The results table of a comparison or a sweep, from its runs.
import { formatPercent } from '../core/format.ts';
import { flagOf, message } from '../core/message.ts';
import { type PairedTest, pairedTest } from '../core/paired-test.ts';
import { mean, type Spread, standardDeviation, sum } from '../core/statistics.ts';
import { counted, type Warning } from '../data/wording.ts';
import type { Kernel } from '../engine/kernel.ts';
import { budgetOf, describeLearner, type LearnerChoice } from '../learners/choice.ts';
import { errorRate } from '../metrics/error.ts';
import { formatMetric, inSentence, lossOf, type Metric } from '../metrics/metric.ts';
import { findMetric } from '../metrics/registry.ts';
import { repeatMistakes } from '../metrics/stream.ts';
import { taskOf } from '../models/classifier.ts';
import { metricToJudge } from '../models/testing.ts';
import { countedRuns } from './coverage.ts';
import type { ComparisonConfig } from './config.ts';
import type { Comparison, Run, RunProgress, Split } from './experiment.ts';
import type { PlannedRun } from './kinds/kind.ts';

/** One metric, either along the stream or on the held-out rows. */
export interface Measure {
  metric: Metric;
  on: 'online' | 'test';
}

export interface VariantResult {
  variant: number;
  learner: LearnerChoice;
  kernel: Kernel;
  budget: number | null;
  /** The learner's title, with the parameters that tell it from its namesakes. */
  title: string;
  runs: Run[];
  /** The runs that its figures cover: the finished ones or, while there are none, those that have come furthest. */
  counted: Run[];
  /** By the measure that ranks the comparison. */
  score: Spread | null;
  supportSize: Spread | null;
  bytes: Spread | null;
  trainSeconds: Spread | null;
  isBest: boolean;
  /** Its score less the best one's. */
  gap: number | null;
  /** The paired t-test against the best, over the orders and folds that both have finished. */
  versusBest: PairedTest | null;
}

type Results = Pick<Comparison, 'config' | 'runs'>;

const isFinished = (run: Run) => run.status === 'finished';

type Named = { metric: Pick<Metric, 'name'>; on: Measure['on'] };

const valueOf = ({ metric, on }: Named, run: Run) =>
  (on === 'test' ? run.test : run)?.metrics[metric.name] ?? null;

function spreadOf(runs: Run[], read: (run: Run) => number | null): Spread | null {
  const values = runs.map(read).filter((value) => value !== null);
  return values.length ? { mean: mean(values), sd: standardDeviation(values) } : null;
}

export const measured = (measure: Named, { counted }: Pick<VariantResult, 'counted'>) =>
  spreadOf(counted, (run) => valueOf(measure, run));

/** What learners are ranked by: the experiment's metric, on the held-out rows where there are any. */
export function measureOf({ metric, test }: ComparisonConfig): Measure {
  return { metric: findMetric(metric), on: test.kind === 'none' ? 'online' : 'test' };
}

/** As a column or an axis is titled. */
export function measureTitle({ metric, on }: Measure): string {
  if (on === 'online' && metric === errorRate) return 'Online mistakes';
  return `${on === 'test' ? 'Test' : 'Online'} ${inSentence(metric)}`;
}

export const measureInSentence = (measure: Measure) =>
  measureTitle(measure).replace(/^./, (first) => first.toLowerCase());

/** What a model that ignores the features would score, or null where that is not known. */
export function baselineOf({ metric, on }: Measure, { survey }: Pick<Comparison, 'survey'>): number | null {
  if (metric === errorRate) return (on === 'test' ? survey.majorityTestError : null) ?? survey.majorityError;
  const counts = on === 'test' ? survey.testCounts : survey.trainingCounts;
  const task = {
    ...taskOf({ encoding: survey, decision: survey.decision, calibration: null }),
    hasProbabilities: survey.calibrated,
  };
  const rows = on === 'test' ? survey.testRows : survey.trainingRows;
  return counts.length
    ? metric.baseline(
        counts.map((count) => count / sum(counts)),
        rows,
        task,
      )
    : null;
}

/** The mistake rate of repeating the last label, as far as any run has come. Null unless the order is the file's. */
export function repeatErrorOf({ runs }: Pick<Comparison, 'runs'>): number | null {
  const begun = runs.filter(({ metrics, examples }) => examples && repeatMistakes.name in metrics);
  const furthest = begun.reduce((most, { examples }) => Math.max(most, examples), 0);
  const rates = begun
    .filter(({ examples }) => examples === furthest)
    .map(({ metrics }) => (metrics[repeatMistakes.name] ?? 0) / furthest);
  return rates.length ? mean(rates) : null;
}

/** For a caption. */
export function describeRepeating(experiment: Pick<Comparison, 'runs' | 'config'>): string {
  const rate = repeatErrorOf(experiment);
  if (rate === null) return '';
  const label = experiment.config.delay ? 'the last label that has arrived' : 'the last label';
  return `Repeating ${label} makes ${formatPercent(rate)} mistakes; a temporal kappa above 0 beats that.`;
}

export function beatsBaseline({ score }: VariantResult, experiment: Comparison): boolean {
  const measure = measureOf(experiment.config);
  const baseline = baselineOf(measure, experiment);
  return baseline === null || lossOf(measure.metric, score?.mean) < lossOf(measure.metric, baseline) - 1e-12;
}

/** Each learner's title, with the parameters that tell it from its namesakes. */
export function titlesOf(choices: readonly LearnerChoice[]): string[] {
  const tellingKeys = new Map<string, Set<string>>();
  for (const name of new Set(choices.map((choice) => choice.name))) {
    const namesakes = choices.filter((choice) => choice.name === name);
    const budgetsDiffer = new Set(namesakes.map(budgetOf)).size === namesakes.length;
    const differing = [...new Set(namesakes.flatMap(({ parameters }) => Object.keys(parameters)))].filter(
      (key) => namesakes.some(({ parameters }) => parameters[key] !== namesakes[0].parameters[key]),
    );
    tellingKeys.set(name, new Set(differing.filter((key) => key === 'budget' || !budgetsDiffer)));
  }
  return choices.map((choice) => {
    const shown = Object.keys(choice.parameters).filter((key) => tellingKeys.get(choice.name)?.has(key));
    const details = [
      ...(choice.gamma === undefined ? [] : [`gamma ${choice.gamma}`]),
      ...shown.map((key) => `${flagOf(key)} ${choice.parameters[key] ?? 'unset'}`),
    ].join(', ');
    return describeLearner(choice).title + (details && ` (${details})`);
  });
}

/** The runs of each row of the results table, in its order. */
export function runsByVariant(runs: readonly Run[]): Run[][] {
  const groups: Run[][] = [];
  for (const run of runs) (groups[run.variant] ??= []).push(run);
  return groups.filter(Boolean);
}

export const variantTitles = (runs: readonly Run[]) =>
  titlesOf(runsByVariant(runs).map(([run]) => run.learner));

/** Each variant's first run, by variant. */
export const firstRuns = <Own extends PlannedRun>(runs: readonly Own[]) =>
  runs.filter(({ repeat, fold }) => repeat === 0 && !fold).sort((a, b) => a.variant - b.variant);

/** Those that have a score from a finished run, the best first. */
function ranked(results: VariantResult[], metric: Metric): VariantResult[] {
  return results
    .filter((result) => result.score && result.runs.some(isFinished))
    .sort((a, b) => lossOf(metric, a.score?.mean) - lossOf(metric, b.score?.mean));
}

function compare(result: VariantResult, best: VariantResult, config: ComparisonConfig): PairedTest | null {
  const measure = measureOf(config);
  const splitOf = ({ repeat, fold }: Run) => `${repeat} ${fold}`;
  const rivals = new Map(best.runs.map((run) => [splitOf(run), run]));
  const all = result.runs.filter(isFinished).flatMap((run) => {
    const rival = best.runs.length === 1 ? best.runs[0] : rivals.get(splitOf(run));
    const [own, other] = [valueOf(measure, run), rival && isFinished(rival) ? valueOf(measure, rival) : null];
    return own === null || other === null ? [] : [{ own, other, fold: run.fold }];
  });
  // Repeats that only copy the first, as in the file's order, add no evidence.
  const firsts = all.filter((pair) => pair === all.find(({ fold }) => fold === pair.fold));
  const isCopy = (pair: (typeof all)[number]) =>
    firsts.some((first) => first.fold === pair.fold && first.own === pair.own && first.other === pair.other);
  const pairs = all.every(isCopy) ? firsts : all;
  if (pairs.length < 2) return null;
  // The test measures a gap against its spread, so it can say nothing of a gap that has none.
  const gaps = pairs.map(({ own, other }) => own - other);
  if (standardDeviation(gaps) < 1e-9 * Math.abs(mean(gaps))) return null;
  // Folds share most of their training rows, which a plain test would take for independent evidence.
  const testToTraining = config.test.kind === 'folds' ? 1 / (config.test.folds - 1) : 0;
  return pairedTest(
    pairs.map(({ own }) => own),
    pairs.map(({ other }) => other),
    testToTraining,
  );
}

/** A row for each variant, in the order asked. */
export function summariseRuns({ config, runs }: Results): VariantResult[] {
  const measure = measureOf(config);
  const titles = variantTitles(runs);
  const results = runsByVariant(runs).map((own, position): VariantResult => {
    const [{ variant, learner, kernel }] = own;
    const counted = countedRuns(own);
    return {
      ...{ variant, learner, kernel, runs: own, counted, isBest: false, gap: null, versusBest: null },
      budget: budgetOf(learner),
      title: titles[position],
      score: measured(measure, { counted }),
      supportSize: spreadOf(counted, (run) => run.size),
      bytes: spreadOf(counted, (run) => run.bytes),
      trainSeconds: spreadOf(counted, (run) => run.trainSeconds),
    };
  });
  const order = ranked(results, measure.metric);
  const best = order.at(0);
  if (!best?.score) return results;
  Object.assign(best, { isBest: true, gap: 0 });
  for (const result of order.slice(1)) {
    if (result.score)
      Object.assign(result, {
        gap: result.score.mean - best.score.mean,
        versusBest: compare(result, best, config),
      });
  }
  return results;
}

/**
 * The finished variant with the fewest vectors whose score is within that many points of the best. A point is 0.01 of
 * a rate or a score, and one per cent of a cost.
 */
export function smallestWithin(
  results: VariantResult[],
  { metric }: Measure,
  points: number,
): VariantResult | undefined {
  const best = results.find(({ isBest }) => isBest)?.score?.mean ?? 0;
  const slack = (points / 100) * (metric.unit === 'count' ? best : 1) + Number.EPSILON;
  return results
    .filter(({ gap }) => gap !== null && Math.abs(gap) <= slack)
    .sort((a, b) => (a.supportSize?.mean ?? 0) - (b.supportSize?.mean ?? 0))[0];
}

/** Fewer rows than this are mostly the learner's first steps, which no baseline is fair to. */
const FEWEST_JUDGED_ROWS = 1000;

/** Without held-out rows, the stream is all that can show a model to be of no use. */
export function onlineWarnings(run: RunProgress, experiment: Comparison): Warning[] {
  const measure = {
    metric: metricToJudge(findMetric(experiment.config.metric), experiment.survey.decision),
    on: 'online',
  } as const;
  const [own, baseline] = [run.metrics[measure.metric.name] ?? null, baselineOf(measure, experiment)];
  if (own === null || baseline === null || run.examples < FEWEST_JUDGED_ROWS || experiment.continues !== null)
    return [];
  if (lossOf(measure.metric, own) < lossOf(measure.metric, baseline)) return [];
  return [
    message`Along the stream it does no better than always naming one class (${inSentence(measure.metric)} ${formatMetric(measure.metric, own)}, against ${formatMetric(measure.metric, baseline)}). Hold some rows out with ${{ setting: 'testShare' }} to see how the finished model does. If one class is rare, say what a miss costs with ${{ setting: 'missCost' }}.`,
  ];
}

/** To follow a title, such as ", fold 2". */
export function describeSplit(split: Split | undefined, { repeats }: ComparisonConfig): string {
  if (!split) return '';
  return (
    (repeats > 1 ? `, repeat ${split.repeat + 1}` : '') +
    (split.fold === null ? '' : `, fold ${split.fold + 1}`)
  );
}

/** What tuning measured for that variant. */
export function trialMeasureTitle(metric: Metric, { runs }: VariantResult): string {
  if (runs[0].isBatch) return `${metric.title}, cross-validated`;
  return `${metric === errorRate ? 'Mistakes' : metric.title}, later half`;
}

/** For a caption; empty where every label comes at once. */
export function describeStream({ delay, labelShare }: ComparisonConfig): string {
  return [
    delay && `Each label arrived ${counted(delay, 'round')} late.`,
    labelShare < 1 &&
      `Each learner could ask for about ${Number((100 * labelShare).toPrecision(3))}% of the labels.`,
  ]
    .filter(Boolean)
    .join(' ');
}

// The results table of a comparison or a sweep, from its runs.
import type { Kernel } from '../engine/kernel.ts';
import { flagOf } from '../core/message.ts';
import { budgetOf, findLearner, type LearnerChoice } from '../learners/choice.ts';
import type { Run } from './experiment.ts';
import { mean, pairedTest, type Spread, standardDeviation } from '../core/statistics.ts';

export type Measure = 'mistakeRate' | 'testError';

export interface VariantResult {
  variant: number;
  learner: LearnerChoice;
  kernel: Kernel;
  budget: number | null;
  /** The learner's title, with the parameters that tell it from its namesakes. */
  title: string;
  runs: Run[];
  /** The figures cover the finished runs or, while there are none, those that have begun. */
  mistakeRate: Spread | null;
  testError: Spread | null;
  supportSize: Spread | null;
  bytes: Spread | null;
  trainSeconds: Spread | null;
  isBest: boolean;
  /** The paired t-test against the best, over the orders that both have finished. */
  versusBest: ReturnType<typeof pairedTest> | null;
}

const MEASURES: Record<Measure, (run: Run) => number | null> = {
  mistakeRate: ({ mistakes, examples }) => (mistakes === null ? null : mistakes / examples),
  testError: ({ test }) => (test?.examples ? test.errors / test.examples : null),
};

const isFinished = (run: Run) => run.status === 'finished';

function spreadOf(runs: Run[], read: (run: Run) => number | null): Spread | null {
  const values = runs.map(read).filter((value) => value !== null);
  return values.length ? { mean: mean(values), sd: standardDeviation(values) } : null;
}

function titleOf(choice: LearnerChoice, all: LearnerChoice[]): string {
  const namesakes = all.filter(({ name }) => name === choice.name);
  const differing = Object.keys(choice.parameters).filter((key) =>
    namesakes.some(({ parameters }) => parameters[key] !== choice.parameters[key]),
  );
  const budgetsDiffer = new Set(namesakes.map(budgetOf)).size === namesakes.length;
  const shown = differing.filter((key) => key === 'budget' || !budgetsDiffer);
  const details = shown.map((key) => `${flagOf(key)} ${choice.parameters[key] ?? 'unset'}`).join(', ');
  return findLearner(choice.name).title + (details && ` (${details})`);
}

/** What learners are ranked by: the test error where there is held-out data, else the online mistakes. */
export function measureOf(runs: readonly Run[]): Measure {
  return runs.some((run) => run.test) ? 'testError' : 'mistakeRate';
}

function bestOf(results: VariantResult[], measure: Measure): VariantResult | undefined {
  const errorOf = (result: VariantResult) => result[measure]?.mean ?? Infinity;
  return results
    .filter((result) => result[measure] && result.runs.some(isFinished))
    .sort((a, b) => errorOf(a) - errorOf(b))[0];
}

function compare(result: VariantResult, best: VariantResult, measure: Measure): VariantResult['versusBest'] {
  const pairs = result.runs.filter(isFinished).flatMap((run) => {
    const rival =
      best.runs.length === 1 ? best.runs[0] : best.runs.find(({ repeat }) => repeat === run.repeat);
    const [own, other] = [
      MEASURES[measure](run),
      rival && isFinished(rival) ? MEASURES[measure](rival) : null,
    ];
    return own === null || other === null ? [] : [{ own, other }];
  });
  if (pairs.length < 2) return null;
  return pairedTest(
    pairs.map(({ own }) => own),
    pairs.map(({ other }) => other),
  );
}

/** A row for each variant, in the order asked. */
export function summariseRuns(runs: readonly Run[]): VariantResult[] {
  const groups = [...Map.groupBy(runs, (run) => run.variant).values()].sort(
    (a, b) => a[0].variant - b[0].variant,
  );
  const choices = groups.map(([run]) => run.learner);
  const results = groups.map((own): VariantResult => {
    const [{ variant, learner, kernel }] = own;
    const counted = own.filter(own.some(isFinished) ? isFinished : (run) => run.examples > 0);
    return {
      variant,
      learner,
      kernel,
      budget: budgetOf(learner),
      title: titleOf(learner, choices),
      runs: own,
      mistakeRate: spreadOf(counted, MEASURES.mistakeRate),
      testError: spreadOf(counted, MEASURES.testError),
      supportSize: spreadOf(counted, (run) => run.size),
      bytes: spreadOf(counted, (run) => run.bytes),
      trainSeconds: spreadOf(counted, (run) => run.trainSeconds),
      isBest: false,
      versusBest: null,
    };
  });
  const measure = measureOf(runs);
  const best = bestOf(results, measure);
  if (!best) return results;
  return results.map((result) =>
    result === best ? { ...result, isBest: true } : { ...result, versusBest: compare(result, best, measure) },
  );
}

/** The finished variant with the fewest vectors whose error is within that many percentage points of the best. */
export function smallestWithin(results: VariantResult[], points: number): VariantResult | undefined {
  const measure = measureOf(results.flatMap((result) => result.runs));
  const limit = (bestOf(results, measure)?.[measure]?.mean ?? -Infinity) + points / 100 + Number.EPSILON;
  return results
    .filter((result) => result.runs.some(isFinished) && (result[measure]?.mean ?? Infinity) <= limit)
    .sort((a, b) => (a.supportSize?.mean ?? 0) - (b.supportSize?.mean ?? 0))[0];
}

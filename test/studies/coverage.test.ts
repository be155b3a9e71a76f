// Captions, tests and statuses say what was run.
import { describe, expect, test } from 'vitest';
import { figuresOf } from '../../app/charts/figures.ts';
import { parseCounts } from '../../app/core/count-list.ts';
import { captionOf, reporterOf, resultsTable } from '../../app/reports/kinds/registry.ts';
import { summariseRuns } from '../../app/studies/comparison.ts';
import { sortedWarning } from '../../app/studies/sorted-labels.ts';
import { comparison, incrementalStudy } from '../charts/experiments.ts';

const withErrors = (experiment, errorsByVariant) => ({
  ...experiment,
  runs: experiment.runs.map((run) => ({
    ...run,
    metrics: { error: errorsByVariant[run.variant][run.repeat] },
  })),
});

test.each([
  [
    'identical repeats',
    [
      [0.1, 0.1],
      [0.11, 0.11],
    ],
  ],
  [
    'a gap with no spread but rounding',
    [
      [0.1, 0.2],
      [0.11, 0.21],
    ],
  ],
])('%s get a gap and no p-value', (_, errors) => {
  const experiment = withErrors(comparison(['perceptron', 'pa1'], { repeats: 2, rows: 50 }), errors);
  expect(summariseRuns(experiment)[1]).toMatchObject({ gap: expect.closeTo(0.01), versusBest: null });
  expect(JSON.stringify([resultsTable(experiment), captionOf(experiment)])).not.toMatch(/p [<=]|p-value/);
});

describe('after a cancel', () => {
  function cancelled(stops) {
    const whole = comparison(['perceptron'], { repeats: 3, rows: 200 });
    const stop = (run, examples) => ({
      ...run,
      status: 'cancelled',
      examples,
      metrics: { error: 1 / examples },
    });
    const runs = whole.runs.map((run, i) => (stops[i] ? stop(run, stops[i]) : run));
    return { ...whole, status: 'cancelled', runs };
  }

  test('only finished runs are averaged, drawn and counted', () => {
    const experiment = cancelled([null, 4, 100]);
    expect(summariseRuns(experiment)[0].score.mean).toBe(experiment.runs[0].metrics.error);
    expect(captionOf(experiment)).toContain('1 of 3 shuffles');
    const [curves] = figuresOf(experiment);
    expect(curves.subtitle).toContain('1 of 3 shuffles');
    expect(curves.series[0].spread).toBeUndefined();
  });

  test('with none finished, a short run is not averaged with a long one', () => {
    const experiment = cancelled([100, 4, 4]);
    expect(summariseRuns(experiment)[0].score.mean).toBe(0.01);
    expect(resultsTable(experiment).rows[0].at(-1)).toBe('cancelled after 100 examples');
  });

  test('a study counts the folds that finished', () => {
    const whole = incrementalStudy();
    const [first, second, third] = whole.study.folds;
    const begun = { ...third, batch: third.batch.slice(0, 1), incremental: third.incremental.slice(0, 1) };
    const withFolds = (folds) => ({ ...whole, status: 'cancelled', study: { ...whole.study, folds } });
    const experiment = withFolds([first, second, begun]);
    expect(captionOf(experiment)).toContain(`over 2 of ${whole.config.folds} folds`);
    expect(resultsTable(experiment)).toEqual(resultsTable(withFolds([first, second, null])));
  });
});

test('a gamma is captioned as tuned only if it was left open', () => {
  const experiment = comparison(['pa1'], { rows: 50, tune: true });
  const withGamma = (gamma) => ({
    ...experiment,
    config: { ...experiment.config, kernel: { ...experiment.config.kernel, gamma } },
  });
  expect(captionOf(withGamma(null))).toContain('gamma tuned');
  expect(captionOf(withGamma(8))).toContain('gamma 8');
});

test('a sweep’s report gives its answer, and says that it is a mean', () => {
  const sweep = comparison(['rbp'], { budgets: [5, 50], repeats: 2, rows: 200 });
  expect(reporterOf(sweep).verdict(sweep)[0]).toMatch(
    /smallest within 0.5 points.*budget \d+.*mean of 2 runs/,
  );
});

test.each([
  ['sorted', (row) => Math.floor(row / 100), true],
  ['sorted but for a few rows', (row) => (row % 70 ? Math.floor(row / 100) : 0), true],
  ['in runs of five', (row) => Math.floor(row / 5) % 2, false],
  ['with one rare row', (row) => Number(row === 299), false],
])('labels that are %s', (_, labelOf, isWarned) => {
  expect(sortedWarning(Array.from({ length: 300 }, (_, row) => labelOf(row))) !== undefined).toBe(isWarned);
});

test('commas part budgets or group their thousands, and a text that allows both is refused', () => {
  const read = {
    '100, 1,500': [100, 1500],
    '500; 1,000 10,000': [500, 1000, 10_000],
    '5,000, 12,500': [5000, 12_500],
    '100,200,400': [100, 200, 400],
    '25,100, 400,': [25, 100, 400],
    '5,10,20': [5, 10, 20],
    '2,000': [2000],
  };
  for (const [text, counts] of Object.entries(read))
    expect(parseCounts(text, 'budgets'), text).toEqual(counts);
  for (const text of ['1,500', '100,1,500', '50,1,000'])
    expect(() => parseCounts(text, 'budgets')).toThrow('two ways');
});

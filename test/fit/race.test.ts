import { expect, test } from 'vitest';
import { finishSteps } from '../../app/core/steps.ts';
import { PLAIN_HEAD } from '../../app/models/head.ts';
import { candidatesFor, LOGISTIC, NEWTON } from '../../app/studies/fit/rivals.ts';
import { search } from '../../app/studies/fit/search.ts';
import { fitWarnings } from '../../app/studies/fit/summary.ts';

/** `briers` has a record for each fold. With `swings`, a candidate's parts are that far above and below in turn. */
function race(briers, { earlier = [], swings } = {}) {
  const asked = [];
  function* measure(due) {
    yield asked.push(due.map(({ candidate, fold }) => `${candidate.title} ${fold}`));
    return due.map(({ candidate: { title }, fold }) => {
      const brier = briers[fold][title] ?? 0.5;
      const parts = swings && [1, -1, 1, -1].map((side) => 250 * brier + side * (swings[title] ?? 0));
      return {
        trial: { candidate: title, fold, rows: 1000, loss: 1, brier, parts },
        held: `${title} ${fold}`,
      };
    });
  }
  return {
    asked,
    ...finishSteps(
      search(candidatesFor({ encoding: {}, head: PLAIN_HEAD }), briers.length, measure, earlier),
    ),
  };
}

test('the race drops what is clearly behind, and newton can win it', () => {
  const briers = [
    { Smooth: 0.3, Newton: 0.31 },
    { Smooth: 0.3, Newton: 0.28 },
  ];
  const { asked, winner, trials, tried } = race(briers);
  expect(asked[1]).toEqual(['Smooth 1', 'Newton 1', 'Logistic regression 1']);
  expect([asked.length, winner.title, tried.winner]).toEqual([2, NEWTON.title, ['Newton 0', 'Newton 1']]);
  // After a pause, only the predictors that are still needed are made again.
  const resumed = race(briers, { earlier: trials.slice(0, asked[0].length) });
  expect(resumed).toMatchObject({ asked: [asked[1], ['Newton 0', 'Logistic regression 0']], trials, tried });
  expect(fitWarnings(NEWTON.title, trials).join(' ')).toMatch(/beat Newton/);
});

test('the baseline wins where it is clearly ahead, and only there', () => {
  const won = race([{ Smooth: 0.3, [LOGISTIC.title]: 0.29 }]);
  expect([won.winner, won.tried.winner]).toEqual([LOGISTIC, ['Logistic regression 0']]);
  expect(fitWarnings(LOGISTIC.title, won.trials)).toEqual([]);
  expect(race([{ Smooth: 0.3, [LOGISTIC.title]: 0.299 }]).winner.title).toBe('Smooth');
});

test('Mixed is tried only where Local comes near the lead', () => {
  expect(race([{ Smooth: 0.3, Local: 0.33, Mixed: 0.1 }]).asked.flat()).not.toContain('Mixed 0');
  expect(race([{ Smooth: 0.3, Local: 0.31, Mixed: 0.1 }]).winner.title).toBe('Mixed');
});

test('a candidate that errs as the leader does leaves, and the last one has its folds side by side', () => {
  const briers = Array(3).fill({ Smooth: 0.3, Selective: 0.301 });
  expect(race(briers, { swings: { Selective: 0.1 } }).asked.slice(1)).toEqual([
    ['Smooth 1', 'Smooth 2', 'Logistic regression 1', 'Logistic regression 2'],
  ]);
  expect(race(briers, { swings: { Selective: 5 } }).asked.flat()).toContain('Selective 2');
});

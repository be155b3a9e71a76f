// From the outputs to `_answers`. Each function gives the columns of the result, as a name and an expression.
import { classPairs } from '../../../core/hypothesis.ts';
import type { LoweredClasses, LoweredNumber } from '../lowering.ts';
import { number, type Query, string } from './query.ts';
import { features, through } from './steps.ts';

type Results = [name: string, value: string][];

export function classesOf(query: Query, outputs: string, biases: number[], head: LoweredClasses): Results {
  const { names, rule, calibration, threshold } = head;
  const pairs =
    rule === 'sign' ? [[1, 0]] : rule === 'vote' ? classPairs(names.length) : names.map((_, c) => [c]);
  const sides = pairs.flatMap((pair, i) => pair.map((c, at) => [i, c, at ? -1 : 1, biases[i]]));
  query.table(
    '_sides',
    'Whether an output speaks for a class or against it, and its bias.',
    { wholes: ['i', 'c', 'side'], reals: ['bias'] },
    sides,
  );
  const margin = 'min(side * (x + bias))';
  const shift = calibration && names.length === 2 ? ` + c * ${number(calibration.bias)}` : '';
  const votes = 'sum(CASE WHEN (x + bias > 0) = (side > 0) THEN 1 ELSE 0 END)';
  const score = calibration
    ? `${calibration.slope} * ${margin}${shift}`
    : rule === 'vote' && names.length > 2
      ? votes
      : margin;
  query.step(
    '_scores',
    `SELECT id, c, ${score} AS score\n  FROM ${outputs} AS o LEFT JOIN _sides AS s ON s.i = o.i GROUP BY id, c`,
  );
  query.step('_gaps', 'SELECT id, c, score - max(score) OVER (PARTITION BY id) AS gap FROM _scores');
  const nameOf = (chosen: string) =>
    `CASE ${chosen}${names.map((name, c) => `\n    WHEN ${c} THEN ${string(name)}`).join('')}\n  END`;
  if (!calibration) {
    query.step('_answers', 'SELECT id, min(c) FILTER (WHERE gap = 0) AS best FROM _gaps GROUP BY id');
    return [['prediction', nameOf('a.best')]];
  }
  query.step('_odds', 'SELECT id, c, CASE WHEN gap > -690 THEN exp(gap) ELSE 0 END AS odds FROM _gaps');
  const shares = names.map((_, c) => `,\n    sum(odds) FILTER (WHERE c = ${c}) / sum(odds) AS p${c}`);
  query.step(
    '_answers',
    `SELECT id, min(c) FILTER (WHERE odds = 1) AS best${shares.join('')}\n  FROM _odds GROUP BY id`,
  );
  const { positive = 0, from = 0 } = threshold ?? {};
  const decided = `CASE a.p${positive} >= ${from} WHEN 1 = 1 THEN ${positive} WHEN 1 = 0 THEN ${1 - positive} END`;
  return [
    ['prediction', nameOf(threshold ? decided : 'a.best')],
    ...names.map((name, c): Results[number] => [`probability_${name}`, `a.p${c}`]),
  ];
}

export function numberOf(query: Query, outputs: string, [bias]: number[], head: LoweredNumber): Results {
  const { curve, trends, floor, half } = head;
  const floored = (value: string) =>
    floor === null ? value : `CASE WHEN ${value} < ${floor} THEN ${floor} ELSE ${value} END`;
  const parts = [`SELECT id, i, x + ${number(bias)} AS x FROM ${outputs}`];
  const sources = trends.map(({ source }) => source);
  if (sources.length) parts.push(`SELECT id, i + 1, x FROM ${features(query, '_trends', sources)}`);
  query.step('_parts', parts.join(' UNION ALL '), 'The output, and any features that add a trend.');
  through(query, '_terms', '_parts', [curve, ...trends.map((trend) => trend.curve)]);
  query.step('_totals', `SELECT id, 0 AS i, ${floored('sum(x)')} AS x FROM _terms GROUP BY id`);
  through(query, '_answers', '_totals', [half]);
  return [
    ['prediction', 'a.given'],
    ['prediction_low', floored('a.given - a.x')],
    ['prediction_high', 'a.given + a.x'],
  ];
}

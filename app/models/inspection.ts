// A model's support set in the user's own terms.
import { classCount, classPairs, denseWeights, ruleOf } from '../core/hypothesis.ts';
import { topClass } from '../core/prediction.ts';
import { decode, decodedColumns, encodeTyped } from '../data/encoding.ts';
import type { Model } from './model.ts';
import { Scorer } from './scorer.ts';
import type { Explanation, SupportTable } from './views.ts';

const DECIDERS = 10;

/** For each vector, how much it speaks for class a against class b. */
function weightsBetween({ hypothesis }: Model, a: number, b: number): Float64Array {
  const rule = ruleOf(hypothesis);
  const weightsOf = (output: number, sign = 1) =>
    denseWeights(rule.outputs[output], hypothesis.vectors.length).map((weight) => sign * weight);
  if (rule.decision === 'sign') return weightsOf(0, a - b);
  if (rule.decision === 'vote') {
    const pair = classPairs(classCount(rule)).findIndex(
      (classes) => classes.includes(a) && classes.includes(b),
    );
    return weightsOf(pair, Math.sign(b - a));
  }
  const against = weightsOf(b);
  return weightsOf(a).map((weight, i) => weight - against[i]);
}

/** One column for two classes. For more, one a class; a vote's column adds up the class's pairs. */
function weightColumns(model: Model): { name: string; weights: Float64Array }[] {
  const { classes } = model.encoding;
  const rule = ruleOf(model.hypothesis);
  if (classCount(rule) === 2)
    return [{ name: `Weight for ${classes[1]}`, weights: weightsBetween(model, 1, 0) }];
  const columns = classes.map((name) => ({
    name: `Weight for ${name}`,
    weights: new Float64Array(model.hypothesis.vectors.length),
  }));
  const pairs = classPairs(classCount(rule));
  rule.outputs.forEach(({ segments }, output) => {
    const [up, down] = rule.decision === 'vote' ? pairs[output] : [output];
    for (const { start, weights } of segments) {
      weights.forEach((weight, i) => {
        columns[up].weights[start + i] += weight;
        if (down !== undefined) columns[down].weights[start + i] -= weight;
      });
    }
  });
  return columns;
}

export interface Page {
  sortBy: number | null;
  descending: boolean;
  offset: number;
  limit: number;
}

const collator = new Intl.Collator('en', { numeric: true });

function compareCells(a: string | number, b: string | number): number {
  const difference = Number(a) - Number(b);
  return Number.isNaN(difference) ? collator.compare(String(a), String(b)) : difference;
}

export function supportTable(model: Model, { sortBy, descending, offset, limit }: Page): SupportTable {
  const { vectors } = model.hypothesis;
  const weights = weightColumns(model);
  const numbersOf = (i: number) => [vectors[i].line, ...weights.map((column) => column.weights[i])];
  const rowOf = (i: number) => [...numbersOf(i), ...decode(model.encoding, vectors[i])];
  const keys = vectors.map((_, i) => {
    if (sortBy === null) return Math.max(...numbersOf(i).slice(1).map(Math.abs));
    return (sortBy <= weights.length ? numbersOf(i) : rowOf(i))[sortBy];
  });
  const order = [...keys.keys()].sort((i, j) => (descending ? -1 : 1) * compareCells(keys[i], keys[j]));
  return {
    columns: [
      { name: 'Line', kind: 'line' },
      ...weights.map(({ name }) => ({ name, kind: 'weight' as const })),
      ...decodedColumns(model.encoding).map((name) => ({ name, kind: 'feature' as const })),
    ],
    rows: order.slice(offset, offset + limit).map(rowOf),
    total: vectors.length,
  };
}

export function explain(model: Model, cells: Record<string, string>): Explanation {
  const { encoding, hypothesis } = model;
  const x = encodeTyped(encoding, cells);
  const scorer = new Scorer(model.kernel, hypothesis);
  const [{ label, scores }] = scorer.predict([x]);
  const runnerUp = topClass(scores, label);
  const similarities = scorer.row(x).save();
  const contributions = weightsBetween(model, label, runnerUp).map((weight, i) => weight * similarities[i]);
  const deciders = [...contributions.keys()]
    .filter((i) => contributions[i] !== 0)
    .sort((i, j) => Math.abs(contributions[j]) - Math.abs(contributions[i]))
    .slice(0, DECIDERS)
    .map((i) => ({
      line: hypothesis.vectors[i].line,
      similarity: similarities[i],
      contribution: contributions[i],
      cells: decode(encoding, hypothesis.vectors[i]),
    }));
  return {
    label: encoding.classes[label],
    scores: [...scores],
    runnerUp: encoding.classes[runnerUp],
    deciders,
    columns: decodedColumns(encoding),
  };
}

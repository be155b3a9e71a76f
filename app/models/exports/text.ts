// What the exports as source have in common.
import { formatPercent } from '../../core/format.ts';
import { formatShare } from '../number-head.ts';
import type { FeatureSource, LoweredClasses, Lowering, Matrix } from './lowering.ts';
import { checkSize } from './exportable.ts';

/** A string of that many bytes for each number stays within what a JavaScript engine can hold. */
const BYTES_A_NUMBER = 100;
/** A matrix is listed whole unless fewer than one in so many of its cells are used. */
const CELLS_AN_ENTRY = 3;

/** A string literal of JavaScript and Python alike. It is one line with nothing unseen, so it can stand in any comment or page. */
export const quoted = (text: string) =>
  JSON.stringify(text).replace(/[<\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (letter) =>
    letter.length > 1 ? letter : `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const entriesIn = ({ rows }: Matrix) => rows.reduce((count, { values }) => count + values.length, 0);

export const isSparse = (matrix: Matrix) =>
  matrix.rows.length * matrix.width > CELLS_AN_ENTRY * entriesIn(matrix);

export function denseRows({ width, rows }: Matrix): number[][] {
  return rows.map(({ indices, values }) => {
    const cells = new Array<number>(width).fill(0);
    indices.forEach((column, at) => (cells[column] = values[at]));
    return cells;
  });
}

/** What a feature takes from its cell, and the settings of that. */
export function settingsOf(source: FeatureSource): [takes: string, setting: number, shift?: number] {
  if (source.op === 'value') return ['value', source.fill];
  if ('position' in source) return [source.op, source.position];
  return source.op === 'isMissing' ? ['missing', 0] : [source.shape, source.period, source.shift];
}

/** The comment at the top of the file. `mark` starts each of its lines. */
export function openingOf(mark: string, title: string, usage: string, notes: string[]): string {
  const lines = [`A model from Budgetron, ${title}.`, '', usage.replace(/^/gm, '    '), '', ...notes];
  return lines.join('\n').replace(/^/gm, `${mark} `).replace(/ +$/gm, '');
}

export function checkLength({ steps, basis, weights, linear }: Lowering): void {
  const matrices = [weights, ...steps.flatMap((step) => (step.op === 'mix' ? step.matrix : []))];
  if (linear) matrices.push(linear);
  if (basis.op === 'kernel') matrices.push(basis.vectors);
  checkSize(BYTES_A_NUMBER * matrices.reduce((count, matrix) => count + entriesIn(matrix), 0));
}

export function describeThreshold({ threshold, names }: LoweredClasses): string[] {
  if (!threshold) return [];
  return [
    `It names ${quoted(names[threshold.positive])} from a probability of ${formatPercent(threshold.from, 1)} on.`,
  ];
}

/** What a reader should know of the answer, if anything. */
export function describeAnswer({ head }: Lowering): string[] {
  if (head.op === 'number') return [`The interval should hold ${formatShare(head.share)} of new rows.`];
  return head.calibration ? describeThreshold(head) : ['This model has no probabilities.'];
}

// Columns from which a label that is a number can be worked out: its parts, or the same in another unit.
import { topClass } from '../../core/prediction.ts';
import { dot, mean, standardDeviation } from '../../core/statistics.ts';
import type { Rows } from '../rows.ts';
import { Matrix, solve } from 'ml-matrix';
import { visitRows } from '../splits/columns.ts';

const [MOST_ROWS, FEWEST_ROWS] = [2000, 20];
const MOST_TERMS = 12;
/** Of the label's standard deviation. It allows for cells that were rounded. */
const TOLERANCE = 1e-3;

function centred(values: number[]): number[] {
  const centre = mean(values);
  return values.map((value) => value - centre);
}

/** The few columns of which the label is a linear function, picked one by one for what they add. Empty if there are none. */
function linearTerms(columns: number[][], labels: number[]): number[] {
  let [left, others] = [centred(labels), columns.map(centred)];
  const [enough, sizes] = [TOLERANCE ** 2 * dot(left, left), others.map((own) => dot(own, own))];
  const terms: number[] = [];
  while (dot(left, left) > enough && terms.length < Math.min(MOST_TERMS, labels.length / 4)) {
    const gains = others.map((own, at) =>
      dot(own, own) > 1e-12 * sizes[at] ? dot(own, left) ** 2 / dot(own, own) : 0,
    );
    const best = topClass(gains);
    if (!gains[best]) break;
    const [axis, size] = [others[best], dot(others[best], others[best])];
    const without = (own: number[], share = dot(own, axis) / size) =>
      own.map((value, i) => value - share * axis[i]);
    [left, others] = [without(left), others.map((own) => without(own))];
    terms.push(best);
  }
  return dot(left, left) > enough ? [] : terms;
}

/** Of the columns at those positions. A weighted sum is a finding and no leak, so several must each count once. */
export function findParts({ data, include }: Rows, positions: number[]): number[] {
  const stride = Math.ceil(data.description.rows / MOST_ROWS);
  const [cells, labels]: [number[][], number[]] = [positions.map(() => []), []];
  let turn = 0;
  visitRows(data, (values, row, label) => {
    if (!include(row) || turn++ % stride) return;
    labels.push(label);
    // A part that is left empty counts as nothing.
    positions.forEach((at, i) => cells[i].push(values[at] || 0));
  });
  const terms = labels.length < FEWEST_ROWS ? [] : linearTerms(cells, labels);
  if (terms.length < 2) return terms.map((term) => positions[term]);
  const design = new Matrix(terms.map((term) => centred(cells[term]))).transpose();
  const weights = solve(design, Matrix.columnVector(centred(labels))).getColumn(0);
  const matters = (i: number) =>
    Math.abs(weights[i]) * standardDeviation(cells[terms[i]]) > TOLERANCE * standardDeviation(labels);
  const needed = [...terms.keys()].filter(matters);
  const isSum = needed.length === 1 || needed.every((i) => Math.abs(Math.abs(weights[i]) - 1) < 0.01);
  return isSum ? needed.map((i) => positions[terms[i]]).sort((a, b) => a - b) : [];
}

// The arithmetic. Between steps, an array is a table with the `id` of the user's row, a place `i` and a value `x`.
// Every look-up is a LEFT JOIN, which keeps both planners from misjudging how many rows there are.
import { hasL1Norm, isRadial, type Kernel } from '../../../engine/kernel.ts';
import type { Basis, Curve, FeatureSource, Matrix, PointStep } from '../lowering.ts';
import { denseRows, isSparse, settingsOf } from '../text.ts';
import { number, type Query, range, sum } from './query.ts';

/** Side by side in columns is much the faster. PostgreSQL allows 1,664 of them. */
const WIDEST = 800;
const MOST_SPARSE_CELLS = 200_000;
const FAR = 1e300;
/** Beyond this many kernel widths from 0, a feature would cancel in a distance that is taken from norms. */
const REMOTE = 1000;

const fitsColumns = (matrix: Matrix) =>
  matrix.width <= WIDEST && !(isSparse(matrix) && matrix.width * matrix.rows.length > MOST_SPARSE_CELLS);
const entriesOf = ({ rows }: Matrix) =>
  rows.flatMap(({ indices, values }, r) => Array.from(indices, (c, at) => [r, c, values[at]]));

export function features(query: Query, name: string, sources: FeatureSource[]): string {
  const table = query.table(
    `${name}_sources`,
    'What each feature takes from its column.',
    { wholes: ['i', 'col'], texts: ['takes'], reals: ['setting', 'shift'] },
    sources.map((source, i) => {
      const [takes, setting, shift = 0] = settingsOf(source);
      return [i, source.column, takes, setting, shift];
    }),
  );
  const phase = '(amount + shift - setting * floor((amount + shift) / setting))';
  const cycles = `
    WHEN amount IS NULL THEN 0
    WHEN takes = 'first day' THEN CASE WHEN ${phase} < 1 THEN 1 ELSE 0 END
    WHEN takes = 'sine' THEN sin(2 * pi() / setting * ${phase})
    ELSE cos(2 * pi() / setting * ${phase})`;
  return query.step(
    name,
    `SELECT id, i, CASE
    WHEN takes = 'value' THEN coalesce(amount, setting)
    WHEN takes = 'category' THEN CASE WHEN amount = setting THEN 1 ELSE 0 END
    WHEN takes = 'missing' THEN CASE WHEN amount IS NULL THEN 1 ELSE 0 END${sources.some(({ op }) => op === 'cycle') ? cycles : ''}
  END AS x
  FROM _values AS v LEFT JOIN ${table} AS s ON s.col = v.col
  WHERE coalesce(i, -1) >= 0`,
    'From the cells to the features.',
  );
}

function segmentsOf(curve: Curve | null): number[][] {
  if (!curve) return [[-FAR, FAR, 0, 0, 1]];
  const { xs, ys } = curve;
  const slopeAt = (k: number) => (xs[k + 1] > xs[k] ? (ys[k + 1] - ys[k]) / (xs[k + 1] - xs[k]) : 0);
  return [[-FAR, xs[0], 0, ys[0], 0], ...xs.map((x, k) => [x, xs.at(k + 1) ?? FAR, x, ys[k], slopeAt(k)])];
}

/** Each place goes through its curve. What went in stays as `given`. */
export function through(query: Query, name: string, x: string, curves: (Curve | null)[]): string {
  const table = query.table(
    `${name}_segments`,
    'Curves, as straight pieces.',
    { wholes: ['i'], reals: ['low', 'high', 'x0', 'y0', 'slope'] },
    curves.flatMap((curve, i) => segmentsOf(curve).map((segment) => [i, ...segment])),
  );
  return query.step(
    name,
    `SELECT id, p.i, x AS given, y0 + (x - x0) * slope AS x
  FROM ${x} AS p LEFT JOIN ${table} AS s ON s.i = p.i AND x >= low AND x < high`,
  );
}

/** x·M */
export function product(query: Query, name: string, about: string, x: string, matrix: Matrix): string {
  const places = range(matrix.width);
  const table = `${name}_matrix`;
  if (!fitsColumns(matrix)) {
    const entries = entriesOf(matrix);
    const used = new Set(entries.map(([, j]) => j));
    query.table(table, about, { wholes: ['i', 'j'], reals: ['w'] }, [
      ...entries,
      ...places.flatMap((j) => (used.has(j) ? [] : [[0, j, 0]])),
    ]);
    return query.step(
      name,
      `SELECT id, j AS i, sum(x * w) AS x FROM ${x} AS p LEFT JOIN ${table} AS m ON m.i = p.i\n  WHERE coalesce(j, -1) >= 0 GROUP BY id, j`,
    );
  }
  query.table(
    table,
    about,
    { wholes: ['i'], reals: places.map((j) => `w${j}`) },
    denseRows(matrix).map((row, i) => [i, ...row]),
  );
  query.table(
    `${name}_places`,
    'Its columns.',
    { wholes: ['i'] },
    places.map((j) => [j]),
  );
  query.step(
    `${name}_sums`,
    `SELECT id, ${places.map((j) => `sum(x * w${j}) AS s${j}`).join(', ')}
  FROM ${x} AS p LEFT JOIN ${table} AS m ON m.i = p.i GROUP BY id`,
  );
  return query.step(
    name,
    `SELECT id, i, CASE i ${places.map((j) => `WHEN ${j} THEN s${j}`).join(' ')} END AS x\n  FROM ${name}_sums CROSS JOIN ${name}_places`,
  );
}

export function pointStep(query: Query, x: string, step: PointStep): string {
  if (step.op === 'curves') return through(query, '_curved', x, step.curves);
  if (step.op === 'mix') return product(query, '_mixed', 'The direction of each feature.', x, step.matrix);
  if (step.op === 'round')
    return query.step(
      '_rounded',
      `SELECT id, i, floor(x / ${step.step} + 0.5) * ${step.step} AS x FROM ${x}`,
    );
  const rows = step.offsets.map((offset, i) => [i, offset, step.factors[i]]);
  query.table('_scales', 'How each feature is scaled.', { wholes: ['i'], reals: ['centre', 'factor'] }, rows);
  return query.step(
    '_scaled',
    `SELECT id, p.i, (x - centre) * factor AS x FROM ${x} AS p LEFT JOIN _scales AS s ON s.i = p.i`,
  );
}

const sizeOf = (kernel: Kernel, gap: string) => (hasL1Norm(kernel) ? `abs(${gap})` : `(${gap}) * (${gap})`);

/** One feature's part of the distance. */
const partOf = (kernel: Kernel, x: string, z: string) =>
  kernel.type === 'chi2'
    ? `coalesce((${x} - ${z}) * (${x} - ${z}) / nullif(abs(${x}) + ${z}, 0), 0)`
    : sizeOf(kernel, `${x} - ${z}`);

/** The distance from each vector, or the product with it. */
function sumsByColumns(query: Query, x: string, kernel: Kernel, vectors: Matrix): string {
  const places = range(vectors.width);
  query.table(
    '_vectors',
    'What a row is compared with.',
    { wholes: ['i'], reals: places.map((d) => `z${d}`) },
    denseRows(vectors).map((row, i) => [i, ...row]),
  );
  query.step(
    '_points',
    `SELECT id,\n    ${places.map((d) => `sum(x) FILTER (WHERE i = ${d}) AS x${d}`).join(',\n    ')}\n  FROM ${x} GROUP BY id`,
  );
  const terms = places.map((d) => (isRadial(kernel) ? partOf(kernel, `x${d}`, `z${d}`) : `x${d} * z${d}`));
  return query.step(
    '_sums',
    `SELECT id, i, ${sum(terms)} AS x\n  FROM _points CROSS JOIN _vectors`,
    'Compare the row with each vector.',
  );
}

/** The same from the two norms, which are corrected where neither side is 0. */
function sumsByEntries(query: Query, x: string, kernel: Kernel, vectors: Matrix): string {
  const entries = entriesOf(vectors);
  const size = (z: number) => (!isRadial(kernel) ? 0 : hasL1Norm(kernel) ? Math.abs(z) : z * z);
  const remote = new Set(entries.flatMap(([, d, z]) => (kernel.gamma * size(z) > REMOTE ? d : [])));
  const norms = vectors.rows.map((_, j) => [j, 0]);
  const near = entries.filter(([, d]) => !remote.has(d));
  for (const [j, , z] of near) norms[j][1] += size(z);
  const whole = [...remote].flatMap((d) =>
    vectors.rows.map(({ indices, values }, j) => [j, d, 0, values[indices.indexOf(d)] ?? 0]),
  );
  query.table('_vectors', 'What a row is compared with.', { wholes: ['j', 'i', 'in_norms'], reals: ['z'] }, [
    ...near.map(([j, d, z]) => [j, d, 1, z]),
    ...whole,
  ]);
  query.table('_norms', 'The size of each.', { wholes: ['j'], reals: ['norm'] }, norms);
  const [own, isRemote] = [(gap: string) => sizeOf(kernel, gap), `p.i IN (${[-1, ...remote].join(', ')})`];
  query.step(
    '_sizes',
    `SELECT id, sum(${isRadial(kernel) ? `CASE WHEN ${isRemote} THEN 0 ELSE ${own('x')} END` : 0}) AS x FROM ${x} AS p GROUP BY id`,
  );
  return query.step(
    '_sums',
    `SELECT id, j AS i, sum(x) AS x FROM (
    SELECT id, j, x + norm AS x FROM _sizes CROSS JOIN _norms
    UNION ALL
    SELECT id, j, ${isRadial(kernel) ? `${partOf(kernel, 'x', 'z')} - in_norms * (${own('x')} + ${own('z')})` : 'x * z'}
    FROM ${x} AS p LEFT JOIN _vectors AS v ON v.i = p.i WHERE (x <> 0 OR ${isRemote}) AND coalesce(j, -1) >= 0
  ) AS terms GROUP BY id, j`,
    'Compare the row with each vector.',
  );
}

/**
 * PostgreSQL fails where exp() or a product comes out too small, so kernel values stop at exp(-500). A radial kernel's
 * are all multiplied by exp(`lift`) first.
 */
export function basisOf(query: Query, x: string, width: number, basis: Basis, lift: number): string {
  if (basis.op === 'waves')
    return query.step(
      '_basis',
      `SELECT id, i, cos(x) AS x FROM ${x} UNION ALL SELECT id, i + ${width}, sin(x) FROM ${x}`,
    );
  const { kernel, vectors } = basis;
  const { type, gamma, coef0, degree } = kernel;
  const sums = (fitsColumns(vectors) ? sumsByColumns : sumsByEntries)(query, x, kernel, vectors);
  if (type === 'linear') return sums;
  const value = isRadial(kernel)
    ? `CASE WHEN ${gamma} * x < ${500 + lift} THEN exp(${lift} - ${gamma} * x) ELSE 0 END`
    : `power(${gamma} * x + ${number(coef0)}, ${degree})`;
  return query.step('_basis', `SELECT id, i, ${value} AS x FROM ${sums}`, 'The kernel’s values.');
}

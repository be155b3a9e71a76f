// A model as one SELECT over a table with the user's columns, for SQLite and PostgreSQL alike.
import { InputError } from '../../core/errors.ts';
import { formatCount } from '../../core/format.ts';
import { isRadial } from '../../engine/kernel.ts';
import type { Predictor } from '../predictor.ts';
import { type CellReading, cellReading, type NumberCells } from './cells.ts';
import type { ExportedModel } from './exportable.ts';
import { describeNegatives, leastFeature, refusesNegatives } from './histograms.ts';
import { type FeatureSource, lower, type Lowering, type Matrix, type PointStep } from './lowering.ts';
import { padded } from './padding.ts';
import { readCells } from './sql/cells.ts';
import { classesOf, numberOf } from './sql/heads.ts';
import { identifier, Query, range, string } from './sql/query.ts';
import { ROW, TABLE } from './sql/rows.ts';
import { basisOf, features, pointStep, product } from './sql/steps.ts';
import { checkLength, describeAnswer, openingOf, quoted } from './text.ts';

/** A table in PostgreSQL has at most 1,600. */
const MOST_COLUMNS = 1500;
/** Without probabilities, the sign of the faintest score still names the class, so the kernel's values are lifted by exp of this. */
const LIFT = 208;
/** Times the least kernel value, it is still a double. */
const LEAST_WEIGHT = 1e-80;
/** A cell is read through its text, which SQLite may write to 15 digits. */
const TEXT_PRECISION = 1e-14;

const PLAIN_NUMBERS: NumberCells = {
  ...{ kind: 'number', point: 'decimal', comma: 'unclear' },
  ...{ currency: '', units: [], shares: 0, flag: false, durations: false },
};

function checkColumns(count: number): void {
  if (count <= MOST_COLUMNS) return;
  throw new InputError(
    `SQL would need ${formatCount(count)} columns for this model, and a table can have about ${formatCount(MOST_COLUMNS)}. Export it as Python or JavaScript instead.`,
    'format',
  );
}

/** The cells of LIBSVM data that only add to the distance become features like the others. */
function withRestAsFeatures(lowering: Lowering): Lowering {
  const { basis, sparse, steps } = lowering;
  if (!sparse || basis.op !== 'kernel' || !basis.countsRest) return lowering;
  const known = new Set(lowering.features.map(({ column }) => column));
  const rest = range(sparse.count).flatMap((column): FeatureSource[] =>
    known.has(column) ? [] : [{ column, op: 'value', fill: 0 }],
  );
  const longer = <T>(list: T[], item: T) => [...list, ...rest.map(() => item)];
  const widened = (step: PointStep): PointStep => {
    if (step.op === 'curves') return { ...step, curves: longer(step.curves, null) };
    return step.op === 'scale'
      ? { ...step, offsets: longer(step.offsets, 0), factors: longer(step.factors, 1) }
      : step;
  };
  return {
    ...lowering,
    features: [...lowering.features, ...rest],
    steps: steps.map(widened),
    basis: { ...basis, vectors: { ...basis.vectors, width: sparse.count } },
  };
}

function readingOf({ encoding }: Predictor, lowering: Lowering): CellReading {
  const [reading, { sparse }] = [cellReading(encoding, lowering), lowering];
  if (!sparse) return reading;
  const columns = range(sparse.count).map((column) => ({
    ...{ name: `feature ${sparse.first + column}`, column, typical: '0' },
    ...PLAIN_NUMBERS,
  }));
  return { ...reading, columns };
}

const withoutFaint = ({ width, rows }: Matrix): Matrix => ({
  width,
  rows: rows.map(({ indices, values }) => ({
    indices,
    values: values.map((own) => (Math.abs(own) < LEAST_WEIGHT ? 0 : own)),
  })),
});

const withNegatives = (query: Query, point: string, lowering: Lowering) =>
  query.step(
    '_checked',
    `SELECT id, col, unread FROM _values
  UNION ALL SELECT id, col, x < ${leastFeature(lowering, TEXT_PRECISION)} FROM ${point} AS p LEFT JOIN _features_sources AS s ON s.i = p.i`,
    'The χ² kernel has no value for a negative feature.',
  );

export function toSql(model: Predictor, file: string): ExportedModel {
  const given = lower(model);
  checkColumns(
    (given.sparse?.count ?? given.columns.length) +
      (given.head.op === 'classes' && given.head.calibration ? given.head.names.length : 0),
  );
  checkLength(given);
  const lowering = padded(withRestAsFeatures(given));
  const { steps, basis, weights, linear, head, sparse } = lowering;
  const reading = readingOf(model, lowering);

  const query = new Query();
  query.step(
    '_rows',
    `SELECT row_number() OVER () AS ${ROW}, t.* FROM ${TABLE} AS t`,
    'Name your table here.',
  );
  readCells(query, reading);
  let point = features(query, '_features', lowering.features);
  let unmixed = point;
  for (const step of steps) [unmixed, point] = [point, pointStep(query, point, step)];
  const isFaint = head.op === 'classes' && !head.calibration && !linear;
  const lift = isFaint && basis.op === 'kernel' && isRadial(basis.kernel) ? LIFT : 0;
  const values = basisOf(query, point, weights.rows.length / 2, basis, lift);
  let outputs = product(query, '_outputs', 'The weights of each output.', values, withoutFaint(weights));
  if (linear) {
    const term = product(query, '_linear', 'What each feature adds to each output.', unmixed, linear);
    const both = `SELECT * FROM ${outputs} UNION ALL SELECT * FROM ${term}`;
    outputs = query.step('_both', `SELECT id, i, sum(x) AS x FROM (${both}) AS terms GROUP BY id, i`);
  }
  const biases = lowering.biases.map((bias) => bias * Math.exp(lift));
  const results =
    head.op === 'number' ? numberOf(query, outputs, biases, head) : classesOf(query, outputs, biases, head);
  const cells = refusesNegatives(lowering) ? withNegatives(query, point, lowering) : '_values';
  query.step(
    '_faults',
    `SELECT id, min(col) FILTER (WHERE unread) AS col FROM ${cells} GROUP BY id`,
    'The first cell of each row that could not be read.',
  );
  const faults = reading.columns.map(({ column, name }) => `\n    WHEN ${column} THEN ${string(name)}`);
  results.push([
    'unread_column',
    faults.length ? `CASE f.col${faults.join('')}\n  END` : 'CAST(NULL AS TEXT)',
  ]);

  const taken = new Set(
    [model.encoding.label ?? '', ...given.columns.map(({ name }) => name)].map((name) => name.toLowerCase()),
  );
  const unused = (name: string): string => (taken.has(name.toLowerCase()) ? unused(`${name}_`) : name);
  const select = `SELECT r.*,
  ${results.map(([name, value]) => `${value} AS ${identifier(unused(name))}`).join(',\n  ')}
FROM _rows AS r
LEFT JOIN _faults AS f ON f.id = r.${ROW}
LEFT JOIN _answers AS a ON a.id = r.${ROW} AND f.col IS NULL
ORDER BY r.${ROW}`;

  const path = /^\w[\w.-]*$/.test(file) ? file : string(quoted(file).slice(1, -1));
  const usage = `CREATE VIEW ${TABLE} AS SELECT * FROM your_table;\n-- In sqlite3:\n.read ${path}\n-- In psql:\n\\i ${path}`;
  const added = results.slice(0, -1).map(([name]) => quoted(unused(name)));
  const notes = [
    `It gives the rows of ${TABLE}, with ${added.slice(0, 3).join(', ')}${added.length > 3 ? ' and so on' : ''}.`,
    sparse
      ? `That table needs the columns "feature ${sparse.first}" to "feature ${sparse.first + sparse.count - 1}", unscaled.`
      : 'Its cells may be values, or text that is written as in training.',
    `Where a cell is not clear, the prediction is NULL and ${quoted(unused('unread_column'))} names its column.`,
    ...describeNegatives(lowering, 'its cell counts as not clear'),
    ...describeAnswer(lowering),
  ];
  const opening = openingOf('--', 'for SQLite 3.35 or PostgreSQL 12 and later', usage, notes);
  return { bytes: new TextEncoder().encode(`${opening}\n${query.text(select)}`), usage, notes };
}

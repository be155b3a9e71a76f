// A lowering's numbers as the C export stores them, each table in as few bits as hold it exactly.
import { sum } from '../../../core/statistics.ts';
import { type Curve, type FeatureSource, type Lowering, type Matrix, sourcesOf } from '../lowering.ts';

/** Whole numbers are packed up to this many bits, and multiples of another step up to this many steps from 0. */
const MOST = { bits: 24, steps: 255 };
const TOLERANCE = 1e-7;

/** Value i is (code i + lowest) · step. With no bits every code is 0, or is its own place if it `counts`. */
export interface Grid {
  bits: number;
  lowest: number;
  step: number;
  counts?: boolean;
}

export interface Table {
  name: string;
  about: string;
  values: ArrayLike<number>;
  /** Null for plain floating-point numbers. */
  grid: Grid | null;
}

export function gridOf(values: ArrayLike<number>): Grid | null {
  let [low, high] = values.length ? [Infinity, -Infinity] : [0, 0];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  const gridWith = (step: number, tolerance: number): Grid | null => {
    const [lowest, highest] = [Math.round(low / step), Math.round(high / step)];
    const bits = Math.ceil(Math.log2(highest - lowest + 1));
    if (bits > MOST.bits || Math.max(-lowest, highest) >= 2 ** MOST.bits) return null;
    for (let i = 0; i < values.length; i++)
      if (!(Math.abs(values[i] / step - Math.round(values[i] / step)) <= tolerance)) return null;
    return { bits, lowest, step };
  };
  const largest = Math.max(-low, high);
  // Rounding may have moved a whole number a little, but a tiny number is not 0.
  const whole = gridWith(1, TOLERANCE * Math.min(1, largest) * 1e-2);
  if (whole && values.length > 1 && Array.prototype.every.call(values, (value, at) => value === low + at))
    return { ...whole, bits: 0, counts: true };
  if (whole) return whole;
  for (let steps = 1; steps <= MOST.steps; steps++) {
    const grid = gridWith(largest / steps, TOLERANCE);
    if (grid) return grid;
  }
  return null;
}

const table = (name: string, about: string, values: ArrayLike<number>): Table => ({
  name,
  about,
  values,
  grid: gridOf(values),
});

const bytesOf = (tables: Table[], realBytes = 8) =>
  sum(
    tables.map(({ values: { length }, grid }) =>
      grid ? Math.ceil((length * grid.bits) / 8) : length * realBytes,
    ),
  );

/** Whole, or as each row's count of entries with their columns, whichever is smaller. */
function matrixTables(name: string, about: string, { width, rows }: Matrix): Table[] {
  const counts = rows.map(({ values }) => values.length);
  const [values, columns] = [new Float64Array(sum(counts)), new Int32Array(sum(counts))];
  let end = 0;
  for (const row of rows) {
    values.set(row.values, end);
    columns.set(row.indices, end);
    end += row.values.length;
  }
  const sparse = [
    table(name, `${about}: the entries that are not 0`, values),
    table(`${name}_columns`, 'the column of each', columns),
    table(`${name}_counts`, 'how many of them each row has', counts),
  ];
  if (rows.length * width > 8 * bytesOf(sparse) + 64) return sparse;
  const cells = new Float64Array(rows.length * width);
  rows.forEach((row, r) => row.indices.forEach((column, at) => (cells[r * width + column] = row.values[at])));
  const dense = [table(name, `${about}, in ${rows.length} rows of ${width}`, cells)];
  return bytesOf(dense) <= bytesOf(sparse) ? dense : sparse;
}

function curveTables(name: string, about: string, curves: (Curve | null)[]): Table[] {
  const counts = curves.map((curve) => curve?.xs.length ?? 0);
  const joined = (key: keyof Curve) => curves.flatMap((curve) => curve?.[key] ?? []);
  return [
    table(`${name}_counts`, `${about}: the points of each`, counts),
    table(`${name}_xs`, 'where the points are', joined('xs')),
    table(`${name}_ys`, 'their heights', joined('ys')),
  ];
}

export type Aspect = Extract<FeatureSource, { aspect: string }>;
const keyOf = (aspect: Aspect) => JSON.stringify({ ...aspect, column: 0, aspect: '' });

/** The different ones. Kind 0 is a value and kind 1 a category, and these follow. */
export const aspectsOf = (sources: FeatureSource[]) => [
  ...new Map(
    sources.flatMap((source) => ('aspect' in source ? [[keyOf(source), source] as const] : [])),
  ).values(),
];

function sourceTables(sources: FeatureSource[]): Table[] {
  const keys = aspectsOf(sources).map(keyOf);
  const kindOf = (source: FeatureSource) =>
    'aspect' in source ? 2 + keys.indexOf(keyOf(source)) : Number(source.op === 'category');
  const columns = sources.map(({ column }) => column);
  const fills = sources.flatMap((source) => (source.op === 'value' ? source.fill : []));
  const categories = sources.flatMap((source) => (source.op === 'category' ? source.position : []));
  return [
    table('columns', 'the column of each feature', columns),
    table('kinds', 'what it takes from its column', sources.map(kindOf)),
    table('fills', 'what stands in for each missing number', fills),
    table('categories', 'the category of each feature that marks one', categories),
  ];
}

function tablesOf(lowering: Lowering): Table[] {
  const { steps, basis, weights, linear, biases, head } = lowering;
  return [
    ...sourceTables(sourcesOf(lowering)),
    ...steps.flatMap((step) => {
      if (step.op === 'curves') return curveTables('curve', 'the features’ curves', step.curves);
      if (step.op === 'mix') return matrixTables('mix', 'the direction of each feature', step.matrix);
      if (step.op === 'round') return [];
      return [
        table('offsets', 'what is taken from each feature', step.offsets),
        table('factors', 'what it is then multiplied by', step.factors),
      ];
    }),
    ...(basis.op === 'kernel' ? matrixTables('vectors', 'the vectors', basis.vectors) : []),
    ...matrixTables('weights', 'the weights of each output', weights),
    ...(linear ? matrixTables('linear', 'what each feature adds to each output', linear) : []),
    table('biases', 'the bias of each output', biases),
    ...(head.op === 'number'
      ? curveTables('answer', 'the label’s curve, the trends and the interval', [
          head.curve,
          ...head.trends.map(({ curve }) => curve),
          head.half,
        ])
      : []),
  ];
}

export interface Layout {
  tables: Table[];
  /** A rounded model loses nothing in single precision. */
  real: 'float' | 'double';
  /** Of the tables, and of the constants in the code around them. */
  bytes: number;
}

/** A compiler keeps the code's own numbers, and the masks for signs, as data too. */
const CODE = { constants: 6, maskBytes: 16, constantsOfAspect: 3 };

export function layoutOf(lowering: Lowering): Layout {
  const tables = tablesOf(lowering);
  const { basis, steps } = lowering;
  const isRounded =
    steps[0]?.op === 'curves' &&
    tables.every(({ name, grid }) => grid || !/^(vectors|weights|curve_ys)$/.test(name));
  const realBytes = isRounded ? 4 : 8;
  const steppedTables = tables.filter(
    ({ grid }) => grid && (grid.step !== 1 || (!grid.bits && grid.lowest)),
  ).length;
  const settings = basis.op === 'kernel' && basis.kernel.gamma === 1 ? 0 : 4;
  const constants =
    CODE.constants +
    settings +
    steppedTables +
    CODE.constantsOfAspect * aspectsOf(sourcesOf(lowering)).length;
  const stored = bytesOf(tables, realBytes);
  const bytes =
    realBytes * (Math.ceil(stored / realBytes) + constants) + CODE.maskBytes * (isRounded ? 1 : 3);
  return { tables, real: isRounded ? 'float' : 'double', bytes };
}

import { InputError } from '../../core/errors.ts';
import { notationSchema, type Chunk, type Column, type DataDescription } from '../dataset.ts';
import { sortNames } from '../names.ts';
import { quote } from '../wording.ts';
import { featureCount, type EncodedColumn, type Encoding, type Scale, type Scaling } from './schema.ts';

/** Data with more numeric features than this, mostly zeros, is scaled without a shift, which would fill it in. */
const WIDE = 500;
const SPARSE = 0.25;

/** The running mean, spread and range of one feature (Welford, 1962). */
class Moments {
  count = 0;
  missing = 0;
  mean = 0;
  squares = 0;
  low = Infinity;
  high = -Infinity;

  add(value: number, times = 1): void {
    if (Number.isNaN(value)) this.missing += times;
    else if (times > 0) {
      const step = value - this.mean;
      this.count += times;
      this.mean += step * (times / this.count);
      this.squares += times * step * (value - this.mean);
      this.low = Math.min(this.low, value);
      this.high = Math.max(this.high, value);
    }
  }
}

interface RowStatistics {
  rows: number;
  labels: Set<number>;
  /** By index, for the features that are ever stored. */
  moments: Map<number, Moments>;
  /** By column, how often each category occurs. */
  counts: (number[] | undefined)[];
  keepZeros: boolean;
}

/** Fits one-hot columns, imputation and scaling. The chunks are gone through once, or not at all if nothing needs them. */
export function fitEncoding(
  description: DataDescription,
  trainingChunks: Iterable<Chunk>,
  scale: Scale,
): Encoding {
  const { format, label, labelPosition, hasHeader, usesIndexZero } = description;
  const automatic = format === 'libsvm' || format === 'sample' ? 'none' : 'standard';
  const applied = scale === 'auto' ? automatic : scale;
  const needsRows = applied !== 'none' || automatic !== 'none';
  const statistics = gatherStatistics(description.columns, needsRows ? trainingChunks : []);
  const classes = description.classes.filter((_, stored) => !needsRows || statistics.labels.has(stored));
  const common = { classes: sortNames(classes.map(({ name }) => name)), label, hasHeader, scale: applied };

  if (format === 'libsvm') {
    const scaling = applied === 'none' ? undefined : fitScaling(statistics, applied);
    return {
      ...common,
      features: description.features,
      columns: [],
      ...(usesIndexZero && { usesIndexZero }),
      ...(scaling && { scaling }),
    };
  }
  const columns = description.columns.map((column, position) =>
    fitColumn(column, position, statistics, applied),
  );
  const features = columns.reduce((sum, column) => sum + featureCount(column), 0);
  if (features === 0) {
    throw new InputError(
      'No column is left to learn from. Give one a type with --type COLUMN=number or =category.',
      'types',
    );
  }
  return { ...common, ...(labelPosition !== undefined && { labelPosition }), features, columns };
}

function gatherStatistics(columns: Column[], chunks: Iterable<Chunk>): RowStatistics {
  const labels = new Set<number>();
  const moments = new Map<number, Moments>();
  const counts = columns.map(({ categories }) => categories?.map(() => 0));
  const stored = columns.map(() => 0);
  let [rows, numbers] = [0, 0];
  for (const chunk of chunks) {
    rows += chunk.labels.length;
    for (const label of chunk.labels) labels.add(label);
    for (let cell = chunk.starts[0]; cell < chunk.starts[chunk.labels.length]; cell++) {
      const index = chunk.indices[cell];
      const value = chunk.values[cell];
      const categories = index < counts.length ? counts[index] : undefined;
      if (categories) {
        stored[index]++;
        if (value < categories.length) categories[value]++;
        continue;
      }
      let feature = moments.get(index);
      if (!feature) moments.set(index, (feature = new Moments()));
      feature.add(value);
      numbers++;
    }
  }
  // What is not stored is 0, which in a category column is its first category.
  for (const feature of moments.values()) feature.add(0, rows - feature.count - feature.missing);
  counts.forEach((categories, index) => {
    if (categories?.length) categories[0] += rows - stored[index];
  });
  return {
    rows,
    labels,
    moments,
    counts,
    keepZeros: moments.size > WIDE && numbers < SPARSE * rows * moments.size,
  };
}

function fitColumn(
  column: Column,
  position: number,
  statistics: RowStatistics,
  scale: Encoding['scale'],
): EncodedColumn {
  const { name, type, categories = [] } = column;
  if (type === 'ignored') return { name, type };
  if (type === 'category') {
    const counts = statistics.counts[position] ?? [];
    const present = categories.filter((_, at) => counts[at] > 0);
    const commonest =
      categories[counts.reduce((best, count, at) => (count > counts[best] ? at : best), 0)] ?? '';
    return { name, type, categories: sortNames(present), commonest };
  }
  const moments = statistics.moments.get(position) ?? new Moments();
  // With no value to compare it with, a value in later data could only be noise.
  if (moments.count === 0 && moments.missing > 0) return { name, type: 'ignored' };
  const affine = fitAffine(moments, scale, statistics.keepZeros, `column ${quote(name)}`);
  return { name, type, ...notationSchema.parse(column), ...affine, fill: moments.mean };
}

function fitScaling({ moments, keepZeros }: RowStatistics, scale: Encoding['scale']): Scaling {
  const scaling: Scaling = { indices: [], offsets: [], factors: [] };
  for (const [index, feature] of [...moments].sort(([a], [b]) => a - b)) {
    const { offset, factor } = fitAffine(feature, scale, keepZeros, `feature ${index}`);
    if (offset === 0 && factor === 1) continue;
    scaling.indices.push(index);
    scaling.offsets.push(offset);
    scaling.factors.push(factor);
  }
  return scaling;
}

function fitAffine(
  { count, mean, squares, low, high }: Moments,
  scale: Encoding['scale'],
  keepZeros: boolean,
  subject: string,
) {
  if (scale === 'none' || count === 0) return { offset: 0, factor: 1 };
  const range = keepZeros ? Math.max(-low, high) : high - low;
  const spread = scale === 'standard' ? Math.sqrt(squares / count) : range;
  if (!Number.isFinite(spread) || !Number.isFinite(mean)) {
    throw new InputError(`The values of ${subject} are too large to scale. Divide them by a constant first.`);
  }
  const isConstant = low === high || !Number.isFinite(1 / spread);
  return { offset: keepZeros ? 0 : scale === 'standard' ? mean : low, factor: isConstant ? 1 : 1 / spread };
}

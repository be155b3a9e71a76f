// The graph's inputs.
import { formatCount } from '../../../core/format.ts';
import { type Encoding, featureMap } from '../../../data/encoding.ts';
import { markedNumber } from '../../../data/table/missing.ts';
import { featureMapCsv } from '../exportable.ts';
import { type FeatureSource, type Lowering, sourcesOf } from '../lowering.ts';
import { NO_COLUMN } from '../padding.ts';
import type { Graph, Tensor } from './graph.ts';
import { scatterSum } from './matrix.ts';
import { featuresFrom } from './steps.ts';

/** LIBSVM data with higher indices is given to the graph as indices and values. */
const HIGHEST_DENSE_INDEX = 4096;

export interface Input {
  /** A column for each of them. */
  features(sources: FeatureSource[]): Tensor;
  /** The cells of LIBSVM data that feed none of the lowering's features. The others are 0 here. */
  rest?(): Tensor;
  featureMap?: string;
  /** What to give the graph, in words and in Python. */
  note: string;
  example: string;
}

export type AddInput = (graph: Graph, lowering: Lowering, encoding: Encoding) => Input;

const zeros = (count: number) => `{"features": numpy.zeros((1, ${count}))}`;

/** With NaN for the numbers that the user named as markers of a missing value, in the columns that hold numbers. */
export function withoutMarkers(
  graph: Graph,
  cells: Tensor,
  { conventions }: Encoding,
  holdsNumbers: boolean[],
): Tensor {
  const markers = conventions?.missing?.map(markedNumber).filter(Number.isFinite) ?? [];
  return markers.reduce((own, marker) => {
    const marks = graph.doubles(holdsNumbers.map((holds) => (holds ? marker : NaN)));
    return graph.apply('Where', [graph.apply('Equal', [own, marks]), NaN, own]);
  }, cells);
}

const tableInput: AddInput = (graph, { columns, head }, encoding) => {
  const features = featureMap(encoding).filter(({ aspect }) => !aspect);
  const raw = graph.input('features', 'double', ['rows', features.length]);
  const places = new Map(
    features.map(({ column, category }, at) => [JSON.stringify([column, category]), at]),
  );
  const placeOf = (source: FeatureSource) => {
    if (source.column === NO_COLUMN) return undefined;
    const { name, categories } = columns[source.column];
    return places.get(JSON.stringify([name, source.op === 'category' ? categories[source.position] : null]));
  };
  const numeric = new Set(columns.flatMap(({ name, takes }) => (takes === 'number' ? name : [])));
  const holdsNumbers = features.map(({ column }) => numeric.has(column));
  return {
    features: featuresFrom(graph, withoutMarkers(graph, raw, encoding, holdsNumbers), placeOf),
    featureMap: featureMapCsv(
      features.map((feature, index) => ({ ...feature, index })),
      head.op === 'classes' ? head.names.map((name, index) => ({ name, index })) : [],
    ),
    note: `The input "features" has ${formatCount(features.length)} float64 columns, which the feature map beside the model lists. Give them unscaled, with NaN where a value is missing. The graph cannot read text: give 1 or 0 for a category, and days since 1970 for a date.`,
    example: zeros(features.length),
  };
};

function denseInput(graph: Graph, { features }: Lowering, first: number, count: number): Input {
  const raw = graph.input('features', 'double', ['rows', count]);
  const isRest = new Float64Array(count).fill(1);
  for (const { column } of features) isRest[column] = 0;
  return {
    features: featuresFrom(graph, raw, ({ column }) => (column === NO_COLUMN ? undefined : column)),
    ...(isRest.includes(1) && { rest: () => graph.apply('Mul', [raw, graph.doubles(isRest)]) }),
    note: `The input "features" has a float64 column for each of the features ${first} to ${first + count - 1}, unscaled.`,
    example: zeros(count),
  };
}

function sparseInput(graph: Graph, lowering: Lowering, first: number): Input {
  const given = graph.input('indices', 'int64', ['rows', 'entries']);
  const values = graph.input('values', 'double', ['rows', 'entries']);
  const used = [...new Set(sourcesOf(lowering).map(({ column }) => column))];
  const lookup = {
    keys_int64s: used.map((column) => column + first),
    values_int64s: [...used.keys()],
    default_int64: -1,
  };
  const columns = graph.apply('LabelEncoder', [given], lookup, 'ai.onnx.ml');
  const rest = graph.apply('Mul', [
    values,
    graph.indicator(graph.apply('Less', [columns, graph.integers([0])])),
  ]);
  // A feature that is not listed adds 0 to column -1, which is the last.
  const raw = scatterSum(graph, columns, graph.apply('Sub', [values, rest]), used.length);
  const places = new Map(used.map((column, at) => [column, at]));
  return {
    features: featuresFrom(graph, raw, ({ column }) => places.get(column)),
    rest: () => rest,
    note: `The data is wide, so a row is given as its int64 "indices" and its unscaled float64 "values". Pad short rows with the value 0.`,
    example: '{"indices": [[3, 17]], "values": [[0.5, 1.0]]}',
  };
}

export const addInput: AddInput = (graph, lowering, encoding) => {
  if (!lowering.sparse) return tableInput(graph, lowering, encoding);
  const { first, count } = lowering.sparse;
  return first + count - 1 > HIGHEST_DENSE_INDEX
    ? sparseInput(graph, lowering, first)
    : denseInput(graph, lowering, first, count);
};

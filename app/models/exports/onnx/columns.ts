// Inputs that are a table's own columns, each under its name.
import { InputError } from '../../../core/errors.ts';
import { counted, quote, quoteSome } from '../../../data/wording.ts';
import { cellReading, spellingsOf } from '../cells.ts';
import type { FeatureSource } from '../lowering.ts';
import { quoted } from '../text.ts';
import { type Graph, NUMBER_OUTPUT_NAMES, OUTPUT_NAMES, type Tensor } from './graph.ts';
import { type AddInput, withoutMarkers } from './input.ts';
import { featuresFrom } from './steps.ts';

/** The graph cannot trim or fold text, so it is told each spelling with the spaces that are usual around a cell. */
function oneHot(graph: Graph, text: Tensor, spellings: Map<string, number>, categories: string[]): Tensor {
  const longest = categories.reduce((most, { length }) => Math.max(most, length), 0);
  const spaced = [...spellings].flatMap(([own, position]) =>
    [`${own} `, `${own}  `, ` ${own}`, ` ${own} `, own.padEnd(longest)].map(
      (other) => [other, position] as const,
    ),
  );
  const positions = new Map([...spaced, ...spellings]);
  const lookup = {
    keys_strings: [...positions.keys()],
    values_int64s: [...positions.values()],
    default_int64: -1,
  };
  const position = graph.apply('LabelEncoder', [text], lookup, 'ai.onnx.ml');
  return graph.indicator(graph.apply('Equal', [position, graph.integers([...categories.keys()])]));
}

export const addColumns: AddInput = (graph, { sparse, head }, encoding) => {
  if (sparse) {
    throw new InputError(
      'This model was trained on LIBSVM data, which has no named columns. Export it as plain ONNX.',
      'format',
    );
  }
  const { columns, conventions } = cellReading(encoding);
  const used = columns.filter((column) => column.kind !== 'category' || column.categories.length > 0);
  const outputs = head.op === 'number' ? NUMBER_OUTPUT_NAMES : OUTPUT_NAMES;
  const taken = new Set([...outputs, ...used.map(({ name }) => name)]);
  const renamings: string[] = [];
  const inputs = used.map(({ name: own, kind }) => {
    let name = own;
    if (outputs.includes(name)) {
      while (taken.has(name)) name += '_';
      renamings.push(`The column ${quote(own)} has an output’s name, so its input is ${quote(name)}.`);
    }
    return graph.input(name, kind === 'category' ? 'string' : 'double', ['rows']);
  });
  const [starts, holdsNumbers] = [new Map<number, number>(), [] as boolean[]];
  const parts = used.map((own, at) => {
    const cell = graph.apply('Unsqueeze', [inputs[at], graph.integers([1])]);
    starts.set(own.column, holdsNumbers.length);
    holdsNumbers.push(
      ...(own.kind === 'category' ? own.categories.map(() => false) : [own.kind === 'number']),
    );
    return own.kind === 'category'
      ? oneHot(graph, cell, spellingsOf(own, conventions), own.categories)
      : cell;
  });
  const cells = withoutMarkers(graph, graph.apply('Concat', parts, { axis: 1 }), encoding, holdsNumbers);
  const placeOf = (source: FeatureSource) => {
    const start = starts.get(source.column);
    return start !== undefined && source.op === 'category' ? start + source.position : start;
  };
  const dates = used.flatMap(({ name, kind }) => (kind === 'date' ? name : []));
  const example = used.map(
    ({ kind, typical }, at) =>
      `  ${quoted(inputs[at])}: [${kind === 'category' ? quoted(typical) : 'numpy.nan'}],\n`,
  );
  return {
    features: featuresFrom(graph, cells, placeOf),
    note: [
      `The graph has ${counted(used.length, 'input')}, each a column under its own name, with one value a row.`,
      'Give a category as a string, and a number as an unscaled float64 with NaN where it is missing. An unknown category counts as missing.',
      ...(dates.length > 0 ? [`Give ${quoteSome(dates)} as days since 1970.`] : []),
      ...renamings,
    ].join(' '),
    example: `{\n${example.join('')}}`,
  };
};

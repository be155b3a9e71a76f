// A model as one file of JavaScript or Python, which needs only the language's own library.
import type { Predictor } from '../predictor.ts';
import { gridOf } from './c/tables.ts';
import { type CellReading, cellReading, FLAG_WORDS } from './cells.ts';
import type { ExportedModel } from './exportable.ts';
import { describeNegatives } from './histograms.ts';
import { type FeatureSource, lower, type Lowering, type Matrix } from './lowering.ts';
import type { IsSparse, Language } from './script/language.ts';
import { checkLength, denseRows, describeAnswer, isSparse, openingOf, quoted, settingsOf } from './text.ts';

/** Keys are ours, and the user's names only ever values. */
function literal(value: unknown, words: Language['words']): string {
  const own = (item: unknown) => literal(item, words);
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'number') return String(value);
  if (typeof value === 'boolean') return words[`${value}`];
  if (Array.isArray(value)) return `[${value.map(own).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return words.null;
  return `{${Object.entries(value)
    .map(([key, item]) => `"${key}": ${own(item)}`)
    .join(', ')}}`;
}

const listed = (items: string[]) => `[\n${items.map((item) => `  ${item},\n`).join('')}]`;

function matrixText(matrix: Matrix, language: Language): string {
  if (isSparse(matrix)) {
    const entries = matrix.rows.map(({ indices, values }) =>
      Array.from(indices, (column, at) => `${column}: ${values[at]}`),
    );
    return listed(entries.map((row) => `{${row.join(', ')}}`));
  }
  // A rounded model's numbers are few steps from 0, and far shorter as such.
  const rows = denseRows(matrix);
  const step = gridOf(rows.flat())?.step ?? 1;
  const text = listed(
    rows.map((row) => `[${row.map((value) => (step === 1 ? value : Math.round(value / step))).join(', ')}]`),
  );
  return step === 1 ? text : language.times(step, text);
}

const featureOf = (source: FeatureSource) => [source.column, ...settingsOf(source)];

function constantsOf(lowering: Lowering, { columns, missing }: CellReading, language: Language): string[] {
  const { features, steps, basis, weights, biases, head, sparse } = lowering;
  const text = (value: unknown) => literal(value, language.words);
  const list = (items: unknown[]) => listed(items.map(text));
  const matrix = (own: Matrix) => matrixText(own, language);
  const constants: string[] = [];
  const add = (name: string, about: string, value: string) =>
    constants.push(`${language.comment} ${about}\n${language.constant(name, value)}`);

  if (!sparse) {
    add('COLUMNS', 'The columns that are used, and how training wrote them.', list(columns));
    add('MISSING', 'What stands for a missing value.', text(missing));
  }
  if (columns.some((column) => column.kind === 'number' && column.flag))
    add('FLAGS', 'Words for 1 and 0.', text(FLAG_WORDS));
  add(
    'FEATURES',
    'Each is a column, what it takes from the cell, and the settings of that.',
    list(features.map(featureOf)),
  );
  for (const step of steps) {
    if (step.op === 'curves') add('CURVES', 'The points of each feature’s curve.', list(step.curves));
    if (step.op === 'mix') add('MIX', 'The direction of each feature.', matrix(step.matrix));
    if (step.op !== 'scale') continue;
    add('OFFSETS', 'What is taken from each feature.', text(step.offsets));
    add('FACTORS', 'What it is then multiplied by.', text(step.factors));
  }
  if (basis.op === 'kernel') add('VECTORS', 'What a row is compared with.', matrix(basis.vectors));
  add(
    'WEIGHTS',
    `What each ${basis.op === 'kernel' ? 'vector' : 'wave'} adds to each output.`,
    matrix(weights),
  );
  if (lowering.linear) add('LINEAR', 'What each feature adds to each output.', matrix(lowering.linear));
  add('BIASES', 'Where each output starts.', text(biases));
  if (head.op === 'classes') add('CLASSES', 'In the order of the scores.', text(head.names));
  else {
    if (head.curve) add('LABEL_CURVE', 'From the output to the label’s unit.', text(head.curve));
    const trends = head.trends.map(({ source, curve }) => [featureOf(source), curve]);
    if (trends.length) add('TRENDS', 'What a feature adds beyond its training range.', list(trends));
    add('HALF_WIDTH', 'From the number to half the width of its interval.', text(head.half));
  }
  return constants;
}

function exampleRow({ columns }: CellReading, { sparse }: Lowering): string {
  if (sparse) return `{${sparse.first}: 0.5}`;
  const cells = columns.map(({ name, kind, typical }) => {
    const isPlain = kind === 'number' && typical === String(Number(typical));
    return `${quoted(name)}: ${isPlain ? typical : quoted(kind === 'text' ? 'Any text' : typical)}`;
  });
  const oneLine = `{${cells.join(', ')}}`;
  return oneLine.length < 60 ? oneLine : `{\n${cells.map((cell) => `  ${cell},\n`).join('')}}`;
}

/** `file` is the export's own name. */
export function toScript(model: Predictor, file: string, language: Language): ExportedModel {
  const lowering = lower(model);
  checkLength(lowering);
  const { head, steps, basis, weights, sparse } = lowering;
  const reading = cellReading(model.encoding, lowering);
  const answers =
    head.op === 'number' ? ['value', 'interval'] : ['label', head.calibration ? 'probabilities' : 'scores'];
  const usage = language.call(file, exampleRow(reading, lowering), answers);
  const notes = [
    sparse
      ? 'Give the features unscaled, by their numbers or as a list from feature 1.'
      : `Give each cell as a value or as text, written as in training, and ${language.words.null} if it is missing. A cell that is not clear raises an error.`,
    ...describeNegatives(lowering, 'the call raises an error'),
    ...describeAnswer(lowering),
  ];
  const sparseness: IsSparse = {
    MIX: steps.some((step) => step.op === 'mix' && isSparse(step.matrix)),
    VECTORS: basis.op === 'kernel' && isSparse(basis.vectors),
    WEIGHTS: isSparse(weights),
    LINEAR: lowering.linear !== null && isSparse(lowering.linear),
  };
  const source = [
    openingOf(language.comment, `in ${language.title}`, usage, notes) + language.imports,
    ...language.predictor(lowering, sparseness),
    ...language.reader(reading, lowering),
    ...constantsOf(lowering, reading, language),
  ];
  return { bytes: new TextEncoder().encode(`${source.filter(Boolean).join('\n\n')}\n`), usage, notes };
}

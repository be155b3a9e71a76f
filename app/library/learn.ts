// Teaching a model one row, or one sequence, at a time. A call that throws has changed nothing.
import { InputError } from '../core/errors.ts';
import { finishSteps } from '../core/steps.ts';
import { isNumeric } from '../core/target.ts';
import { isText } from '../data/columns/text.ts';
import type { Features } from '../data/encoding/feature-reader.ts';
import { withWordsOf } from '../data/encoding/grow.ts';
import { MAX_SEQUENCE_ROWS } from '../data/limits.ts';
import { LARGEST_LABEL } from '../data/measurements.ts';
import { counted, quote, quoteSome } from '../data/wording.ts';
import { checkFeatures } from '../engine/kernel.ts';
import type { LiveModel, LiveRun } from './live-model.ts';

/** The origin of such examples. */
const PROGRAM = 'a program';

export type Label = string | number;

function labelOf({ encoding, readers }: LiveModel, label: Label): number {
  if (isNumeric(encoding)) {
    if (typeof label === 'number' && Math.abs(label) <= LARGEST_LABEL) return label;
    throw new InputError(
      `The label must be a finite number up to ${LARGEST_LABEL}, not ${typeof label === 'string' ? `the text ${quote(label)}` : label}.`,
    );
  }
  const { position } = readers.findClass(String(label));
  if (position >= 0) return position;
  throw new InputError(
    `The model has no class ${quote(String(label))}. Its classes are ${quoteSome(encoding.classes)}; addClass adds one.`,
  );
}

/** A model that a program saves and loads again goes on with the same stretch. */
function beginStretch({ origins, examples }: LiveRun, version: string): void {
  if (origins.data === PROGRAM) return;
  const last = origins.after(examples).at(-1);
  origins.begin(PROGRAM, version, examples - (last?.data === PROGRAM ? last.examples : 0));
}

/** The new words of rows that are about to be learned join the model. */
function learnWords(live: LiveModel, rows: readonly Features[]): void {
  if (!live.encoding.columns.some(isText)) return;
  const values = rows.map((features) => live.valuesOf(features).slice());
  const grown = withWordsOf(live.encoding, values);
  if (grown.features > live.encoding.features) live.adopt(grown);
  else live.anyRun().encoding = grown;
}

export function checkSequence(rows: readonly Features[]): void {
  if (!Array.isArray(rows as unknown)) throw new InputError('Give a sequence as an array of rows.');
  if (rows.length > MAX_SEQUENCE_ROWS)
    throw new InputError(
      `A sequence can have up to ${counted(MAX_SEQUENCE_ROWS, 'row')}, and this one has ${counted(rows.length, 'row')}.`,
    );
}

export function learnRow(live: LiveModel, features: Features, given: Label, version: string): void {
  const [label, run] = [labelOf(live, given), live.run()];
  run.expectNoSize();
  learnWords(live, [features]);
  const x = { ...live.readers.read(features, run.examples + 1), label };
  checkFeatures(live.kernel, x);
  beginStretch(run, version);
  finishSteps(run.learn([x]));
  live.noteLearned(features);
}

export function learnSequence(
  live: LiveModel,
  rows: readonly Features[],
  given: readonly Label[],
  version: string,
): void {
  const run = live.sequenceRun();
  if (!rows.length || rows.length !== given.length)
    throw new InputError(
      `A sequence needs a row or more, and a label for each. This one has ${counted(rows.length, 'row')} and ${counted(given.length, 'label')}.`,
    );
  const labels = given.map((label) => labelOf(live, label));
  checkSequence(rows);
  learnWords(live, rows);
  const sequence = rows.map((row, t) => ({
    ...live.readers.read(row, run.examples + 1 + t),
    label: labels[t],
  }));
  live.summarise();
  beginStretch(run, version);
  run.learn(sequence);
  for (const features of rows) live.noteLearned(features);
}

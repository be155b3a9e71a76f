import { InputError } from '../core/errors.ts';
import { message, type Message } from '../core/message.ts';
import type { Conventions } from './conventions.ts';
import type { DataDescription, ReadOptions, TrainingColumns } from './dataset.ts';
import { PHRASES } from './table/typing.ts';
import { quote, typeSetting } from './wording.ts';

export interface DataSource {
  /** What messages call it. */
  name: string;
  /** Read once. It may never end. */
  bytes: AsyncIterable<Uint8Array>;
}

/** What the stages of reading find out about a file, for its description. */
export interface Notes {
  warnings: Message[];
  conventions: Conventions;
}

/** Starts from the user's options, else from those of the training data. */
export function notesFor(options: ReadOptions = {}, like?: TrainingColumns): Notes {
  const { encoding, exactNames, missing } = options;
  const markers = missing?.split(',').flatMap((marker) => marker.trim() || []);
  const given = Object.entries({ encoding, exactNames, missing: markers, quote: options.quote }).filter(
    ([, value]) => value !== undefined,
  );
  // The training data's encoding applies only to text that is not Unicode, which `decodeText` finds out.
  const conventions: Conventions = { ...like?.conventions, ...Object.fromEntries(given) };
  if (encoding === undefined) delete conventions.encoding;
  return { warnings: [], conventions };
}

/** Puts the file's name before a message about its content. */
export function withFileName(error: unknown, { name }: DataSource): unknown {
  if (!(error instanceof InputError)) return error;
  return new InputError(message`${name}: ${error.parts ?? error.message}`, error.field);
}

/** Columns and indices do not translate into each other. */
export function checkSameKind(format: string, trainingColumns: number | undefined): void {
  if (trainingColumns === undefined || (format === 'libsvm') === (trainingColumns === 0)) return;
  const [given, trained] = format === 'libsvm' ? ['LIBSVM text', 'a table'] : ['a table', 'LIBSVM text'];
  throw new InputError(
    `the data is ${given}, but the training data was ${trained}. Both must be of one kind.`,
  );
}

/** Such data can be inspected, but is of no use in a workspace. */
export function checkFeatures({ format, features, usesIndexZero, columns }: DataDescription): void {
  if (features > 0 || usesIndexZero) return;
  if (format === 'libsvm') throw new InputError('The file has no feature to learn from.');
  const { name, reason = 'by choice' } = columns.find((column) => column.reason === PHRASES) ?? columns[0];
  throw new InputError(
    message`No column is left to learn from: ${quote(name)} is ignored (${reason})${columns.length > 1 ? ', and so are the others' : ''}. To use it, give it ${typeSetting(name, reason === PHRASES ? 'text' : 'category')}.`,
    'types',
  );
}

/** A model of sequences needs data that was read as sequences. */
export function expectSequences(trained: { sequence?: string }, { sequence }: DataDescription): void {
  if (!trained.sequence || sequence) return;
  throw new InputError(
    message`The model labels the sequences of ${quote(trained.sequence)}, and this data was read without any. Read it again with ${{ setting: 'sequence', value: trained.sequence }}.`,
    'datasetId',
  );
}

// Whether some data has the label of a model, and which of its classes are new.
import { InputError } from '../../core/errors.ts';
import { advice, message } from '../../core/message.ts';
import { isNumeric, TARGET_NAMES, targetIn } from '../../core/target.ts';
import type { DataDescription } from '../dataset.ts';
import { classKey, columnFinder, nameFinder, sortNames } from '../names.ts';
import { checkSameKind } from '../source.ts';
import { truthFinder, truthOf } from '../truth.ts';
import { quote, quoteSome } from '../wording.ts';
import type { Encoding } from './schema.ts';

/**
 * Finds a label among a model's classes, or gives -1. `loosely` says that a final full stop had to be overlooked, and
 * `isRespelled` that it is another word for yes or no.
 */
export function classFinder({ classes, conventions }: Encoding) {
  const withoutStop = (name: string) => name.replace(/\.$/, '');
  const find = nameFinder(classes, classKey, conventions?.exactNames);
  const findLoosely = nameFinder(classes.map(withoutStop), classKey, conventions?.exactNames);
  const findTruth = truthFinder(conventions?.exactNames ? [] : classes);
  return (name: string) => {
    const position = find(name) < 0 ? findLoosely(withoutStop(name)) : find(name);
    const isRespelled = position < 0 && findTruth(name) >= 0;
    return {
      position: isRespelled ? findTruth(name) : position,
      loosely: position !== find(name),
      isRespelled,
    };
  };
}

/** Refuses a table for a model of LIBSVM data, classes for a model of a number, and the reverse. */
export function checkSameTask(encoding: Encoding, description: DataDescription): void {
  checkSameKind(description.format, encoding.columns.length);
  const [own, other] = [targetIn(encoding), targetIn(description)];
  if (own === other) return;
  throw new InputError(
    message`The model predicts ${TARGET_NAMES[own]}, but this data’s label was read as ${TARGET_NAMES[other]}. ${advice`Read it again with ${{ setting: 'target', value: own }}.`}`,
    'datasetId',
  );
}

/** The encoding with the data's unknown classes after its own, whose positions stay as they are. */
export function withNewClasses(encoding: Encoding, description: DataDescription): Encoding {
  const find = classFinder(encoding);
  const unknown = description.classes.map(({ name }) => name).filter((name) => find(name).position < 0);
  return unknown.length === 0
    ? encoding
    : { ...encoding, classes: [...encoding.classes, ...sortNames(unknown)] };
}

/** The label column may have another name than in training, but it must not be another column. */
export function checkLabel(
  encoding: Encoding,
  { label, hasHeader, columns, classes }: DataDescription,
): void {
  const own = encoding.label;
  if (own === null || label === null || !encoding.hasHeader || !hasHeader) return;
  const position = columnFinder([label, ...columns.map(({ name }) => name)])(own);
  const find = classFinder(encoding);
  if (
    position === 0 ||
    (position < 0 && (isNumeric(encoding) || classes.some(({ name }) => find(name).position >= 0)))
  )
    return;
  throw new InputError(
    position > 0
      ? message`The model predicts ${quote(own)}, but this data was read with ${quote(label)} as its label. Read it again with ${{ setting: 'label', value: own }}.`
      : `The model predicts ${quote(own)}. This data has no such column, and its label ${quote(label)} holds none of the model’s classes.`,
    'datasetId',
  );
}

const isNumber = (name: string) => Number.isFinite(Number(name));
const verdictOf = (name: string) => (Number(name) === -1 ? false : truthOf(name));

/** As "B" is to "bad", or, of two classes, 0 to −1. */
function resembles(name: string, known: string, classes: number): boolean {
  if (classes === 2 && verdictOf(name) !== undefined && verdictOf(name) === verdictOf(known)) return true;
  const [shorter, longer] = [name, known]
    .map((text) => text.toLowerCase())
    .sort((a, b) => a.length - b.length);
  return classes === 2 && !isNumber(shorter) && /^\p{L}+$/u.test(longer) && longer.startsWith(shorter);
}

/** Refuses labels that look like the model's own in another spelling. If they `areNew` by the user's word, they join it. */
export function admitClasses(encoding: Encoding, description: DataDescription, areNew = false): Encoding {
  const { classes } = encoding;
  const find = classFinder(encoding);
  const found = description.classes
    .filter(({ count }) => count > 0)
    .map(({ name }) => ({ name, ...find(name) }));
  const strangers = found
    .filter(({ position, isRespelled }) => position < 0 || isRespelled)
    .map(({ name }) => name);
  if (areNew)
    return strangers.length ? { ...encoding, classes: [...classes, ...sortNames(strangers)] } : encoding;
  const unknown = found.filter(({ position }) => position < 0).map(({ name }) => name);
  const absent = classes.filter((_, c) => !found.some(({ position }) => position === c));
  const isDoubtful =
    (unknown.length > 1 && absent.length === classes.length) ||
    (unknown.length > 0 && strangers.length > unknown.length) ||
    unknown.some((name) => absent.some((known) => resembles(name, known, classes.length)));
  if (!isDoubtful) return encoding;
  throw new InputError(
    message`The model’s classes are ${quoteSome(classes)}, and this data has ${quoteSome(sortNames(strangers))}. If that is another spelling, write the labels as the model has them. If they are new classes, go on with ${{ setting: 'newClasses' }}.`,
    'newClasses',
  );
}

// What the exports to other tools share.
import { isNumeric } from '../../core/target.ts';
import type { Feature } from '../../data/encoding.ts';
import { InputError } from '../../core/errors.ts';
import { csvText } from '../../data/csv-writer.ts';
import { classCount, ruleOf } from '../../core/hypothesis.ts';
import type { Predictor } from '../predictor.ts';

export interface ExportedModel {
  bytes: Uint8Array;
  /** CSV to be written beside the file, where the file cannot say all that its user must know. */
  featureMap?: string;
  /** C's, to be written under the file's name with the extension .h. */
  header?: string;
  /** A call of it, in its own language. */
  usage: string;
  notes: string[];
}

const MAX_BYTES = 2 ** 30;

export function checkSize(bytes: number): void {
  if (bytes <= MAX_BYTES) return;
  throw new InputError(
    'The exported model would pass 1 GiB. Train one with a smaller budget or fewer classes.',
  );
}

/** A name for each class that the rule can predict. */
export function classNames({ encoding, hypothesis }: Predictor): string[] {
  const length = isNumeric(encoding) ? 0 : classCount(ruleOf(hypothesis));
  return Array.from({ length }, (_, c) => encoding.classes.at(c) ?? `class ${c + 1}`);
}

/** The features, then the classes, each under the number that the exported file knows it by. */
export function featureMapCsv(features: Feature[], classes: { index: number; name: string }[]): string {
  return csvText([
    ['kind', 'index', 'name', 'column', 'category', 'offset', 'factor', 'fill', 'aspect', 'curve'],
    ...features.map(({ index, name, column, category, offset, factor, fill, aspect, curve }) => {
      const points = curve?.values.map((value, at) => `(${value} ${curve.scores[at]})`).join(' ');
      const cells = [index, name, column, category, offset, factor, fill, aspect, points];
      return ['feature', ...cells.map((cell) => cell ?? '')];
    }),
    ...classes.map(({ index, name }) => ['class', index, name, '', '', '', '', '', '', '']),
  ]);
}

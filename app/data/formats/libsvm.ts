import { InputError } from '../../core/errors.ts';
import type { Target } from '../../core/target.ts';
import { ClassList } from '../classes.ts';
import { tally } from '../counting.ts';
import type { DataDescription, Purpose } from '../dataset.ts';
import { MAX_INDEX } from '../limits.ts';
import { areMeasured, MeasuredLabels, settledTarget, wholeNumberNotes } from '../measurements.ts';
import { classKey } from '../names.ts';
import { RowReader } from '../row-reader.ts';
import { type Notes, notesFor } from '../source.ts';
import { DecimalScanner, parseDecimal } from '../text/decimal.ts';
import type { TextBlock } from '../text/lines.ts';
import { peek } from '../text/streams.ts';
import { quote } from '../wording.ts';

const LF = 10;
const SPACE = 32;
const HASH = 35;
const ZERO = 48;
const COLON = 58;
const NO_BREAK_SPACE = 0xa0;
const MISSING_LABEL = /^(\?|na|nan)$/i;

/** Whether lines are mostly `label index:value …`. A few broken ones do not make the file a table. */
export function looksLikeLibsvm(lines: string[], expected: boolean): boolean {
  const rows = lines
    .map((line) =>
      line
        .slice(0, 2000)
        .split('#')[0]
        .replace(/(?<=\d): +(?=[\d.+-])/g, ':')
        .trim()
        .split(/\s+/, 6),
    )
    .filter(([first]) => first);
  const isPair = (token: string) => /^(qid|-?\d+):[^:,;]*$/.test(token);
  const telling = rows.filter((tokens) => tokens.length > 1 || Number.isNaN(parseDecimal(tokens[0])));
  const matching = telling.filter(([first, ...rest]) => {
    if (rest.length === 0) return isPair(first);
    // The time after a date, as in 2024-03-01 10:30, is no pair.
    return (
      !/\d([-/.])\d+\1\d+$/.test(first) && isPair(rest[0]) && rest.filter(isPair).length > rest.length / 2
    );
  });
  return telling.length === 0 ? expected : matching.length >= telling.length / 2;
}

/** The labels in this much of the text show whether they are classes. */
const HEAD_CHARACTERS = 2 ** 20;

/** Looks at the head of the text, and gives a reader for all of it. */
export async function openLibsvm(
  blocks: AsyncIterable<TextBlock>,
  asked: Target | undefined,
  purpose: Purpose,
  notes: Notes,
) {
  const settled = settledTarget(asked, purpose.like);
  let size = 0;
  // A pause ends the head, so that a slow pipe is not kept waiting.
  const start = await peek(blocks, ({ text }) => !text || (size += text.length) >= HEAD_CHARACTERS);
  const starts = settled
    ? []
    : start.head.flatMap(({ text }) => text.match(/^[ \t]*[-+.\d][^\s:#]*(?=\s)/gm) ?? []);
  const labels = Array.from(tally(starts), ([name, count]) => ({ name: name.trim(), count }));
  const isMeasured = areMeasured(labels, parseDecimal, start.ended);
  if (isMeasured) notes.warnings.push(...wholeNumberNotes(labels, parseDecimal, 'the label'));
  return { ...start, reader: new LibsvmReader(purpose, notes, isMeasured ? 'number' : settled) };
}

/** Reads LIBSVM and SVMlight text. Indices stay exactly as they are written. */
export class LibsvmReader extends RowReader<TextBlock> {
  readonly header = ['label', 'features'];
  readonly classes: ClassList;
  protected readonly measured: MeasuredLabels | undefined;
  private readonly indices: number[] = [];
  private readonly values: number[] = [];
  private readonly scanner = new DecimalScanner();
  private highestIndex = 0;
  private usesIndexZero = false;
  private numericLabels: boolean | undefined;

  constructor(purpose: Purpose, notes = notesFor(), target?: Target) {
    super(purpose, notes);
    this.measured = target === 'number' ? new MeasuredLabels() : undefined;
    this.classes = new ClassList({
      subject: 'the label',
      advice: 'Each line must start with its class',
      keyOf: notes.conventions.exactNames ? (name) => name : classKey,
      trusted: target !== undefined || purpose.labels === 'optional',
      guessed: false,
      numberOf: parseDecimal,
    });
  }

  describe(): DataDescription {
    return {
      format: 'libsvm',
      rows: this.rows,
      label: null,
      ...this.measured?.describe(),
      classes: this.classes.values(),
      columns: [],
      features: this.highestIndex,
      ...(this.usesIndexZero && { usesIndexZero: true }),
      hasHeader: false,
      conventions: { ...this.notes.conventions },
      warnings: [...this.notes.warnings, ...this.labelWarnings()],
    };
  }

  read({ text, line }: TextBlock): { paused: boolean } {
    for (let at = 0; at < text.length; line++) at = this.readLine(text, at, line);
    return { paused: text === '' };
  }

  /** Reads the line that starts at `from`, and returns where the next one starts. */
  private readLine(text: string, from: number, line: number): number {
    const { indices, values, scanner } = this;
    let label = '';
    let pairs = 0;
    let ascending = true;
    let rest = from;
    let at = from;
    let code = text.charCodeAt(at);
    for (;;) {
      while (code !== LF && (code <= SPACE || code === NO_BREAK_SPACE)) code = text.charCodeAt(++at);
      if (code === LF || code === HASH) break;
      const start = at;
      let index = 0;
      for (; code >= ZERO && code <= ZERO + 9; code = text.charCodeAt(++at))
        index = 10 * index + (code - ZERO);
      const colon = code === COLON && at > start ? at : -1;
      let value = NaN;
      if (colon >= 0) {
        while (text.charCodeAt(++at) === SPACE);
        value = scanner.scan(text, at);
        code = text.charCodeAt((at = scanner.end));
      }
      if (Number.isNaN(value) || index > MAX_INDEX || !endsToken(code)) {
        while (!endsToken(code)) code = text.charCodeAt(++at);
        const token = text.slice(start, at);
        if (pairs === 0 && label === '' && !token.includes(':')) {
          label = token;
          rest = at;
        } else if (!token.startsWith('qid:'))
          throw badPair(token, colon < 0 ? NaN : index, line, start - from + 1);
        continue;
      }
      if (pairs > 0 && index <= indices[pairs - 1]) ascending = false;
      indices[pairs] = index;
      values[pairs++] = value;
    }
    if (label !== '' || pairs > 0) {
      if (!ascending) this.sortPairs(pairs, line);
      this.addRow(
        label,
        pairs,
        line,
        this.purpose.keepCells ? [label, text.slice(rest, at).trim()] : undefined,
      );
    }
    return (code === LF ? at : text.indexOf('\n', at)) + 1;
  }

  private sortPairs(pairs: number, line: number): void {
    const sorted = Array.from({ length: pairs }, (_, at) => [this.indices[at], this.values[at]]);
    sorted.sort(([a], [b]) => a - b);
    for (const [at, [index, value]] of sorted.entries()) {
      if (at > 0 && index === this.indices[at - 1]) {
        throw new InputError(`line ${line} has index ${index} twice. Keep one of its values.`);
      }
      this.indices[at] = index;
      this.values[at] = value;
    }
  }

  private addRow(labelText: string, pairs: number, line: number, cells: string[] | undefined): void {
    const label = this.measured
      ? this.numberOf(labelText, line)
      : (this.classes.recount(labelText) ?? this.newLabel(labelText, line));
    if (this.leavesOut(label, labelText, line)) return;
    for (let at = 0; at < pairs; at++) this.builder.add(this.indices[at], this.values[at]);
    if (pairs > 0) {
      this.highestIndex = Math.max(this.highestIndex, this.indices[pairs - 1]);
      this.usesIndexZero ||= this.indices[0] === 0;
    }
    this.endRow(label, line, cells);
  }

  private isMissing(text: string): boolean {
    return text === '' || (this.notes.conventions.missing?.includes(text) ?? MISSING_LABEL.test(text));
  }

  private numberOf(text: string, line: number): number {
    if (this.isMissing(text)) return NaN;
    const value = parseDecimal(text.replace('−', '-'));
    if (Number.isFinite(value)) return value;
    throw new InputError(
      `line ${line} starts with ${quote(text)}, but the label is read as a number. Put # before a line that is not data.`,
    );
  }

  private newLabel(text: string, line: number): number {
    const { exactNames } = this.notes.conventions;
    if (this.isMissing(text)) return NaN;
    if (/^[+-]?\d+(,[+-]?\d+)+$/.test(text)) {
      throw new InputError(
        `line ${line} has several labels, ${quote(text)}. Each row needs exactly one class.`,
      );
    }
    const value = parseDecimal(text.replace('−', '-'));
    const numeric = !Number.isNaN(value);
    this.numericLabels ??= numeric;
    if (numeric !== this.numericLabels) {
      const others = numeric ? `words such as ${quote(this.classes.values()[0].name)}` : 'numbers';
      throw new InputError(
        `line ${line} starts with ${quote(text)}, but the labels above it are ${others}. ` +
          'Put # before a line that is not data.',
      );
    }
    return this.classes.add(text, line, numeric && !exactNames ? String(value) : text);
  }
}

function endsToken(code: number): boolean {
  return code <= SPACE || code === HASH || code === NO_BREAK_SPACE;
}

function badPair(token: string, index: number, line: number, column: number): InputError {
  const fault = Number.isNaN(index)
    ? 'is not index:value with a whole index from 0 upward'
    : index > MAX_INDEX
      ? `has an index above the limit of ${MAX_INDEX}`
      : 'needs a finite number after the colon, written like 1.5 or 2e-3';
  return new InputError(`line ${line}, column ${column}: ${quote(token)} ${fault}.`);
}

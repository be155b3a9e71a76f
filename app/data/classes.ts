import { InputError } from '../core/errors.ts';
import { message, type Message, type Setting } from '../core/message.ts';
import { sum } from '../core/statistics.ts';
import type { NameCount } from './counting.ts';
import { MAX_CLASSES } from './limits.ts';
import { areMeasured, AS_CLASSES, AS_NUMBER, FEW_CLASSES } from './measurements.ts';
import { classKey, type Key } from './names.ts';
import { Vocabulary } from './vocabulary.ts';
import { counted, EXACT_NAMES, quote } from './wording.ts';

export interface LabelSource {
  /** How a message names the labels, and what it advises if they are not classes. */
  subject: string;
  advice: string | Message;
  /** The setting that accepts them all the same. */
  insist?: Setting;
  keyOf: Key;
  /** Whether they are known to be classes, from the user or from the training data. */
  trusted: boolean;
  /** Whether they were taken for the labels only because they come last. */
  guessed: boolean;
  numberOf: (name: string) => number;
}

/** Collects a file's classes, and tells when its labels are something else. */
export class ClassList extends Vocabulary {
  private readonly source: LabelSource;
  private sizeChecked = 0;

  constructor(source: LabelSource) {
    super(source.keyOf);
    this.source = source;
  }

  /** Programs write a whole number as 1.0 or 1.000e+00 when its column holds floats. The class is still 1. */
  override values(): NameCount[] {
    const isPadded = (name: string) => /^[+-]?\d{1,15}\.(0+|\d+e[+-]\d+)$/i.test(name);
    const plain = (name: string) =>
      isPadded(name) && this.keyOf(classKey(name)) === this.keyOf(name) ? classKey(name) : name;
    return super.values().map(({ name, count }) => ({ name: plain(name), count }));
  }

  /** Refuses, while the rows still come, labels that are far too many. A pipe may never reach the final `check`. */
  checkSoFar(): void {
    if (this.size === this.sizeChecked) return;
    this.sizeChecked = this.size;
    if (
      this.size > MAX_CLASSES ||
      (this.size > 5 * FEW_CLASSES && this.numbers()?.some((value) => value % 1))
    )
      this.check();
  }

  check(): void {
    if (!this.source.trusted) this.checkKind();
    if (this.size > MAX_CLASSES) {
      this.refuse(
        `has more than the limit of ${counted(MAX_CLASSES, 'class', 'classes')} by line ${this.lines[MAX_CLASSES]}`,
      );
    }
  }

  /** Refuses labels whose spellings all count as one class. It needs the whole file, which may be sorted by class. */
  checkMerging(): void {
    const merged = this.size === 1 && this.mergedExample();
    if (!merged) return;
    throw new InputError(
      message`${this.source.subject} has only ${merged}, which would be one class. Keep them apart with ${EXACT_NAMES}.`,
      'exactNames',
    );
  }

  /** Refuses labels that look like measurements or IDs. */
  private checkKind(): void {
    const values = this.values();
    const rows = totalOf(values);
    const singles = values.filter(({ count }) => count === 1).length;
    const evidence = `${counted(this.size, 'different value')} in ${counted(rows, 'row')}`;
    if (areMeasured(values, this.source.numberOf)) {
      throw new InputError(
        message`${this.source.subject} starts like classes, but then looks like a measurement: it has ${evidence}. Say which it is with ${AS_NUMBER} or ${AS_CLASSES}.`,
        'target',
      );
    }
    if (this.size > FEW_CLASSES && singles > 0.8 * rows) {
      this.refuse(`looks like an ID or free text, not a class: it has ${evidence}`);
    }
  }

  /** Rare classes are reported only once the file is `complete`, since it may be sorted by class. */
  warnings(complete: boolean): Message[] {
    const merged = this.mergedExample();
    const warnings: Message[] = merged
      ? [message`Labels such as ${merged} were read as one class; ${EXACT_NAMES} keeps them apart.`]
      : [];
    if (this.source.trusted || !complete) return warnings;
    const values = this.values();
    const keys = new Set(values.map(({ name }) => classKey(name)));
    const mayBeTypos = this.size <= FEW_CLASSES && totalOf(values) >= 10 * this.size;
    if (this.size === 1)
      warnings.push(`Every row has the class ${quote(values[0].name)}. Training needs two.`);
    const isDoubtful = this.source.guessed
      ? this.size > 10
      : this.size > FEW_CLASSES && values.some(({ count }) => count < 5);
    if (isDoubtful && this.numbers()) {
      warnings.push(
        message`Each of the ${this.size} numbers in ${this.source.subject} is read as a class. To predict a number, use ${AS_NUMBER}. ${this.advice()}`,
      );
    }
    for (const [position, { name, count }] of values.entries()) {
      const subject = `The class ${quote(name)} (line ${this.lines[position]})`;
      if (name.endsWith('.') && keys.has(classKey(name.slice(0, -1)))) {
        warnings.push(`${subject} differs from another only by its full stop, and is kept apart from it.`);
      } else if (count === 1 && mayBeTypos) warnings.push(`${subject} has a single row. Is it misspelled?`);
    }
    return warnings;
  }

  /** The classes as numbers, if nearly all of them are. */
  private numbers(): number[] | undefined {
    const numbers = this.values()
      .map(({ name }) => this.source.numberOf(name))
      .filter(Number.isFinite);
    return numbers.length > 0.9 * this.size ? numbers : undefined;
  }

  /** The user may insist that the labels are classes, but that does not help above the limit on their number. */
  private advice(): Message {
    const { advice, insist } = this.source;
    if (this.size > MAX_CLASSES) return message`${advice}, or group the values into fewer classes.`;
    if (!insist) return message`${advice}.`;
    const limit = this.size > 5 * FEW_CLASSES ? ` if it has at most ${counted(MAX_CLASSES, 'value')}` : '';
    return message`${advice}, or insist on this one with ${insist}${limit}.`;
  }

  private refuse(fault: string): never {
    throw new InputError(message`${this.source.subject} ${fault}. ${this.advice()}`, 'label');
  }
}

const totalOf = (values: NameCount[]) => sum(values.map(({ count }) => count));

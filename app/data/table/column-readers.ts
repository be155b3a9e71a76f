import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { Column } from '../dataset.ts';
import { MAX_CATEGORIES } from '../limits.ts';
import { tidy } from '../names.ts';
import { Vocabulary } from '../vocabulary.ts';
import { counted, EXACT_NAMES, quote, typeSetting, type Warning } from '../wording.ts';
import { isDate } from './dates.ts';
import { isMissingName, isMissingQuantity } from './missing.ts';
import type { Naming } from './naming.ts';
import { isNumber } from './numbers.ts';
import { countWhere, evenSample } from './table.ts';
import { FEW_VALUES } from './typing.ts';

export const NO_VALUES = 'no values';

/** Turns the cells of one column into stored values. */
export interface ColumnReader {
  read(cell: string, line: number): number;
  describe(): Column;
  warnings(): Warning[];
}

export class CategoryReader implements ColumnReader {
  private readonly name: string;
  private readonly naming: Naming;
  private readonly isGuessed: boolean;
  private readonly categories: Vocabulary;
  private missing = 0;

  /** `isGuessed` if nothing but words in the head of the file made it a category column. */
  constructor(name: string, naming: Naming, isGuessed: boolean) {
    this.isGuessed = isGuessed;
    this.name = name;
    this.naming = naming;
    this.categories = new Vocabulary(naming.keyOf);
  }

  read(cell: string, line: number): number {
    const known = this.categories.recount(cell);
    if (known !== undefined) return known;
    if (this.naming.isMissing(cell)) {
      this.missing++;
      return NaN;
    }
    const position = this.categories.add(cell, line);
    if (position < MAX_CATEGORIES) return position;
    throw new InputError(
      message`column ${quote(this.name)} passes the limit of ${counted(MAX_CATEGORIES, 'category', 'categories')} on line ${line}. Leave it out with ${typeSetting(this.name, 'ignored')}.`,
      'types',
    );
  }

  describe(): Column {
    const categories = this.categories.values().map(({ name }) => name);
    return { name: this.name, type: 'category', missing: this.missing, categories };
  }

  warnings(): Warning[] {
    const column = quote(this.name);
    const merged = this.categories.mergedExample();
    const warnings = merged
      ? [
          message`In column ${column}, values such as ${merged} were read as one category; ${EXACT_NAMES} keeps them apart.`,
        ]
      : [];
    const names =
      this.isGuessed && this.categories.size > FEW_VALUES ? evenSample(this.categories.values()) : [];
    if (countWhere(names, ({ name }) => isNumber(name)) > 0.9 * names.length) {
      warnings.push(
        message`Column ${column} starts with text, and its later numbers are read as categories. To change that, use ${typeSetting(this.name, 'number')}.`,
      );
    }
    return warnings;
  }
}

export class IgnoredReader implements ColumnReader {
  private readonly column: Column;
  private readonly markers: string[] | undefined;

  constructor(name: string, reason?: string, markers?: string[]) {
    this.markers = markers;
    this.column = { name, type: 'ignored', missing: 0, reason };
  }

  read(cell: string): number {
    if (isMissingName(cell.trim(), this.markers)) this.column.missing++;
    return 0;
  }

  describe(): Column {
    return { ...this.column };
  }

  warnings(): Warning[] {
    return [];
  }
}

type ReaderFactory = (type: Column['type'], text: string) => ColumnReader;

/** A column that is empty in the head of the file. Its first value settles its type. */
export class UndecidedReader implements ColumnReader {
  private readonly name: string;
  private readonly create: ReaderFactory;
  private readonly markers: string[] | undefined;
  private reader: ColumnReader | undefined;
  private missing = 0;

  constructor(name: string, create: ReaderFactory, markers?: string[]) {
    this.markers = markers;
    this.name = name;
    this.create = create;
  }

  read(cell: string, line: number): number {
    if (!this.reader) {
      const text = tidy(cell);
      if (isMissingQuantity(text, this.markers)) {
        this.missing++;
        return NaN;
      }
      this.reader = this.create(isNumber(text) ? 'number' : isDate(text) ? 'date' : 'category', text);
    }
    return this.reader.read(cell, line);
  }

  describe(): Column {
    const empty: Column = { name: this.name, type: 'ignored', missing: 0, reason: NO_VALUES };
    const column = this.reader?.describe() ?? empty;
    return { ...column, missing: column.missing + this.missing };
  }

  warnings(): Warning[] {
    return this.reader?.warnings() ?? [];
  }
}

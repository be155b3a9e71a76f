import { InputError } from '../../core/errors.ts';
import type { Example } from '../../core/example.ts';
import { message } from '../../core/message.ts';
import type { Value } from '../columns/cell.ts';
import { NO_VALUES } from '../columns/ignored.ts';
import { type FeatureColumn, typeOf } from '../columns/registry.ts';
import { type Chunk, type Column, type DataDescription, valueAt } from '../dataset.ts';
import { matchColumns } from '../match-columns.ts';
import { converted } from '../table/units.ts';
import { counted, quote, quoteSome, typeSetting } from '../wording.ts';
import { ExampleWriter } from './example-writer.ts';
import { lowerColumn } from './features.ts';
import { type Encoding, usedColumns } from './schema.ts';
import { aspectOf } from './steps.ts';
import { termFeatures } from './terms.ts';
import { scaled } from './transform.ts';

const MOST_WARNINGS = 10;
/** The value of a category that the model lacks. Like a missing one, it gives no feature. */
export const UNSEEN = -1;
const orUnseen = (position: Value) => (Number.isNaN(position) ? UNSEEN : Number(position));

/** The columns in use, each with the reader of a cell that was typed or that a program gave. */
export const parsedColumns = (encoding: Encoding) =>
  usedColumns(encoding).map((own) => ({ ...own, parse: own.type.parser(own.column, encoding.conventions) }));

/** Encodes a row from a value for each column in use. */
export function tableEncoder(encoding: Encoding): (values: ArrayLike<Value>, line: number) => Example {
  const lowered = usedColumns(encoding).map((own) => lowerColumn(own).steps);
  const steps = lowered.flat();
  const places = lowered.flatMap((own, at) => own.map(() => at));
  const texts = steps.flatMap((step, at) => (step.op === 'terms' ? { step, place: places[at] } : []));
  const writer = new ExampleWriter();
  return (values, line) => {
    const found = texts.map(({ step, place }) => termFeatures(step, values[place]));
    writer.begin(
      found.reduce((count, { length }) => count + length, steps.length),
      line,
    );
    for (let at = 0, text = 0; at < steps.length; at++) {
      const step = steps[at];
      const value = values[places[at]] as number;
      if (step.op === 'terms')
        for (const [term, feature] of found[text++]) writer.add(step.indices[term], feature);
      else if (step.op === 'scale')
        writer.add(step.indices[0], scaled(step, Number.isNaN(value) ? step.fill : value));
      else if (step.op !== 'oneHot') writer.add(step.indices[0], aspectOf(step, value));
      else if (value >= 0) writer.add(step.indices[value], 1);
    }
    return writer.finish();
  };
}

/** Ties a column in use to the data's column at `source`. */
interface Link {
  column: FeatureColumn;
  parse: (cell: string | number) => Value;
  source: number;
  /** The model's value for each category that the data has brought, and the names of those that it lacks. */
  known: number[];
  unseen: string[];
  /** Whether the data has numbers for names. */
  isCoded: boolean;
  /** Converts the numbers of data that was not read like the training data. */
  factor: number;
}

/** The model's value for a stored one that is not missing. */
export function translated({ known, isCoded, parse, factor }: Link, value: number): number {
  return isCoded ? orUnseen(parse(value)) : known.length > 0 ? known[value] : converted(value, factor);
}

/** The stored rows of a table as the model's values. Columns and categories are matched by name. */
export class TableRows {
  /** For each of the model's columns, its position in the data, or -1 for an ignored one that is absent. */
  readonly sources: number[];
  readonly links: Link[];
  /** For each of the data's columns, its place among the links, or -1. */
  private readonly places: number[];
  private readonly values: Value[];
  private translatedPlaces: number[] = [];

  constructor(encoding: Encoding, description: DataDescription) {
    const names = description.columns.map(({ name }) => name);
    this.sources = matchColumns(encoding.columns, names, encoding.hasHeader && description.hasHeader);
    this.places = names.map(() => -1);
    this.links = parsedColumns(encoding).map(({ column, parse, position }, place) => {
      const source = this.sources[position];
      this.places[source] = place;
      return { column, parse, source, known: [], unseen: [], isCoded: false, factor: 1 };
    });
    this.values = this.links.map(() => NaN);
    this.update(description);
  }

  /** Takes in the categories that the data has brought since. */
  update({ columns }: DataDescription): void {
    this.translatedPlaces = this.links.flatMap((link, place) => {
      const { column, known } = link;
      const source = columns[link.source];
      checkType(column, source);
      link.isCoded = source.type !== column.type;
      link.factor = link.isCoded ? 1 : (typeOf(column).factorFor?.(column, source) ?? 1);
      for (const name of source.categories?.slice(known.length) ?? []) {
        known.push(orUnseen(link.parse(name)));
        if (known.at(-1) === UNSEEN) link.unseen.push(name);
      }
      return known.length > 0 || link.isCoded || link.factor !== 1 ? place : [];
    });
  }

  /** A value for each of the model's columns in use, until the next call. */
  valuesOf(chunk: Chunk, row: number): Value[] {
    const { links, places, values } = this;
    const { starts, indices } = chunk;
    values.fill(0);
    for (let cell = starts[row]; cell < starts[row + 1]; cell++) {
      const place = indices[cell] < 0 ? -1 : places[indices[cell]];
      if (place >= 0) values[place] = valueAt(chunk, cell);
    }
    for (const place of this.translatedPlaces) {
      const value = Number(values[place]);
      if (!Number.isNaN(value)) values[place] = translated(links[place], value);
    }
    return values;
  }

  /** Of the columns that are empty or converted. */
  warnings({ columns, rows }: DataDescription): string[] {
    const empty = this.links.flatMap(({ source }) =>
      rows > 0 && columns[source].missing >= rows ? columns[source].name : [],
    );
    const conversions = this.links
      .filter(({ factor }) => factor !== 1)
      .map(
        ({ column, factor }) =>
          `Column ${quote(column.name)} was multiplied by ${factor} to match the training data.`,
      );
    return empty.length > 0
      ? [`There are no values at all under ${quoteSome(empty)}.`, ...conversions]
      : conversions;
  }

  unseenWarnings(except?: string): string[] {
    return this.links
      .filter((link) => link.unseen.length > 0 && link.column.name !== except)
      .slice(0, MOST_WARNINGS)
      .map(
        ({ column, unseen }) =>
          `Column ${quote(column.name)} has ${counted(unseen.length, 'category', 'categories')} not seen in training ` +
          `(${quoteSome(unseen, 3)}), treated as missing.`,
      );
  }
}

/** Data that was read without the training layout may have other types. Numbers can still stand for names. */
function checkType(column: FeatureColumn, source: Column): void {
  const { name, type } = column;
  const isCode = typeOf(column).isNominal && typeOf(source)?.mayBeCodes;
  if (source.type === type || source.reason === NO_VALUES || isCode) return;
  throw new InputError(
    message`Column ${quote(name)} has the type ${type} in the model, but ${source.type} in this data. Read the data again with ${typeSetting(source.name, type)}.`,
    'types',
  );
}

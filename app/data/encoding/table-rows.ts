import type { Example } from '../../core/example.ts';
import { InputError } from '../../core/errors.ts';
import { message } from '../../core/message.ts';
import type { Chunk, Column, DataDescription } from '../dataset.ts';
import { matchColumns } from '../match-columns.ts';
import { categoryKey, nameFinder } from '../names.ts';
import { NO_VALUES } from '../table/column-readers.ts';
import { counted, quote, quoteSome, typeSetting } from '../wording.ts';
import { aspectReader } from './aspects.ts';
import { ExampleWriter } from './example-writer.ts';
import { usedColumns, type Encoding, type UsedColumn } from './schema.ts';
import { IDENTITY, scaled, type Transform } from './transform.ts';

const MOST_WARNINGS = 10;
const AS_CATEGORY = { ...IDENTITY, fill: 0, aspects: [] };

/** How one of the model's columns gets its features from a column of the data. */
interface Link extends Transform {
  column: UsedColumn['column'];
  indices: number[];
  source: number;
  fill: number;
  aspects: ((x: number) => number)[];
  /** For a category column: finds a name among the model's categories. */
  known?: (name: string) => number;
  /** The model's position, or -1, for each stored value met so far. */
  positions: number[];
  /** Whether the data has categories here too, and not numbers that stand for them. */
  named: boolean;
  unseen: string[];
}

/** Encodes rows of a table, whose columns and categories are matched with the model's by name. */
export class TableRows {
  /** For each of the model's columns, its position in the data, or -1 for an ignored one that is absent. */
  readonly sources: number[];
  private readonly links: Link[];
  private readonly mostFeatures: number;
  private readonly cells: Float64Array;
  private readonly writer = new ExampleWriter();
  private empty: string[] = [];

  constructor(encoding: Encoding, description: Pick<DataDescription, 'columns' | 'hasHeader'>) {
    const names = description.columns.map(({ name }) => name);
    this.sources = matchColumns(encoding.columns, names, encoding.hasHeader && description.hasHeader);
    this.cells = new Float64Array(names.length);
    this.links = usedColumns(encoding).map(({ column, position, indices }) => {
      const isCategory = column.type === 'category';
      const { curve, offset, factor, fill, aspects = [] } = isCategory ? AS_CATEGORY : column;
      const known = isCategory
        ? nameFinder(column.categories, categoryKey, encoding.conventions?.exactNames)
        : undefined;
      const own = { column, indices, source: this.sources[position], aspects: aspects.map(aspectReader) };
      return { curve, offset, factor, fill, known, positions: [], named: false, unseen: [], ...own };
    });
    this.mostFeatures = this.links.reduce((total, { aspects }) => total + 1 + aspects.length, 0);
  }

  /** Takes in the categories that the data has brought since the last call. */
  update({ columns, rows }: Pick<DataDescription, 'columns' | 'rows'>): void {
    this.empty = [];
    for (const link of this.links) {
      const source = columns[link.source];
      checkType(link.column, source);
      if (rows > 0 && source.missing >= rows) this.empty.push(source.name);
      if (!source.categories || !link.known) continue;
      link.named = true;
      for (let stored = link.positions.length; stored < source.categories.length; stored++) {
        const position = link.known(source.categories[stored]);
        link.positions.push(position);
        if (position < 0) link.unseen.push(source.categories[stored]);
      }
    }
  }

  /** The categories in that column of the data which the model does not know. */
  unseenIn(source: number): string[] {
    return this.links.find((link) => link.source === source)?.unseen ?? [];
  }

  emptyWarnings(): string[] {
    return this.empty.length > 0 ? [`There are no values at all under ${quoteSome(this.empty)}.`] : [];
  }

  unseenWarnings(): string[] {
    return this.links
      .filter((link) => link.unseen.length > 0)
      .slice(0, MOST_WARNINGS)
      .map(
        ({ column, unseen: names }) =>
          `Column ${quote(column.name)} has ${counted(names.length, 'category', 'categories')} not seen in training ` +
          `(${quoteSome(names, 3)}), treated as missing.`,
      );
  }

  encode({ starts, indices, values, lines }: Chunk, row: number): Example {
    const { cells, links, writer } = this;
    cells.fill(0);
    for (let cell = starts[row]; cell < starts[row + 1]; cell++) cells[indices[cell]] = values[cell];
    writer.begin(this.mostFeatures, lines[row]);
    for (const link of links) {
      const value = cells[link.source];
      if (!link.known) {
        writer.add(link.indices[0], scaled(link, Number.isNaN(value) ? link.fill : value));
        for (let at = 0; at < link.aspects.length; at++)
          writer.add(link.indices[at + 1], link.aspects[at](value));
      } else if (!Number.isNaN(value)) {
        const position = (link.named ? link.positions[value] : link.known(String(value))) ?? -1;
        if (position >= 0) writer.add(link.indices[position], 1);
      }
    }
    return writer.finish();
  }
}

/** Data that was read without the training layout may have other types. Numbers can still stand for categories. */
function checkType({ name, type }: UsedColumn['column'], source: Column): void {
  if (
    source.type === type ||
    source.reason === NO_VALUES ||
    (source.type === 'number' && type === 'category')
  )
    return;
  throw new InputError(
    message`Column ${quote(name)} has the type ${type} in the model, but ${source.type} in this data. Read the data again with ${typeSetting(source.name, type)}.`,
    'types',
  );
}

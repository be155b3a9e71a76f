import type { Example } from '../../core/example.ts';
import { sum } from '../../core/statistics.ts';
import type { Chunk, DataDescription } from '../dataset.ts';
import { counted, quote, quoteSome } from '../wording.ts';
import { checkSameTask, classFinder } from './match-classes.ts';
import { isTable, type Encoding } from './schema.ts';
import { sparseEncoder } from './sparse-rows.ts';
import { tableEncoder, TableRows } from './table-rows.ts';

export const OTHER_NUMBERING =
  'This data uses index 0 and the training data did not. Check that both number their features alike.';

/** Turns the stored rows of one data set into the examples of one model. */
export class Encoder {
  /** The warnings that hold for data which the model learns from, and whose categories it therefore takes in. */
  trainingWarnings: string[] = [];
  /** The example is a view of a buffer shared with others: `detach` it to keep it for long. */
  readonly encode: (chunk: Chunk, row: number) => Example;
  readonly table: TableRows | undefined;
  private readonly encoding: Encoding;
  private readonly findClass: ReturnType<typeof classFinder>;
  private readonly matches: ReturnType<ReturnType<typeof classFinder>>[] = [];

  constructor(encoding: Encoding, description: DataDescription) {
    checkSameTask(encoding, description);
    this.encoding = encoding;
    if (isTable(encoding)) {
      const [table, encode] = [new TableRows(encoding, description), tableEncoder(encoding)];
      this.table = table;
      this.encode = (chunk, row) => encode(table.valuesOf(chunk, row), chunk.lines[row]);
    } else this.encode = sparseEncoder(encoding);
    this.findClass = classFinder(encoding);
    this.update(description);
  }

  /** How the data differs from the training data. One column's new categories may be left unmentioned. */
  warnings(except?: string): string[] {
    return [...this.trainingWarnings, ...(this.table?.unseenWarnings(except) ?? [])];
  }

  /** A stored label's position among the model's classes, or -1. */
  classOf(storedLabel: number): number {
    return this.matches[storedLabel]?.position ?? -1;
  }

  /** Takes in the classes and categories that a pipe has brought since. */
  update(description: DataDescription): void {
    for (const { name } of description.classes.slice(this.matches.length))
      this.matches.push(this.findClass(name));
    this.trainingWarnings = this.classWarnings(description);
    this.table?.update(description);
    if (this.table) this.trainingWarnings.push(...this.table.warnings(description));
    else if (description.usesIndexZero && !this.encoding.usesIndexZero)
      this.trainingWarnings.push(OTHER_NUMBERING);
  }

  private classWarnings({ classes }: DataDescription): string[] {
    const warnings: string[] = [];
    const loose = classes.filter((_, stored) => this.matches[stored].loosely).map(({ name }) => name);
    if (loose.length > 0) {
      warnings.push(
        `Matched ${quoteSome(loose)} with the training classes by overlooking a final full stop.`,
      );
    }
    const respelled = classes.flatMap(({ name }, stored) => {
      const { position, isRespelled } = this.matches[stored];
      return isRespelled ? `${quote(name)} as ${quote(this.encoding.classes[position])}` : [];
    });
    if (respelled.length > 0) warnings.push(`Read the label ${respelled.join(', and ')}.`);
    const unknown = classes.filter((_, stored) => this.matches[stored].position < 0);
    if (unknown.length > 0) {
      const rows = counted(sum(unknown.map(({ count }) => count)), 'row');
      warnings.push(
        `The model does not know ${quoteSome(unknown.map(({ name }) => name))}, the label of ${rows}. ` +
          `Its classes are ${quoteSome(this.encoding.classes)}.`,
      );
    }
    return warnings;
  }
}

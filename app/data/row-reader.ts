import { InputError } from '../core/errors.ts';
import { message, type Message } from '../core/message.ts';
import { ChunkBuilder } from './chunk-builder.ts';
import type { ClassList } from './classes.ts';
import { type Chunk, type DataDescription, NO_LABEL, type Purpose } from './dataset.ts';
import type { MeasuredLabels } from './measurements.ts';
import type { Notes } from './source.ts';
import { counted, Occurrences, quote } from './wording.ts';

export type ReadChunk = Chunk & { cells?: string[][] };

/** Turns a file's text or rows into chunks, batch by batch, and describes what it has read. */
export abstract class RowReader<Batch> {
  /** The names above the cells that `keepCells` gives. */
  abstract readonly header: string[];
  abstract readonly classes: ClassList;
  /** In place of the classes, where the label is a number. */
  protected abstract readonly measured: MeasuredLabels | undefined;
  readonly unlabelled = new Occurrences();
  readonly purpose: Purpose;
  protected readonly notes: Notes;
  protected readonly builder = new ChunkBuilder();
  protected rows = 0;
  private finished = false;
  /** A word, such as Null, that was taken for a missing label. */
  private missingWord = '';
  private cells: string[][] = [];
  private ready: ReadChunk[] = [];

  constructor(purpose: Purpose, notes: Notes) {
    this.notes = notes;
    this.purpose = purpose;
  }

  abstract describe(): DataDescription;

  /** Reads a batch, and says whether it was a pause. */
  abstract read(batch: Batch): { paused: boolean };

  /** Makes the checks that need the whole file. */
  finish(): void {
    if (this.rows === 0 && this.unlabelled.count > 0) {
      throw new InputError('the file has no rows with a label.');
    }
    if (this.rows === 0) throw new InputError('the file has no rows of data.');
    this.classes.check();
    if (!this.purpose.like && this.purpose.labels !== 'optional') this.classes.checkMerging();
    this.finished = true;
  }

  /** Hands over the full chunks, and with `all` the rows after them too. */
  take(all: boolean): ReadChunk[] {
    if (all && this.builder.rows > 0) this.endChunk();
    return this.ready.splice(0);
  }

  async *chunks(batches: AsyncIterable<Batch>): AsyncGenerator<ReadChunk> {
    for await (const batch of batches) {
      let paused: boolean;
      try {
        ({ paused } = this.read(batch));
      } catch (error) {
        // A pipe cannot be read again, so the rows before a fault are still handed over.
        yield* this.take(true);
        throw error;
      }
      this.classes.checkSoFar();
      yield* this.take(paused);
    }
    this.finish();
    yield* this.take(true);
  }

  /** The label is a class's position or a number, and NaN where it is missing. */
  protected endRow(label: number, line: number, cells: string[] | undefined): void {
    this.rows++;
    if (Number.isNaN(label)) this.builder.endRow(NO_LABEL, line, this.measured && label);
    else if (this.measured) this.builder.endRow(0, line, this.measured.add(label, line));
    else this.builder.endRow(label, line);
    if (cells && this.purpose.keepCells) this.cells.push(cells);
    if (this.builder.full) this.endChunk();
  }

  /** Whether the row needs a label and has none, which is then noted. */
  protected leavesOut(label: number, cell: string, line: number): boolean {
    if (!Number.isNaN(label) || this.purpose.labels === 'optional') return false;
    this.unlabelled.add(line);
    if (!this.measured && /\p{L}/u.test(cell) && !this.notes.conventions.missing)
      this.missingWord ||= cell.trim();
    return true;
  }

  protected labelWarnings(): Message[] {
    return [
      ...this.unlabelled.report(({ count, where }) => {
        const leftOut = `Left out ${counted(count, 'row')} without a label (${where}).`;
        if (!this.missingWord) return leftOut;
        return message`${leftOut} If ${quote(this.missingWord)} is a class, name the markers for missing values with ${{ setting: 'missing' }}.`;
      }),
      ...this.classes.warnings(this.finished),
    ];
  }

  private endChunk(): void {
    const chunk = this.builder.take();
    this.ready.push(this.purpose.keepCells ? { ...chunk, cells: this.cells } : chunk);
    this.cells = [];
  }
}

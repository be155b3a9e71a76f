// Predictions as a file or a stream of text.
import type { Prediction } from '../core/prediction.ts';
import { couldBeFormula, csvLine, type Dialect } from '../data/csv-writer.ts';
import type { DataDescription, ReadOptions } from '../data/dataset.ts';
import type { Reading } from '../data/read.ts';
import { sheetCell } from '../data/sheet-cells.ts';
import { counted, quote, type Warning } from '../data/wording.ts';
import { holdsElection } from '../core/hypothesis.ts';
import type { Model } from './model.ts';

/**
 * labels: a label a line, and its scores after tabs. csv: the same for a spreadsheet.
 * rows and xlsx: after the user's own cells, under a header.
 */
export type PredictionFormat = 'labels' | 'csv' | 'rows' | 'xlsx' | 'json-lines';

export interface PredictedRow {
  prediction: Prediction;
  /** The user's own, where the format keeps them. */
  cells: string[];
}

type Cell = string | number;
type Source = Pick<Reading, 'header' | 'options' | 'describe'>;

/** Excel reads a CSV file as UTF-8 only after this. */
const BYTE_ORDER_MARK = '\uFEFF';

export const keepsCells = (format: PredictionFormat) => format === 'rows' || format === 'xlsx';

/** A file that shows no decimal mark has the one that goes with its separator. */
function dialectOf({ separator = ',', decimal }: ReadOptions, { columns }: DataDescription): Dialect {
  const shown = columns.find((column) => column.decimal)?.decimal;
  return { separator, decimal: decimal ?? shown ?? (separator === ';' ? ',' : '.') };
}

export class PredictionWriter {
  private readonly format: PredictionFormat;
  private readonly classes: string[];
  private readonly withScores: boolean;
  private readonly scoresAreVotes: boolean;
  private readonly source: Source;
  private readonly dialect: Dialect;
  private guardedCells = 0;
  private firstGuarded = '';

  constructor(
    model: Pick<Model, 'encoding' | 'hypothesis'>,
    source: Source,
    { format, scores }: { format: PredictionFormat; scores: boolean },
  ) {
    this.format = format;
    this.classes = model.encoding.classes;
    this.withScores = scores;
    this.scoresAreVotes = holdsElection(model.hypothesis.last);
    this.source = source;
    this.dialect = dialectOf(source.options ?? {}, source.describe());
  }

  async *workbook(batches: AsyncIterable<PredictedRow[]>): AsyncGenerator<Uint8Array> {
    const { xlsxBytes } = await import('../data/xlsx-writer.ts');
    yield* xlsxBytes(this.sheetRows(batches));
  }

  /** For every format but xlsx. */
  async *text(batches: AsyncIterable<PredictedRow[]>): AsyncGenerator<string> {
    if (this.format === 'rows') yield BYTE_ORDER_MARK + this.csv(this.header());
    for await (const rows of batches) yield rows.map((row) => this.line(row)).join('');
  }

  /** Complete once all is written. */
  warnings(): Warning[] {
    const warnings: Warning[] = [];
    if (this.withScores && this.scoresAreVotes) {
      warnings.push('The scores are votes: for each class, how many of the other classes it beats.');
    }
    if (this.guardedCells > 0) {
      warnings.push(
        `Put an apostrophe before ${counted(this.guardedCells, 'cell')} that a spreadsheet would take for a formula, such as ${quote(this.firstGuarded)}. Save as .xlsx to keep such text as it is.`,
      );
    }
    return warnings;
  }

  private header(): string[] {
    const { header } = this.source;
    const noun = this.scoresAreVotes ? 'votes' : 'score';
    const added = [
      'prediction',
      ...(this.withScores ? this.classes.map((name) => `${noun} for ${name}`) : []),
    ];
    const fresh = (name: string): string => (header.includes(name) ? fresh(`new ${name}`) : name);
    return [...header, ...added.map(fresh)];
  }

  /** The cells under the added names of the header. */
  private added(prediction: Prediction): [label: string, ...number[]] {
    // A class that came after the last solve has no score yet.
    const scores = this.withScores ? this.classes.map((_, c) => prediction.scores[c] ?? 0) : [];
    return [this.classes[prediction.label], ...scores];
  }

  private line({ prediction, cells }: PredictedRow): string {
    const added = this.added(prediction);
    if (this.format === 'json-lines') return `${JSON.stringify(added)}\n`;
    if (this.format === 'labels') return `${added.join('\t').replace(/[\r\n]+/g, ' ')}\n`;
    return this.csv([...cells, ...added]);
  }

  private csv(cells: Cell[]): string {
    for (const cell of cells)
      if (couldBeFormula(cell) && this.guardedCells++ === 0) this.firstGuarded = String(cell);
    return csvLine(cells, this.dialect);
  }

  private async *sheetRows(batches: AsyncIterable<PredictedRow[]>) {
    yield [this.header()];
    const { decimal } = this.dialect;
    for await (const rows of batches) {
      const { columns, labelPosition = Infinity } = this.source.describe();
      const columnAt = (at: number) =>
        at === labelPosition ? undefined : columns[at - Number(at > labelPosition)];
      yield rows.map(({ prediction, cells }) => {
        const [label, ...numbers] = this.added(prediction);
        return [
          ...cells.map((text, at) => sheetCell(text, columnAt(at), decimal)),
          sheetCell(label, undefined, decimal),
          ...numbers,
        ];
      });
    }
  }
}

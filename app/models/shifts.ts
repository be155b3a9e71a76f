// Which columns of new data have moved since training, from one pass in fixed memory.
import { Random, STREAMS } from '../core/random.ts';
import { mean, sum } from '../core/statistics.ts';
import type { Value } from '../data/columns/cell.ts';
import { isText, textsLike, unknownShareOf } from '../data/columns/text.ts';
import type { Chunk, DataDescription } from '../data/dataset.ts';
import { type Encoding, usedColumns } from '../data/encoding/schema.ts';
import { summaryValue, valuesLike } from '../data/encoding/summary.ts';
import { tableEncoder, TableRows } from '../data/encoding/table-rows.ts';
import { counted, quote, quoteSome } from '../data/wording.ts';
import { ColumnWatch, type ShiftCause } from './column-shift.ts';
import { LoadedPredictor, type Predictor } from './predictor.ts';
import { withoutTransitions } from './sequences.ts';
import { type ShiftBin, shiftHistogram } from './shift-histogram.ts';

/** About how often a sample of the training data's own kind may raise an alarm. */
const FALSE_ALARMS = 1e-4;
/** The rows that are kept for the histograms: fewer of a wide table. */
const [SAMPLED_ROWS, SAMPLED_CELLS] = [2000, 2 ** 20];
/** A column's influence is measured on so many rows, and for so many of the columns that moved farthest. */
const [TRIED_ROWS, MOST_SHIFTS] = [64, 50];
const LEAST_INFLUENCE = 0.05;
const MOST_WARNINGS = 5;

export interface Shift {
  column: string;
  cause: ShiftCause;
  /** The change in the share of the rows that shows it best, from 0 to 1. */
  distance: number;
  /** How far the new values move the scores. At 1, that is as far as the scores of two rows usually differ. */
  influence: number;
  description: string;
  histogram: ShiftBin[];
}

export class ShiftWatch {
  private readonly encoding: Encoding;
  /** For each column in use. A model of an older format has no summaries. */
  private readonly watches: (ColumnWatch | undefined)[];
  private readonly isIdle: boolean;
  private readonly random = new Random(0, STREAMS.subsample);
  private readonly sample: Value[][] = [];
  private table: TableRows | undefined;
  private rows = 0;

  constructor(encoding: Encoding) {
    this.encoding = encoding;
    this.watches = usedColumns(encoding).map((used) => {
      const summary = encoding.summaries?.[used.position];
      return summary ? new ColumnWatch(used, summary) : undefined;
    });
    this.isIdle = !this.watches.some(Boolean);
  }

  /** Takes a value for each column in use. */
  add(values: Value[]): void {
    const { watches } = this;
    for (let at = 0; at < watches.length; at++) watches[at]?.add(summaryValue(values[at]));
    const room = Math.min(SAMPLED_ROWS, Math.ceil(SAMPLED_CELLS / values.length));
    const place = this.rows++ < room ? this.sample.length : this.random.below(this.rows);
    if (place < room) this.sample[place] = values.slice();
  }

  addChunk(chunk: Chunk, description: DataDescription): void {
    if (this.isIdle) return;
    const table = (this.table ??= new TableRows(this.encoding, description));
    table.update(description);
    for (let row = 0; row < chunk.labels.length; row++) this.add(table.valuesOf(chunk, row));
  }

  /** The worst first, by distance times influence. A column that the model hardly uses is left out. */
  shifts(predictor: Predictor): Shift[] {
    const needed = Math.log(this.watches.length / FALSE_ALARMS);
    const moved = this.watches.flatMap((watch, at) => {
      const column = watch?.used.column;
      const cells = this.sample.map(({ [at]: value }) =>
        column && isText(column) && typeof value === 'string' ? unknownShareOf(column, value) : Number(value),
      );
      const present = Float64Array.from(cells.filter((value) => !Number.isNaN(value))).sort();
      const shift = watch?.shift(needed, present);
      return watch && shift ? { watch, at, cells, shift } : [];
    });
    if (moved.length === 0) return [];

    const influenceOf = this.influences(predictor, moved);
    // Among many columns, each has a smaller part in the scores.
    const least = Math.min(LEAST_INFLUENCE, (4 * LEAST_INFLUENCE) / Math.sqrt(this.watches.length));
    return moved
      .sort((a, b) => b.shift.distance - a.shift.distance)
      .slice(0, MOST_SHIFTS)
      .map(({ watch: { used, summary }, at, cells, shift }) => ({
        column: used.column.name,
        ...shift,
        influence: influenceOf(at),
        histogram: shiftHistogram(used, summary, cells),
      }))
      .filter(({ influence }) => influence >= least)
      .sort((a, b) => b.distance * b.influence - a.distance * a.influence);
  }

  /**
   * Gives all the moved columns training values again, and then one at a time its new ones. Far from the training rows
   * a kernel is 0 whatever the other columns hold, so one moved column would otherwise hide the next.
   */
  private influences(predictor: Predictor, moved: { watch: ColumnWatch; at: number }[]) {
    const { random, sample } = this;
    const loaded = new LoadedPredictor({
      ...predictor,
      hypothesis: withoutTransitions(predictor.hypothesis),
    });
    const encode = tableEncoder(this.encoding);
    const scoresOf = (row: Value[]) => Array.from(loaded.predictOne(encode(row, 0)).scores);
    const gap = (a: number[], b: number[]) => sum(a.map((score, c) => Math.abs(score - b[c])));

    const pool = random.shuffle([...sample]);
    const rows = Array.from({ length: TRIED_ROWS }, (_, turn) => pool[turn % pool.length]);
    const restored = rows.map((row) => row.slice());
    for (const { watch, at } of moved) {
      const [{ column }, { summary }] = [watch.used, watch];
      const values = isText(column)
        ? textsLike(column, TRIED_ROWS, random)
        : random.shuffle(valuesLike(summary, TRIED_ROWS));
      values.forEach((value, turn) => (restored[turn][at] = value));
    }
    const scores = restored.map(scoresOf);
    const usual = mean(scores.map((own, turn) => gap(own, scores[(turn + 1) % TRIED_ROWS])));
    return (at: number) => {
      const change = mean(
        restored.map((row, turn) => gap(scoresOf(row.with(at, rows[turn][at])), scores[turn])),
      );
      return usual > 0 ? change / usual : Math.sign(change);
    };
  }
}

export function shiftWarnings(shifts: Shift[]): string[] {
  const others = shifts.slice(MOST_WARNINGS).map(({ column }) => column);
  return [
    ...shifts
      .slice(0, MOST_WARNINGS)
      .map(({ column, description }) => `Column ${quote(column)} has moved since training: ${description}.`),
    ...(others.length > 0
      ? [
          `So ${others.length > 1 ? 'have' : 'has'} ${counted(others.length, 'more column')}: ${quoteSome(others)}.`,
        ]
      : []),
  ];
}

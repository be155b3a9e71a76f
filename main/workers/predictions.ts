// Predicting the rows of a file, for a worker or for a command.
import { Readable } from 'node:stream';
import { InputError } from '../../app/core/errors.ts';
import type { Example } from '../../app/core/example.ts';
import type { Message } from '../../app/core/message.ts';
import { NO_LABEL, type ReadOptions } from '../../app/data/dataset.ts';
import { Encoder, type Encoding, trainingColumnsOf } from '../../app/data/encoding.ts';
import { columnKeys } from '../../app/data/row-cells.ts';
import { expectSequences } from '../../app/data/source.ts';
import { explain } from '../../app/models/explanation.ts';
import { checkWishes, expectProbabilities } from '../../app/models/head.ts';
import type { Model } from '../../app/models/model.ts';
import {
  keepsCells,
  type PredictionColumns,
  type PredictionFormat,
  PredictionWriter,
} from '../../app/models/prediction-text.ts';
import { classToRank, likeliestRows, type PredictedRow } from '../../app/models/likeliest-rows.ts';
import { LoadedPredictor, type Predictor } from '../../app/models/predictor.ts';
import { refuseSequences } from '../../app/models/rows-alone.ts';
import { SequenceScorer } from '../../app/models/sequences.ts';
import { ShiftWatch } from '../../app/models/shifts.ts';
import { UncertainRows } from '../../app/models/uncertain-rows.ts';
import { writeAtomically } from '../disk.ts';
import type { DataOrigin } from '../origins.ts';
import type { Context } from './context.ts';
import type { RowProgress } from './protocol.ts';
import { openOrigin } from './sources.ts';

/** The window shows this many rows of a ranked list. */
const SHOWN_ROWS = 100;

export type RowReading = Pick<Context<RowProgress>, 'tick' | 'stopped'>;

interface OfData {
  origin: DataOrigin;
  options: ReadOptions;
}

export interface PredictInput extends OfData, PredictionColumns {
  format: PredictionFormat;
  /** The class that `top` ranks by, in place of the model's positive one. */
  positive?: string;
  /** Only this many rows, those whose labels would teach the most. */
  uncertain?: number;
  /** For a number, in place of the model's own share. */
  interval?: number;
  /** A file's path, or what takes the text piece by piece. */
  output: string | ((text: string) => Promise<void>);
}

/** Reads the data as the model's training data was read, and encodes it chunk by chunk. */
export async function openRows(input: OfData, encoding: Encoding, keepCells: boolean, context: RowReading) {
  const purpose = { like: trainingColumnsOf(encoding), labels: 'optional', keepCells } as const;
  const reading = await openOrigin(input.origin, input.options, purpose, context);
  const encoder = new Encoder(encoding, reading.describe());
  const watch = new ShiftWatch(encoding);
  expectSequences(encoding, reading.describe());
  const keysOf = encoding.sequence
    ? columnKeys(reading.describe(), reading.describe().sequence ?? '')
    : undefined;

  async function* batches() {
    let rows = 0;
    for await (const chunk of reading.chunks) {
      const description = reading.describe();
      encoder.update(description);
      watch.addChunk(chunk, description);
      yield {
        examples: Array.from(chunk.labels, (_, row) => encoder.encode(chunk, row)),
        cells: chunk.cells,
        labels: chunk.labels,
        sequences: keysOf?.(chunk),
      };
      rows += chunk.labels.length;
      context.tick(() => ({ rows, fraction: reading.fraction() }));
    }
  }

  function warnings(): Message[] {
    encoder.update(reading.describe());
    return [...reading.describe().warnings, ...encoder.warnings()];
  }
  return { reading, batches: batches(), warnings, watch };
}

type Batches = Awaited<ReturnType<typeof openRows>>['batches'];

/** Where only some of the rows lack a label, the choice is among those. */
export async function uncertainRows(
  batches: Batches,
  model: Predictor,
  count: number,
): Promise<PredictedRow[]> {
  const loaded = new LoadedPredictor(model);
  const [labelled, unlabelled] = [0, 1].map(() => new UncertainRows<PredictedRow>(model, count));
  for await (const { examples, cells, labels } of batches) {
    loaded.predict(examples).forEach((prediction, row) => {
      const predicted = { prediction, line: examples[row].line, cells: cells?.[row] ?? [] };
      (labels[row] === NO_LABEL ? unlabelled : labelled).add(predicted, examples[row], prediction);
    });
  }
  const chosen = unlabelled.chosen();
  return chosen.length ? chosen : labelled.chosen();
}

/** A sequence's rows come once the next one begins. An empty row is in none, and is labelled alone. */
async function* predictedSequences(
  batches: Batches,
  { kernel, hypothesis }: Predictor,
): AsyncGenerator<PredictedRow[], void> {
  const scorer = new SequenceScorer(kernel, hypothesis);
  const waiting: { x: Example; cells: string[]; isEmpty: boolean }[] = [];
  const labelled = (): PredictedRow[] => {
    const rows = waiting.splice(0);
    const predictions = scorer.predict(rows.flatMap(({ x, isEmpty }) => (isEmpty ? [] : x)));
    let next = 0;
    return rows.map(({ x, cells, isEmpty }) => ({
      prediction: isEmpty ? scorer.predict([x])[0] : predictions[next++],
      line: x.line,
      cells,
    }));
  };
  let current = NaN;
  for await (const { examples, cells, sequences = [] } of batches) {
    const ended: PredictedRow[][] = [];
    sequences.forEach((key, row) => {
      const isEmpty = Number.isNaN(key);
      if (!isEmpty && key !== current) ended.push(labelled());
      if (!isEmpty) current = key;
      waiting.push({ x: examples[row], cells: cells?.[row] ?? [], isEmpty });
    });
    yield ended.flat();
  }
  yield labelled();
}

const NEED_SCORES = {
  scores: 'give a row scores',
  probabilities: 'give probabilities',
  top: 'rank the rows',
  uncertain: 'pick single rows to label',
};

export async function predictRows(saved: Predictor, input: PredictInput, context: RowReading) {
  const { head, encoding } = saved;
  for (const [key, action] of Object.entries(NEED_SCORES))
    if (input[key as keyof typeof NEED_SCORES]) refuseSequences(encoding, action);
  checkWishes(head.target, { ...input, positive: undefined });
  const model =
    head.target === 'number'
      ? { ...saved, head: { ...head, interval: input.interval ?? head.interval } }
      : saved;
  if (input.probabilities) expectProbabilities(model.head);
  const ranking = input.top ? { label: classToRank(model, input.positive), count: input.top } : undefined;
  const { reading, batches, warnings, watch } = await openRows(
    input,
    model.encoding,
    keepsCells(input.format),
    context,
  );
  const writer = new PredictionWriter(model, reading, { ...input, top: input.top ?? input.uncertain });

  async function* predicted(): AsyncGenerator<PredictedRow[]> {
    if (encoding.sequence) return yield* predictedSequences(batches, model);
    const loaded = new LoadedPredictor(model);
    for await (const { examples, cells } of batches) {
      yield loaded
        .predict(examples)
        .map((prediction, row) => ({ prediction, line: examples[row].line, cells: cells?.[row] ?? [] }));
    }
  }

  const ranked = input.uncertain
    ? await uncertainRows(batches, model, input.uncertain)
    : ranking && (await likeliestRows(predicted(), ranking.label, ranking.count));
  const written = ranked ? (Readable.from([ranked]) as AsyncIterable<PredictedRow[]>) : predicted();
  if (typeof input.output === 'string') {
    await writeAtomically(
      input.output,
      input.format === 'xlsx' ? writer.workbook(written) : writer.text(written),
    );
  } else {
    for await (const piece of writer.text(written)) await input.output(piece);
  }
  const likeliest = ranked && writer.table(ranked.slice(0, SHOWN_ROWS));
  return {
    rows: reading.describe().rows,
    likeliest,
    shifts: watch.shifts(model),
    warnings: [...warnings(), ...writer.warnings()],
  };
}

/** Explains the row that starts on that line, or else the first. */
export async function explainRow(model: Model, input: OfData & { line?: number }, context: RowReading) {
  refuseSequences(model.predictor.encoding, 'explain a row alone');
  const { batches, warnings } = await openRows(input, model.predictor.encoding, false, context);
  for await (const { examples } of batches) {
    const x = examples.find(({ line }) => line >= (input.line ?? 0));
    if (!x) continue;
    if (x.line === (input.line ?? x.line))
      return { line: x.line, ...explain(model, x), warnings: warnings() };
    throw new InputError(`No row starts on line ${input.line}. The next one is on line ${x.line}.`, 'line');
  }
  throw new InputError(`The rows of ${input.origin.name} end before line ${input.line}.`, 'line');
}

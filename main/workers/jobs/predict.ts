import type { ReadOptions } from '../../../app/data/dataset.ts';
import { Encoder, trainingColumnsOf } from '../../../app/data/encoding.ts';
import { Classifier } from '../../../app/models/classifier.ts';
import { type PredictionFormat, predictionWriter } from '../../../app/models/prediction-text.ts';
import { writeAtomically } from '../../disk.ts';
import type { DataOrigin } from '../../origins.ts';
import type { Context } from '../context.ts';
import type { RowProgress } from '../protocol.ts';
import { openOrigin } from '../sources.ts';
import { readModel } from '../stored-models.ts';

export interface PredictInput {
  blobId: number;
  origin: DataOrigin;
  options: ReadOptions;
  format: PredictionFormat;
  scores: boolean;
  /** A file's path, or a stream. */
  output: string | WritableStream<string>;
}

export async function predict(input: PredictInput, context: Context<RowProgress>) {
  const model = await readModel(context.store, input.blobId);
  const { encoding } = model;
  const purpose = {
    like: trainingColumnsOf(encoding),
    labels: 'optional',
    keepCells: input.format === 'rows',
  } as const;
  const reading = await openOrigin(input.origin, input.options, purpose, context);
  const encoder = new Encoder(encoding, reading.describe());
  const classifier = new Classifier(model);
  const writer = predictionWriter(input.format, encoding.classes, input.scores);
  let rows = 0;

  async function* text(): AsyncGenerator<string> {
    yield writer.head(reading.header);
    for await (const chunk of reading.chunks) {
      encoder.update(reading.describe());
      const predictions = classifier.predict(
        Array.from(chunk.labels, (_, row) => encoder.encode(chunk, row)),
      );
      yield predictions.map((prediction, row) => writer.line(prediction, chunk.cells?.[row] ?? [])).join('');
      rows += predictions.length;
      context.tick(() => ({ rows, fraction: reading.fraction() }));
    }
  }

  if (typeof input.output === 'string') {
    await writeAtomically(input.output, text());
  } else {
    const stream = input.output.getWriter();
    for await (const piece of text()) await stream.write(piece);
    await stream.close();
  }
  encoder.update(reading.describe());
  return { rows, warnings: [...reading.describe().warnings, ...encoder.warnings] };
}

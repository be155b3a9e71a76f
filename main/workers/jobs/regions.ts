import { Encoder } from '../../../app/data/encoding.ts';
import { sampleExamples } from '../../../app/data/order.ts';
import type { Kernel } from '../../../app/engine/kernel.ts';
import { regionsOf, SHOWN_POINTS } from '../../../app/models/regions.ts';
import { readHypothesis } from '../../../app/models/saved-hypothesis.ts';
import type { Plane } from '../../../app/models/views.ts';
import type { Context } from '../context.ts';
import { readModel } from '../stored-models.ts';
import { materialOf } from './survey.ts';
import type { Snapshot } from './train.ts';

export interface RegionsInput {
  experimentId: number;
  kernel: Kernel;
  /** Of a run under way, or the blob of a model. */
  source: Snapshot | number;
  plane: Plane;
}

export async function regions({ experimentId, kernel, source, plane }: RegionsInput, context: Context) {
  const { config } = context.store.experiments.get(experimentId);
  const encoding = context.store.experiments.encodingOf(experimentId);
  const hypothesis =
    typeof source === 'number'
      ? (await readModel(context.store, source)).hypothesis
      : readHypothesis(source.body, source.embedding);
  const { data, include } = materialOf(config, context).training;
  return regionsOf(
    { kernel, encoding, hypothesis },
    sampleExamples(data, new Encoder(encoding, data.description), include, SHOWN_POINTS),
    plane,
  );
}

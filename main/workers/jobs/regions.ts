import { Encoder } from '../../../app/data/encoding.ts';
import { sampleExamples } from '../../../app/data/order.ts';
import type { Kernel } from '../../../app/engine/kernel.ts';
import { readRule, ruleOf } from '../../../app/core/hypothesis.ts';
import { regionsOf, SHOWN_POINTS } from '../../../app/models/regions.ts';
import type { Plane } from '../../../app/models/views.ts';
import { readExamples } from '../../../app/core/state.ts';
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

async function learned(source: RegionsInput['source'], { store }: Context) {
  if (typeof source === 'number') {
    const { hypothesis } = await readModel(store, source);
    return { vectors: hypothesis.vectors, rule: ruleOf(hypothesis) };
  }
  const vectors = readExamples(source.vectors);
  return { vectors, rule: readRule(source.rule, vectors.length) };
}

export async function regions({ experimentId, kernel, source, plane }: RegionsInput, context: Context) {
  const { config } = context.store.experiments.get(experimentId);
  const encoding = context.store.experiments.encodingOf(experimentId);
  const classifier = { kernel, encoding, ...(await learned(source, context)) };
  const { data, include } = materialOf(config, context).training;
  return regionsOf(
    classifier,
    sampleExamples(data, new Encoder(encoding, data.description), include, SHOWN_POINTS),
    plane,
  );
}

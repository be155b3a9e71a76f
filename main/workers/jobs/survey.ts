import type { Config } from '../../../app/studies/config.ts';
import { gatherMaterial, type Material } from '../../../app/studies/material.ts';
import { prepare, type Preparation } from '../../../app/studies/survey.ts';
import type { Context } from '../context.ts';
import { readModel } from '../stored-models.ts';

/** Every chunk that is read is a chance to stop. */
export function materialOf(config: Config, context: Pick<Context, 'store' | 'tick'>): Material {
  return gatherMaterial(config, (id) => {
    const data = context.store.datasets.open(id);
    const read = (chunk: number) => {
      context.tick();
      return data.read(chunk);
    };
    return { ...data, read };
  });
}

/** `modelBlob` is the model that goes on training, if any. */
export async function survey(
  input: { config: Config; modelBlob: number | null },
  context: Context,
): Promise<Preparation> {
  const model = input.modelBlob === null ? undefined : await readModel(context.store, input.modelBlob);
  return prepare(input.config, materialOf(input.config, context), model?.encoding);
}

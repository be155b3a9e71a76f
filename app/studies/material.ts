// The training and held-out rows of an experiment, encoded.
import { Encoder, type Encoding } from '../data/encoding.ts';
import { ALL_ROWS, exampleBatches, type RowFilter, type StoredData } from '../data/order.ts';
import { stratifiedSplit } from '../data/split.ts';
import type { LabelledExample } from '../core/example.ts';
import type { Config } from './config.ts';

export interface Rows {
  data: StoredData;
  include: RowFilter;
}

export interface Material {
  training: Rows;
  test: Rows | null;
}

export function gatherMaterial(config: Config, open: (datasetId: number) => StoredData): Material {
  const data = open(config.datasetId);
  if (config.test.kind === 'split') {
    const { training, test } = stratifiedSplit(data, config.test.share, config.seed);
    return { training: { data, include: training }, test: { data, include: test } };
  }
  const test =
    config.test.kind === 'dataset' ? { data: open(config.test.datasetId), include: ALL_ROWS } : null;
  return { training: { data, include: ALL_ROWS }, test };
}

/** Each repeat has its own seed, which all learners share, so that their results can be paired. */
export function seedOf(config: Pick<Config, 'seed'>, repeat: number): number {
  return config.seed + repeat;
}

export function shuffleSeedOf(config: Pick<Config, 'seed' | 'order'>, repeat: number): number | null {
  return config.order === 'shuffle' ? seedOf(config, repeat) : null;
}

export function batchesOf(
  { data, include }: Rows,
  encoding: Encoding,
  shuffleSeed: number | null = null,
  skip = 0,
): Generator<LabelledExample[]> {
  return exampleBatches(data, new Encoder(encoding, data.description), { include, shuffleSeed, skip });
}

// From a fit's settings and rows to what its trials share.
import type { Encoding } from '../../data/encoding.ts';
import { isTable } from '../../data/encoding/schema.ts';
import type { TrainingSet } from '../../learners/fit/descent.ts';
import type { Decision } from '../../models/decision.ts';
import type { Rows } from '../rows.ts';
import type { Candidate, FitSettings } from './candidate.ts';
import { featureCalled } from './encoding.ts';
import { CANDIDATES, NEWTON } from './rivals.ts';
import { trainingSetOf } from './sample.ts';

export interface Problem {
  set: TrainingSet;
  settings: FitSettings;
  candidates: readonly Candidate[];
  encoding: Encoding;
  decision: Decision | null;
}

/** Newton's kernel takes in every feature that a row has, so it cannot do without some of LIBSVM data's. */
export function candidatesFor(hasColumns: boolean, without: readonly string[]): readonly Candidate[] {
  return CANDIDATES.filter((candidate) => candidate !== NEWTON || hasColumns || !without.length);
}

export function* problemOf(
  rows: Rows,
  given: Pick<Problem, 'settings' | 'encoding' | 'decision'>,
  without: readonly string[],
): Generator<void, Problem> {
  const { encoding, settings } = given;
  const features = new Set(isTable(encoding) ? [] : without.flatMap((name) => featureCalled(name) ?? []));
  const set = yield* trainingSetOf(rows, encoding, settings.seed, features);
  return { ...given, set, candidates: candidatesFor(isTable(encoding), without) };
}

import { expectState, readField, readNumber, type State } from '../../core/state.ts';
import { FourierFeatures, type Spectrum } from '../../engine/fourier.ts';
import type { EmbeddingKind } from './embedding.ts';

export function readSpectrum(state: State): Spectrum {
  const [seed, count] = ['seed', 'count'].map((name) => readNumber(readField(state, name)));
  expectState(Number.isSafeInteger(seed) && Number.isSafeInteger(count) && count > 0);
  return { seed, count };
}

/** φ(x) = (cos u·x, sin u·x)/√B. There are no vectors: a seed gives the frequencies u. */
export const fourier: EmbeddingKind = {
  name: 'fourier',
  vectorsAreCases: false,
  size: (state) => readSpectrum(state).count,
  width: (_, state) => 2 * readSpectrum(state).count,
  load: (engine, kernel, _, state) => new FourierFeatures(engine, kernel, readSpectrum(state)),
};

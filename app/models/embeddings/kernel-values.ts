import { SupportSet } from '../../engine/support-set.ts';
import type { EmbeddingKind } from './embedding.ts';

/** φᵢ(x) = k(xᵢ, x) */
export const kernelValues: EmbeddingKind = {
  name: 'kernel',
  vectorsAreCases: true,
  width: (vectors) => vectors.length,
  load: (engine, kernel, vectors) => new SupportSet(engine, kernel, vectors),
};

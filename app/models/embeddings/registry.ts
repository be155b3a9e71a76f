import type { Hypothesis } from '../../core/hypothesis.ts';
import { expectState } from '../../core/state.ts';
import type { EmbeddingKind } from './embedding.ts';
import { fourier } from './fourier.ts';
import { kernelValues } from './kernel-values.ts';
import { learnedSpace } from './learned-space.ts';
import { linear } from './linear.ts';

const EMBEDDINGS: readonly EmbeddingKind[] = [kernelValues, fourier, learnedSpace, linear];

export function embeddingKindOf({ embedding }: Pick<Hypothesis, 'embedding'>): EmbeddingKind {
  const kind = embedding ? EMBEDDINGS.find(({ name }) => name === embedding.kind) : kernelValues;
  expectState(kind !== undefined);
  return kind;
}

export function sizeOf(hypothesis: Hypothesis): number {
  return embeddingKindOf(hypothesis).size?.(hypothesis.embedding?.state ?? {}) ?? hypothesis.vectors.length;
}

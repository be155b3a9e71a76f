// A scorer weighs values φ(x). They are kernel values, unless its hypothesis names one of the embeddings in the registry.
import type { Example } from '../../core/example.ts';
import type { State } from '../../core/state.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Kernel } from '../../engine/kernel.ts';
import type { Vector } from '../../engine/vector.ts';

/** Computes φ(x). A support set is the usual one. */
export interface Embedder {
  row(x: Example, out: Vector): Vector;
  /** Announces the next examples. It changes no result. */
  lookAhead(examples: readonly Example[]): void;
  release(): void;
}

export interface EmbeddingKind {
  /** As the model file spells it. */
  name: string;
  /** Whether each φᵢ is the likeness to vector i, so that the vectors can be shown as cases in the user's columns. */
  vectorsAreCases: boolean;
  /** What the budget counts, where that is not the vectors. */
  size?(state: State): number;
  /** The length of φ(x). The state comes from a file, so this also checks it. */
  width(vectors: readonly Example[], state: State): number;
  load(engine: Engine, kernel: Kernel, vectors: readonly Example[], state: State): Embedder;
}

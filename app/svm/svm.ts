import type { Engine } from '../engine/engine.ts';
import type { LabelledExample } from '../engine/example.ts';
import type { Kernel } from '../engine/kernel.ts';
import { InputError } from '../errors.ts';
import type { ChunkLearner, Solution } from '../learners/kit/learner.ts';
import { weighClasses } from './class-weights.ts';
import { KernelRows } from './kernel-rows.ts';
import { type ClassSide, solveOneAgainstOne } from './one-against-one.ts';
import { paced } from './progress.ts';

const MEGABYTE = 2 ** 20;
/** The solver's arrays, its records of shrinking, and the lists that hold the examples. */
const BYTES_PER_EXAMPLE = 200;

const NOT_CONVERGED =
  'The SVM solver stopped before it converged, so the model may be poor. Scale the features, or lower C.';
const ONE_CLASS =
  'Training began with rows of one class only, so a sample of them was kept in place of support vectors. ' +
  'If the rows are sorted by class, shuffle them.';

export interface SvmOptions {
  C: number;
  classWeights: string | null;
  /** In megabytes. */
  cache: number;
  /** In rows; Infinity for all at once. */
  chunk: number;
}

/** At most that many, at even intervals. */
function thin<Item>(items: readonly Item[], limit: number): Item[] {
  const count = Math.min(items.length, limit);
  return Array.from({ length: count }, (_, i) => items[Math.floor((i * items.length) / count)]);
}

/** The soft-margin SVM. One kernel cache serves all its solutions, so it works on one at a time. */
export class Svm implements ChunkLearner {
  readonly chunkRows: number;
  private readonly options: SvmOptions;
  private readonly rows: KernelRows;

  constructor(engine: Engine, kernel: Kernel, options: SvmOptions) {
    this.chunkRows = options.chunk;
    this.options = options;
    this.rows = new KernelRows(engine, kernel, options.cache * MEGABYTE);
  }

  workingBytes(examples: number): number {
    return Math.min(this.options.cache * MEGABYTE, 8 * examples ** 2) + BYTES_PER_EXAMPLE * examples;
  }

  *solve(examples: readonly LabelledExample[], classes: readonly string[]): Generator<number, Solution> {
    const { hypothesis, converged } = yield* paced(
      solveOneAgainstOne(this.rows, this.sidesOf(examples, classes)),
    );
    if (hypothesis.vectors.length || this.chunkRows === Infinity || !examples.length) {
      return { hypothesis, warnings: converged ? [] : [NOT_CONVERGED] };
    }
    // A lone class has no boundary and so no support vectors. Any of its rows may become one when another class
    // arrives, so a chunk's worth of them is kept, with no weight.
    return { hypothesis: { ...hypothesis, vectors: thin(examples, this.chunkRows) }, warnings: [ONE_CLASS] };
  }

  private sidesOf(examples: readonly LabelledExample[], classes: readonly string[]): ClassSide[] {
    const groups = classes.map((): LabelledExample[] => []);
    for (const x of examples) groups[x.label].push(x);
    const counts = groups.map((group) => group.length);
    return weighClasses(this.options.classWeights ?? '', classes, counts).map((weight, label) => {
      const cost = this.options.C * weight;
      if (cost > 0 && cost < Infinity) return { examples: groups[label], cost };
      throw new InputError(
        `C times the weight of class "${classes[label]}" is out of range. Bring both nearer to 1.`,
        'C',
      );
    });
  }
}

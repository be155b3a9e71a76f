// An engine has a heap of its own, which goes when the engine is dropped. That suits the library, but V8's sandbox,
// and so Electron, holds only about 125 WebAssembly memories, dropped ones included. So the engines of a worker share
// one heap, and hand their part of it back when their job or trial ends.
import { Heap } from './heap.ts';
import type { Simd } from './simd.generated.ts';

export { OutOfMemoryError } from './heap.ts';

let sharedHeap: Heap | undefined;
/** The engines of the job that is running now. */
let borrowers: Engine[] | undefined;

/** The SIMD loops and the memory they work in. */
export class Engine {
  readonly simd: Simd;
  private heap: Heap | undefined;
  private readonly arrays = new Set<Float64Array>();

  constructor() {
    this.heap = borrowers ? (sharedHeap ??= new Heap()) : new Heap();
    this.simd = this.heap.simd;
    borrowers?.push(this);
  }

  /** At least that many zeros. The array's byteOffset is its address. */
  allocate(doubles: number): Float64Array {
    const untouched = this.heap?.highWater ?? 0;
    const array = this.reserve(doubles);
    return array.fill(0, 0, Math.max(0, (untouched - array.byteOffset) / 8));
  }

  /** Like `allocate`, but the array holds anything, so the pages of it that stay unused cost no memory. */
  reserve(doubles: number): Float64Array {
    if (!this.heap) throw new Error('An engine was used after its job or trial had ended.');
    const array = this.heap.take(doubles);
    this.arrays.add(array);
    return array;
  }

  /** Takes back an array as `allocate` or `reserve` returned it. */
  release(array: Float64Array): void {
    if (this.arrays.delete(array)) this.heap?.giveBack(array);
  }

  /** Releases every array. The engine must not be used again. */
  close(): void {
    for (const array of this.arrays) this.release(array);
    this.heap = undefined;
  }
}

/** For a thread that does one job at a time: the job's engines share the thread's heap, and end with the job. */
export async function withSharedHeap<Result>(job: () => Result | Promise<Result>): Promise<Result> {
  const own: Engine[] = (borrowers = []);
  try {
    return await job();
  } finally {
    borrowers = undefined;
    for (const engine of own) engine.close();
  }
}

/** The most of this thread's shared heap that has been in use. Only the end of the thread frees it. */
export const sharedHeapBytes = () => sharedHeap?.highWater ?? 0;

/** Runs one of a job's many trials. The engines that its steps make end with it, so its result must hold none. */
export function* withOwnEngines<Step, Result>(steps: Generator<Step, Result>): Generator<Step, Result> {
  const own: Engine[] = [];
  try {
    for (;;) {
      const earlier = borrowers?.length;
      let step: IteratorResult<Step, Result>;
      try {
        step = steps.next();
      } finally {
        own.push(...(borrowers?.slice(earlier) ?? []));
      }
      if (step.done) return step.value;
      yield step.value;
    }
  } finally {
    for (const engine of own) engine.close();
  }
}

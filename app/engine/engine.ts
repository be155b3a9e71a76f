import { InputError } from '../core/errors.ts';
import { binary, type Simd } from './simd.generated.ts';

const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_536;
const CACHE_LINE = 64;
const LARGEST_BALLAST_BYTES = 2 ** 28;

let compiled: WebAssembly.Module | undefined;

export class OutOfMemoryError extends InputError {}

interface Block {
  start: number;
  end: number;
}

/** The SIMD loops and the memory they work in. All of it is released when the engine is dropped. */
export class Engine {
  readonly simd: Simd;
  // Shared memory, though only one thread uses it: growing it leaves earlier views valid.
  private readonly memory = new WebAssembly.Memory({ initial: 2, maximum: MAX_PAGES, shared: true });
  /** The first page holds the loops' own tables. */
  private top = PAGE_BYTES;
  /** In address order, and never adjacent. */
  private readonly freeBlocks: Block[] = [];
  /** V8 does not count shared memory. This untouched buffer makes it collect dropped engines in time. */
  protected ballast: ArrayBuffer | undefined;

  constructor() {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(binary), (char) => char.charCodeAt(0)));
    const instance = new WebAssembly.Instance(compiled, { env: { memory: this.memory } });
    this.simd = instance.exports as unknown as Simd;
  }

  /** At least that many zeros. The array's byteOffset is its address. */
  allocate(doubles: number): Float64Array {
    const bytes = Math.max(1, Math.ceil((doubles * 8) / CACHE_LINE)) * CACHE_LINE;
    const index = this.freeBlocks.findIndex(({ start, end }) => end - start >= bytes);
    if (index < 0) {
      const start = this.extend(bytes);
      return new Float64Array(this.memory.buffer, start, bytes / 8);
    }
    const block = this.freeBlocks[index];
    const array = new Float64Array(this.memory.buffer, block.start, bytes / 8).fill(0);
    block.start += bytes;
    if (block.start === block.end) this.freeBlocks.splice(index, 1);
    return array;
  }

  /** Takes back an array as `allocate` returned it. */
  release(array: Float64Array): void {
    const blocks = this.freeBlocks;
    const freed = { start: array.byteOffset, end: array.byteOffset + array.byteLength };
    let index = blocks.findLastIndex((block) => block.start < freed.start) + 1;
    if (blocks[index]?.start === freed.end) freed.end = blocks.splice(index, 1)[0].end;
    if (blocks[index - 1]?.end === freed.start) freed.start = blocks.splice(--index, 1)[0].start;
    blocks.splice(index, 0, freed);
  }

  private extend(bytes: number): number {
    const pages = this.memory.buffer.byteLength / PAGE_BYTES;
    // One page to spare keeps every address that a loop computes below 2³².
    const needed = Math.ceil((this.top + bytes) / PAGE_BYTES) + 1;
    if (needed > pages) {
      try {
        this.memory.grow(Math.max(needed, Math.min(2 * pages, MAX_PAGES)) - pages);
      } catch {
        throw new OutOfMemoryError('The engine has no more memory: it can address 4 GiB at most.');
      }
      this.ballast = new ArrayBuffer(Math.min(this.memory.buffer.byteLength, LARGEST_BALLAST_BYTES));
    }
    this.top += bytes;
    return this.top - bytes;
  }
}

// Pieces of a learner's memory that save, load and measure themselves.
import { expectState, type Part, readField, readList, readNumber, type State } from '../../core/state.ts';
import { outputCount } from './margins.ts';

/** A few named numbers. */
export class Counters<Name extends string> implements Part {
  readonly values: Record<Name, number>;

  constructor(initial: Record<Name, number>) {
    this.values = { ...initial };
  }

  get bytes(): number {
    return 8 * Object.keys(this.values).length;
  }

  save(): State {
    return { ...this.values };
  }

  load(state: State): void {
    for (const name in this.values) this.values[name] = readNumber(readField(state, name));
  }
}

/** Hands out the slots of a support set so that, once it is full, each is the oldest vector's. */
export class Ring implements Part {
  readonly bytes = 8;
  private readonly capacity: number;
  private position = 0;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  next(): number {
    const slot = this.position;
    this.position = (slot + 1) % this.capacity;
    return slot;
  }

  save(): State {
    return this.position;
  }

  load(state: State): void {
    this.position = readNumber(state);
    expectState(Number.isInteger(this.position) && this.position >= 0 && this.position < this.capacity);
  }
}

/** A part that can turn from the first class's point of view to the second's. */
interface SignedPart extends Part {
  negate?(): void;
}

/** One part for each output. When a third class appears, the single output f becomes the two outputs −f and f. */
export class PerOutput<Item extends SignedPart> implements Part {
  readonly items: Item[];
  private readonly create: () => Item;

  constructor(classes: number, create: () => Item, outputs = outputCount(classes)) {
    this.create = create;
    this.items = Array.from({ length: outputs }, create);
  }

  get bytes(): number {
    return this.items.reduce((sum, item) => sum + item.bytes, 0);
  }

  widen(classes: number): void {
    if (this.items.length === 1) {
      const mirror = this.create();
      mirror.load(this.items[0].save());
      mirror.negate?.();
      this.items.unshift(mirror);
    }
    while (this.items.length < classes) this.items.push(this.create());
  }

  save(): State {
    return this.items.map((item) => item.save());
  }

  load(state: State): void {
    readList(state, this.items.length).forEach((item, output) => this.items[output].load(item));
  }
}

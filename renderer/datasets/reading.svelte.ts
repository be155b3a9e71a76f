import type { PickedFile } from '../../app/contract.ts';
import type { Message } from '../../app/core/message.ts';
import type { Column, Preview, ReadOptions } from '../../app/data/dataset.ts';
import { type Action, query } from '../state/action.svelte.ts';
import type { Like } from '../state/prompts.svelte.ts';
import { call } from '../state/workbench.ts';

/** A file with the user's corrections to how it is read, and a preview that follows them. */
export class Reading {
  options = $state.raw<ReadOptions>({});
  like = $state.raw<Like>();
  readonly preview: Action<Preview>;
  /** Choices for columns that the table may not have as it is now cut. Each returns with its column. */
  #waiting: Pick<ReadOptions, 'label' | 'sequence' | 'types'> = {};

  constructor(file: PickedFile, like: Like, labels?: 'optional') {
    this.like = like;
    const ask = () =>
      call('datasets.preview', { file: file.token, options: this.options, like: this.like, labels });
    this.preview = query(async () => {
      const { options } = this;
      const preview = await ask();
      return this.options === options && this.#restoreChoices(preview.names) ? ask() : preview;
    });
  }

  /** What the user set, or else what was worked out from the content. */
  get inForce(): ReadOptions {
    const found = this.preview.value?.options;
    return { ...found, ...this.options, target: this.options.target ?? found?.target };
  }

  get problem(): Message | null {
    const { failure, value } = this.preview;
    return failure?.message ?? value?.problem ?? null;
  }

  /** Whether the preview shows the options as they are now, and finds no fault. */
  get isReady(): boolean {
    return this.preview.value !== undefined && !this.preview.busy && this.problem === null;
  }

  correct(change: ReadOptions): void {
    const options = { ...this.options, ...change };
    if ('sheet' in change) delete options.headerRow;
    if (['separator', 'headerRow', 'sheet', 'quote', 'encoding'].some((key) => key in change)) {
      const { label, sequence, types = [] } = this.#waiting;
      this.#waiting = {
        label: options.label ?? label,
        sequence: options.sequence ?? sequence,
        types: [...types, ...(options.types ?? [])],
      };
      delete options.label;
      delete options.sequence;
      delete options.types;
    }
    this.options = options;
  }

  setLabel(label: string | undefined): void {
    delete this.#waiting.label;
    this.#unmark(label);
    this.correct({ label, target: undefined, types: this.#typesBesides(label, this.inForce.label) });
  }

  setSequence(sequence: string): void {
    delete this.#waiting.sequence;
    this.correct({ sequence, target: undefined, types: this.#typesBesides(sequence) });
  }

  /** Without a type, it is worked out from the cells again. */
  setType(column: string, type: Column['type'] | undefined): void {
    this.#unmark(column);
    this.correct({ types: [...this.#typesBesides(column), ...(type ? [{ column, type }] : [])] });
  }

  /** A column that is put to another use no longer marks the sequences. */
  #unmark(column: string | undefined): void {
    const { sequence, ...others } = this.options;
    if (sequence === column) this.options = others;
  }

  /** Whether any has returned. */
  #restoreChoices(names: string[]): boolean {
    const { label, sequence, types = [] } = this.#waiting;
    const [hasLabel, hasSequence] = [label, sequence].map(
      (name) => name !== undefined && names.includes(name),
    );
    const returning = types.filter(({ column }) => names.includes(column));
    if (!hasLabel && !hasSequence && !returning.length) return false;
    this.#waiting = {
      label: hasLabel ? undefined : label,
      sequence: hasSequence ? undefined : sequence,
      types: types.filter((one) => !returning.includes(one)),
    };
    this.options = {
      ...this.options,
      ...(hasLabel && { label }),
      ...(hasSequence && { sequence }),
      types: [...this.#typesBesides(), ...returning],
    };
    return true;
  }

  #typesBesides(...columns: (string | undefined)[]) {
    return this.options.types?.filter(({ column }) => !columns.includes(column)) ?? [];
  }
}

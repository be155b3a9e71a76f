import type { PickedFile } from '../../app/contract.ts';
import type { Message } from '../../app/core/message.ts';
import type { ColumnType, Preview, ReadOptions } from '../../app/data/dataset.ts';
import { type Action, query } from '../state/action.svelte.ts';
import type { Like } from '../state/prompts.svelte.ts';
import { call } from '../state/workbench.ts';

/** A file with the user's corrections to how it is read, and a preview that follows them. */
export class Reading {
  options = $state.raw<ReadOptions>({});
  like = $state.raw<Like>();
  readonly preview: Action<Preview>;

  constructor(file: PickedFile, like: Like) {
    this.like = like;
    this.preview = query(() =>
      call('datasets.preview', { file: file.token, options: this.options, like: this.like }),
    );
  }

  /** What the user set, or else what was worked out from the content. */
  get inForce(): ReadOptions {
    return { ...this.preview.value?.options, ...this.options };
  }

  get problem(): string | Message | null {
    const { failure, value } = this.preview;
    return failure?.message ?? value?.problemParts ?? value?.problem ?? null;
  }

  correct(change: ReadOptions): void {
    const options = { ...this.options, ...change };
    // These give the table other columns, which the earlier choices would no longer name.
    if ('separator' in change || 'headerRow' in change || 'sheet' in change) {
      delete options.label;
      delete options.types;
    }
    this.options = options;
  }

  setLabel(label: string): void {
    this.correct({ label, types: this.#typesBesides(label) });
  }

  setType(column: string, type: ColumnType): void {
    this.correct({ types: [...this.#typesBesides(column), { column, type }] });
  }

  #typesBesides(column: string) {
    return this.options.types?.filter((other) => other.column !== column) ?? [];
  }
}

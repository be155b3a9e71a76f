import { type Failure, toFailure } from '../../../app/core/errors.ts';
import type { Config } from '../../../app/studies/config.ts';
import type { Experiment, Survey } from '../../../app/studies/experiment.ts';
import { cautionsOf } from '../../../app/studies/plan.ts';
import { Action } from '../../state/action.svelte.ts';
import { call } from '../../state/workbench.ts';
import { configOf, type Draft } from '../draft.ts';

/** How long the settings must stand still before the data is looked at. */
const SETTLE_MS = 250;

/** The settings that a survey depends on. */
const surveyKey = ({ kind, datasetId, test, kernel, scale, order, seed }: Config) =>
  JSON.stringify([kind, datasetId, test, kernel, scale, order, seed]);

/** What can be known of a draft before it runs: its faults, its cautions, and how the kernel suits the data. */
export class LivePreflight {
  readonly #draft: () => Draft;
  readonly #surveying = new Action<{ key: string; survey: Survey }>();
  readonly #origin: Experiment | undefined;

  readonly #checked = $derived.by(() => {
    try {
      const config = configOf(this.#draft());
      return { config, cautions: cautionsOf(config), fault: null };
    } catch (error) {
      return { config: null, cautions: [], fault: toFailure(error) };
    }
  });
  readonly #key = $derived(this.config && surveyKey(this.config));

  /** An experiment that the draft came from spares the first survey. */
  constructor(draft: () => Draft, origin?: Experiment) {
    this.#draft = draft;
    this.#origin = origin;
    if (origin) this.#surveying.value = { key: surveyKey(origin.config), survey: origin.survey };
    $effect(() => {
      const key = this.#key;
      const timer = setTimeout(() => this.#survey(key), SETTLE_MS);
      return () => {
        clearTimeout(timer);
        this.#surveying.cancel();
        this.#surveying.failure = null;
      };
    });
  }

  #survey(key: string | null): void {
    const { config } = this;
    if (!config || !key || this.survey) return;
    void this.#surveying.run(async (task) => ({
      key,
      survey: await call('experiments.survey', { config, task }),
    }));
  }

  /** Null while a field is at fault. */
  get config(): Config | null {
    return this.#checked.config;
  }

  get fault(): Failure | null {
    return this.#checked.fault ?? this.#surveying.failure;
  }

  get survey(): Survey | undefined {
    const { value } = this.#surveying;
    return value?.key === this.#key ? value.survey : undefined;
  }

  /** Without those that the experiment's own page shows. */
  get warnings(): string[] {
    const all = [...this.#checked.cautions, ...(this.survey?.warnings ?? [])];
    return all.filter((warning) => !this.#origin?.survey.warnings.includes(warning));
  }
}

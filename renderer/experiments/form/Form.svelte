<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Wand from '@lucide/svelte/icons/wand-sparkles';
  import { tick, untrack } from 'svelte';
  import { offeredBy } from '../../../app/studies/offered-settings.ts';
  import Bar from '../../components/Bar.svelte';
  import Checkbox from '../../components/Checkbox.svelte';
  import { provideFaults } from '../../components/faults.svelte.ts';
  import Message from '../../components/Message.svelte';
  import { offerSettings } from '../../components/offered-settings.ts';
  import Segmented from '../../components/Segmented.svelte';
  import Warnings from '../../components/Warnings.svelte';
  import { Action } from '../../state/action.svelte.ts';
  import { startExperiment } from '../actions.ts';
  import { compares, type Draft, hasSequences, type Mode, MODE_TITLES } from '../draft/draft.ts';
  import { dataOf } from '../draft/more-data.ts';
  import DataFields from './DataFields.svelte';
  import FitFields from './FitFields.svelte';
  import JudgingFields from './JudgingFields.svelte';
  import KernelFields from './KernelFields.svelte';
  import LearnerFields from './LearnerFields.svelte';
  import type { LivePreflight } from './preflight.svelte.ts';
  import StreamFields from './StreamFields.svelte';
  import StudyFields from './StudyFields.svelte';

  interface Props {
    draft: Draft;
    preflight: LivePreflight;
    name?: string;
    hint?: string;
    onstart?: () => void;
  }
  let { draft = $bindable(), preflight, name, hint, onstart }: Props = $props();

  const HINTS: Partial<Record<Mode, string>> = {
    fit: 'It chooses all its other settings itself.',
    incremental: 'Folds run in parallel.',
  };

  const comparesLearners = $derived(compares(draft.mode));
  const ofRows = $derived(!hasSequences(draft));
  const starting = new Action<number>();
  starting.forgetOnChange(() => draft);
  let form: HTMLFormElement;
  /** A draft that came from a tuned experiment is run tuned, until the user says otherwise. */
  const offersTuning = $derived.by(() => (void draft, untrack(() => draft.tune)));
  let hasTried = $state(false);

  offerSettings((key) => !preflight.config || offeredBy({ config: preflight.config })(key));

  // Data that has not been picked yet is no fault until the user asks for a run.
  const faults = provideFaults(() =>
    draft.datasetId === null && !hasTried ? null : (preflight.fault ?? starting.failure),
  );

  async function start(tune: boolean) {
    if (starting.busy) return;
    hasTried = true;
    const { config } = preflight;
    if (config) {
      const input = {
        config: tune && 'tune' in config ? { ...config, tune } : config,
        data: dataOf(draft),
        name: name || undefined,
      };
      if (await starting.run((task) => startExperiment({ ...input, task }))) return onstart?.();
    }
    await tick();
    form?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }
</script>

<form bind:this={form} aria-label="Settings" onsubmit={(event) => (event.preventDefault(), start(false))}>
  <div class="fields">
    <Segmented
      label="Kind of experiment"
      options={(Object.entries(MODE_TITLES) as [Mode, string][]).filter(([mode]) => ofRows || compares(mode))}
      bind:value={draft.mode}
    />
    <DataFields bind:draft split={preflight.split} />
    {#if draft.mode === 'fit'}<FitFields bind:draft leaks={preflight.leaks} />{:else}
      <KernelFields
        bind:draft
        gamma={preflight.config?.kind === 'benchmark' ? undefined : preflight.found?.kernel.gamma}
      />
      {#if draft.mode === 'incremental'}
        <StudyFields bind:draft />
      {:else}
        <LearnerFields bind:draft />
        <JudgingFields bind:draft />
      {/if}
      <StreamFields bind:draft />
    {/if}
  </div>
  <div class="launch stack">
    {#if faults.unclaimed || preflight.warnings.length}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="messages stack" tabindex="0">
        {#if faults.unclaimed}<Message tone="danger" text={faults.unclaimed.message} />{/if}
        <Warnings warnings={preflight.warnings} />
      </div>
    {/if}
    {#if comparesLearners}
      {#if offersTuning && ofRows}
        <Checkbox label="Tune" help="The original was tuned." bind:checked={draft.tune} />
      {/if}
      <Checkbox label="Slow motion" help="Lets you watch it learn." bind:checked={draft.slowMotion} />
    {/if}
    <div class="row">
      <button class="button primary run"><Play />{draft.mode === 'fit' ? 'Fit a model' : 'Run'}</button>
      {#if comparesLearners && !offersTuning && ofRows}
        <button type="button" class="button" aria-describedby="launch-hint" onclick={() => start(true)}>
          <Wand />Tune and run
        </button>
      {/if}
    </div>
    {#if starting.busy}
      <div class="row">
        <span class="hint">Reading the data</span>
        <Bar label="Reading the data" fraction={starting.progress?.fraction ?? null} />
        <button type="button" class="button quiet" onclick={() => starting.cancel()}>Stop</button>
      </div>
    {:else}
      <p id="launch-hint" class="hint">
        {hint ??
          HINTS[draft.mode] ??
          (ofRows
            ? 'Tuning picks the settings that you left empty.'
            : 'A sweep tries several values of a setting.')}
      </p>
    {/if}
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    border-right: 1px solid var(--line);
    background: var(--surface);
  }
  .fields {
    --segment-padding: 4px 3px;
    position: relative;
    padding: var(--gap) var(--gap) 0;
    overflow-y: auto;
    scroll-padding: 48px;
  }
  .fields > :global([role='radiogroup']) {
    display: grid;
    grid-template-columns: 1fr 1fr;
  }
  .launch {
    gap: 6px;
    padding: 10px var(--gap) 8px;
    border-top: 1px solid var(--line);
  }
  .messages {
    gap: 6px;
    max-height: 22vh;
    overflow-y: auto;
    font-size: var(--small);
  }
  .run {
    flex: 1;
  }
</style>

<script lang="ts">
  import { isNumeric, targetIn } from '../../app/core/target.ts';
  import { countWhere } from '../../app/data/counting.ts';
  import { isNumber } from '../../app/data/table/numbers.ts';
  import Segmented from '../components/Segmented.svelte';
  import { untrack } from 'svelte';
  import type { Dataset } from '../../app/contract.ts';
  import { datasetName } from '../../app/data/dataset-name.ts';
  import { counted } from '../../app/data/wording.ts';
  import ActionStatus from '../components/ActionStatus.svelte';
  import Bar from '../components/Bar.svelte';
  import Dialog from '../components/Dialog.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { releaseFile } from '../state/files.ts';
  import { workspace } from '../state/workspace.svelte.ts';
  import type { ImportRequest } from '../state/prompts.svelte.ts';
  import { call } from '../state/workbench.ts';
  import Advice from './Advice.svelte';
  import LabelColumnField from './LabelColumnField.svelte';
  import Labels from './Labels.svelte';
  import { rememberAcrossReload } from './pending-import.ts';
  import PreviewTable from './PreviewTable.svelte';
  import ReadFields from './ReadFields.svelte';
  import { Reading } from './reading.svelte.ts';
  import { FORMAT_TITLES } from './wording.ts';

  let { question, answer }: { question: ImportRequest; answer: (dataset?: Dataset) => void } = $props();

  const { file, like, options = {} } = untrack(() => question);
  const reading = new Reading(file, like);
  reading.options = options;
  const importing = new Action<Dataset>();
  let typedName = $state<string>();
  const name = $derived(typedName ?? datasetName(file.name, reading.options.sheet));

  const preview = $derived(reading.preview.value);
  const templates = $derived(workspace.datasets.filter(({ description }) => description.format !== 'sample'));

  /** Numbers can be classes or measurements, unless the training data has settled that. */
  const isEither = $derived(
    !reading.like &&
      reading.options.sequence === undefined &&
      (reading.inForce.target !== undefined ||
        countWhere(preview?.classes ?? [], ({ name }) => isNumber(name)) >
          Math.max(2, (preview?.classes.length ?? 0) / 2)),
  );

  async function submit() {
    if (importing.busy || !reading.isReady) return;
    const dataset = await importing.run(async (task) => {
      const { options, like } = reading;
      const input = { file: file.token, name: name.trim() || undefined, options, like, task };
      const stored = await rememberAcrossReload({ task, name: file.name }, call('datasets.import', input));
      await workspace.refresh.datasets();
      return stored;
    });
    if (dataset) answer(dataset);
  }

  importing.forgetOnChange(() => [reading.options, reading.like, name]);
  $effect(() => () => {
    importing.cancel();
    void releaseFile(file);
  });
</script>

<Dialog large title="Import {file.name}" onclose={() => answer()} onsubmit={submit}>
  <fieldset class="field-row" style:--field="130px" disabled={importing.busy}>
    <TextField
      label="Name"
      help="The data set is listed under this name."
      bind:value={() => name, (typed) => (typedName = typed)}
    />
    {#if like?.kind !== 'model' && templates.length}
      <SelectField
        label="Read like"
        help="For a test file, pick its training data."
        options={[[undefined, 'Nothing else'], ...templates.map(({ id, name }) => [id, name] as const)]}
        bind:value={() => reading.like?.id, (id) => (reading.like = id ? { kind: 'dataset', id } : undefined)}
      />
    {/if}
    {#if preview}<ReadFields {reading} {preview} />{/if}
  </fieldset>
  <fieldset class="stack" disabled={importing.busy}>
    {#if preview?.names.length || preview?.classes.length || preview?.labelSpread}
      <div class="label">
        {#if preview.names.length}<LabelColumnField {reading} {preview} />{/if}
        {#if preview.classes.length || preview.labelSpread || reading.options.target}
          <div class="stack">
            <div class="row">
              <h3>
                {isNumeric(preview.options)
                  ? 'A number'
                  : counted(preview.classes.length, 'class', 'classes')}
              </h3>
              <span class="hint">
                in {preview.complete ? 'all' : 'the first'}
                {counted(preview.rows, 'row')} · {FORMAT_TITLES[preview.format]}
                {#if preview.columnCount}· {counted(preview.columnCount, 'column')}{/if}
              </span>
              {#if isEither}
                <span class="grow"></span>
                <Segmented
                  label="The label is"
                  options={[
                    ['classes', 'Classes'],
                    ['number', 'A number'],
                  ] as const}
                  bind:value={() => targetIn(reading.inForce), (target) => reading.correct({ target })}
                />
              {/if}
            </div>
            <Labels {...preview} />
          </div>
        {/if}
      </div>
    {/if}
    {#if reading.problem}<Advice tone="danger" text={reading.problem} {reading} />{/if}
    {#if preview}
      {#each preview.warnings as text, i (i)}<Advice tone="warning" {text} {reading} />{/each}
      <PreviewTable {reading} {preview} />
    {:else if !reading.problem}
      <Bar label="Reading the first rows" fraction={null} />
    {/if}
  </fieldset>

  {#snippet footer()}
    <div class="grow"><ActionStatus action={importing} label="Importing" /></div>
    <button type="button" class="button" onclick={() => answer()}>Cancel</button>
    <button class="button primary" disabled={!reading.isReady || importing.busy}> Import </button>
  {/snippet}
</Dialog>

<style>
  .label {
    display: flex;
    gap: var(--inset);
    align-items: start;
    padding: 10px var(--gap);
    border: 1px solid var(--accent);
    border-radius: var(--radius-large);
  }
  .label > :global(.field) {
    flex: none;
    width: 240px;
  }
  .label :global(.field label) {
    color: var(--accent);
  }
  .label > .stack {
    flex: 1;
    gap: 6px;
    min-width: 0;
  }
</style>

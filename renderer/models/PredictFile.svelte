<script lang="ts">
  import { untrack } from 'svelte';
  import type { PickedFile, Reply } from '../../app/contract.ts';
  import { counted } from '../../app/data/wording.ts';
  import ActionStatus from '../components/ActionStatus.svelte';
  import Card from '../components/Card.svelte';
  import Checkbox from '../components/Checkbox.svelte';
  import Message from '../components/Message.svelte';
  import SelectField from '../components/SelectField.svelte';
  import Warnings from '../components/Warnings.svelte';
  import PreviewTable from '../datasets/PreviewTable.svelte';
  import ReadFields from '../datasets/ReadFields.svelte';
  import { Reading } from '../datasets/reading.svelte.ts';
  import { Action } from '../state/action.svelte.ts';
  import { save } from '../state/files.ts';
  import { call } from '../state/workbench.ts';

  let { id, file, chooseAnother }: { id: number; file: PickedFile; chooseAnother: () => void } = $props();

  const reading = new Reading(
    untrack(() => file),
    { kind: 'model', id: untrack(() => id) },
    'optional',
  );
  const predicting = new Action<Reply<'models.predict'>>();
  const preview = $derived(reading.preview.value);
  let scores = $state(false);
  let format = $state<'xlsx'>();
  predicting.forgetOnChange(() => [reading.options, scores, format]);

  async function predict() {
    predicting.value = undefined;
    const result = await predicting.run((task) =>
      call('models.predict', { id, file: file.token, options: reading.options, scores, format, task }),
    );
    if (result) await save(result.file);
  }

  $effect(() => () => predicting.cancel());
</script>

<Card title={file.name} hint="Check that it is read as you meant.">
  {#snippet actions()}
    <button class="button" onclick={chooseAnother}>Choose another…</button>
    <button class="button primary" disabled={predicting.busy} onclick={predict}>Predict and save…</button>
  {/snippet}
  <ActionStatus action={predicting} label="Predicting" />
  {#if predicting.value}
    <Message tone="good" text="Predicted {counted(predicting.value.rows, 'row')}." />
    <Warnings warnings={predicting.value.warnings} parts={predicting.value.warningParts} />
  {:else if reading.problem && !predicting.failure}
    <Message tone="warning" text={reading.problem} />
  {:else if preview}
    <Warnings warnings={preview.warnings} parts={preview.warningParts} />
  {/if}
  <div class="options">
    <SelectField
      label="Save as"
      help={format ? 'Text stays exactly as it is.' : 'With this file’s separator.'}
      options={[
        [undefined, 'CSV'],
        ['xlsx', 'Excel workbook (.xlsx)'],
      ] as const}
      bind:value={format}
    />
    <Checkbox label="Add the scores" help="A column for each class." bind:checked={scores} />
    {#if preview}<ReadFields {reading} {preview} />{/if}
  </div>
  {#if preview}<PreviewTable {reading} {preview} />{/if}
</Card>

<style>
  .options {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(170px, 1fr));
    gap: var(--gap);
    align-items: center;
  }
</style>

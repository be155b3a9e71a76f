<script lang="ts">
  import { untrack } from 'svelte';
  import type { PickedFile, Reply } from '../../app/contract.ts';
  import { checked } from '../../app/core/errors.ts';
  import type { ReadOptions } from '../../app/data/dataset.ts';
  import { uncertainSchema } from '../../app/models/uncertain-rows.ts';
  import type { ModelSummary, RowLabel } from '../../app/models/views.ts';
  import ActionStatus from '../components/ActionStatus.svelte';
  import Card from '../components/Card.svelte';
  import Message from '../components/Message.svelte';
  import TextField from '../components/TextField.svelte';
  import Warnings from '../components/Warnings.svelte';
  import PreviewTable from '../datasets/PreviewTable.svelte';
  import ReadFields from '../datasets/ReadFields.svelte';
  import { Reading } from '../datasets/reading.svelte.ts';
  import { Action } from '../state/action.svelte.ts';
  import { go } from '../state/route.svelte.ts';
  import { call } from '../state/workbench.ts';
  import { parseNumber } from '../text.ts';
  import Labelling from './Labelling.svelte';

  let { model, file, chooseAnother }: { model: ModelSummary; file: PickedFile; chooseAnother: () => void } =
    $props();

  const USUAL_COUNT = 20;

  const reading = untrack(() => new Reading(file, { kind: 'model', id: model.id }, 'optional'));
  const finding = new Action<Reply<'models.uncertain'> & { options: ReadOptions }>();
  const preview = $derived(reading.preview.value);
  let typedCount = $state(String(USUAL_COUNT));

  const find = () =>
    finding.run(async (task) => {
      const { options } = reading;
      const count = checked(uncertainSchema, parseNumber(typedCount) ?? USUAL_COUNT);
      const found = await call('models.uncertain', { id: model.id, file: file.token, options, count, task });
      return { ...found, options };
    });

  async function teach(labels: RowLabel[], task: string) {
    const options = finding.value?.options ?? {};
    const { id } = await call('models.teach', { id: model.id, file: file.token, options, labels, task });
    go('experiments', id);
  }

  $effect(() => () => finding.cancel());
</script>

<Card
  title={file.name}
  hint={finding.value
    ? 'The rows that would teach the most come first.'
    : 'Check that it is read as you meant.'}
>
  {#snippet actions()}
    <button class="button" onclick={chooseAnother}>Choose another…</button>
    {#if !finding.value}
      <button class="button primary" disabled={finding.busy} onclick={find}>Find rows to label</button>
    {/if}
  {/snippet}
  <ActionStatus action={finding} label="Searching" />
  {#if finding.value}
    <Warnings {...finding.value} />
    <Labelling {model} asked={finding.value} {teach} />
  {:else}
    {#if reading.problem && !finding.failure}
      <Message tone="warning" text={reading.problem} />
    {:else if preview}<Warnings {...preview} />{/if}
    <div class="field-row">
      <TextField
        label="How many"
        help="The rows that you will label."
        placeholder={String(USUAL_COUNT)}
        bind:value={typedCount}
      />
      {#if preview}<ReadFields {reading} {preview} />{/if}
    </div>
    {#if preview}<PreviewTable {reading} {preview} />{/if}
  {/if}
</Card>

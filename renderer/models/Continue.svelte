<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { InputError } from '../../app/core/errors.ts';
  import type { ModelSummary } from '../../app/models/views.ts';
  import { DEFAULT_COMPARISON } from '../../app/studies/config.ts';
  import ActionStatus from '../components/ActionStatus.svelte';
  import Card from '../components/Card.svelte';
  import { provideFaults } from '../components/faults.svelte.ts';
  import Checkbox from '../components/Checkbox.svelte';
  import DatasetField from '../datasets/DatasetField.svelte';
  import { heldOutOf, passesOf, splitByOf, streamOf } from '../experiments/draft/config.ts';
  import { draftOf } from '../experiments/draft/draft.ts';
  import { takeContinuation } from '../experiments/draft/duplicate.ts';
  import { dataOf } from '../experiments/draft/more-data.ts';
  import HeldOutFields from '../experiments/form/HeldOutFields.svelte';
  import LateLabelFields from '../experiments/form/LateLabelFields.svelte';
  import SplitField from '../experiments/form/SplitField.svelte';
  import OrderFields from '../experiments/form/OrderFields.svelte';
  import PassesField from '../experiments/form/PassesField.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { go } from '../state/route.svelte.ts';
  import { call } from '../state/workbench.ts';
  import { parseNumber } from '../text.ts';
  import { importDrops } from './drops.svelte.ts';

  let { model }: { model: ModelSummary } = $props();

  const like = $derived({ kind: 'model', id: model.id } as const);
  const starting = new Action();
  const faults = provideFaults(() => starting.failure);
  let draft = $state(
    draftOf(takeContinuation() ?? { config: { ...DEFAULT_COMPARISON, learners: [] }, data: [] }),
  );
  let newClasses = $state(false);
  starting.forgetOnChange(() => [draft, newClasses]);
  importDrops('continue', (datasetId) => (draft.datasetId = datasetId));

  /** Few files need the choice, so it waits for a refusal that names it. */
  let offersNewClasses = $state(false);
  $effect(() => {
    if (starting.failure?.field === 'newClasses') offersNewClasses = true;
  });

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void starting.run(async (task) => {
      const { datasetId, order } = draft;
      if (datasetId === null) throw new InputError('Pick the new data, or import a file.', 'datasetId');
      const seed = parseNumber(draft.seed) ?? DEFAULT_COMPARISON.seed;
      const settings = {
        data: dataOf(draft),
        test: heldOutOf(draft),
        splitBy: splitByOf(draft),
        order,
        seed,
        newClasses,
        ...streamOf(draft),
        ...(model.sequence && { passes: passesOf(draft) }),
      };
      const { id } = await call('models.continue', { id: model.id, ...settings, task });
      go('experiments', id);
    });
  }
</script>

<Card
  title="Go on training"
  hint="It ends in a new model, which is judged beside this one. This one stays as it is."
>
  <form class="stack" {onsubmit}>
    <DatasetField
      label="New data"
      name="datasetId"
      help="It needs the same columns, and may bring new {model.target ? '' : 'classes and '}categories."
      before={[[null, 'Choose…']]}
      {like}
      bind:value={draft.datasetId}
    />
    <HeldOutFields bind:draft {like} />
    <SplitField bind:draft />
    {#if offersNewClasses}
      <Checkbox
        label="New classes"
        help="Labels that look like the model’s own, spelled anew, are classes of their own."
        bind:checked={newClasses}
      />
    {/if}
    <!-- A model that remembers rows takes a lot as a whole. -->
    {#if !model.remembered}
      <OrderFields bind:draft />
      {#if model.sequence}<PassesField bind:draft />{:else}<LateLabelFields bind:draft />{/if}
    {/if}
    {#if starting.busy || faults.unclaimed}<ActionStatus action={starting} label="Reading" />{/if}
    <div><button class="button primary" disabled={starting.busy}><Play />Go on training</button></div>
  </form>
</Card>

<style>
  form {
    --column: 160px;
    max-width: 560px;
  }
</style>

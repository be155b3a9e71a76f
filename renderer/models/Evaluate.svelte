<script lang="ts">
  import { onMount } from 'svelte';
  import { rocFigure } from '../../app/charts/figures/model.ts';
  import { formatCount, formatPercent } from '../../app/core/format.ts';
  import type { Evaluation, ModelSummary } from '../../app/models/views.ts';
  import ChartCard from '../charts/ChartCard.svelte';
  import ActionStatus from '../components/ActionStatus.svelte';
  import Card from '../components/Card.svelte';
  import Facts from '../components/Facts.svelte';
  import Warnings from '../components/Warnings.svelte';
  import DatasetField from '../datasets/DatasetField.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { library } from '../state/library.svelte.ts';
  import { call } from '../state/workbench.ts';
  import ClassScores from './ClassScores.svelte';
  import Confusion from './Confusion.svelte';

  let { model }: { model: ModelSummary } = $props();

  const evaluating = new Action<Evaluation>();
  const evaluation = $derived(evaluating.busy ? undefined : evaluating.value);
  let picked = $state<number | null>(null);

  function evaluate(datasetId: number | null) {
    picked = datasetId;
    evaluating.value = undefined;
    if (datasetId) void evaluating.run((task) => call('models.evaluate', { id: model.id, datasetId, task }));
  }

  onMount(() => {
    const test = library.experiments.find(({ id }) => id === model.experimentId)?.config.test;
    if (test?.kind === 'dataset') evaluate(test.datasetId);
    return () => evaluating.cancel();
  });
</script>

<Card title="Evaluate">
  <div class="columns choice">
    <DatasetField
      label="Labelled data"
      help="Pick a data set, or import a test file. Rows that the model trained on flatter it."
      before={[[null, 'Choose…']]}
      like={{ kind: 'model', id: model.id }}
      bind:value={() => picked, evaluate}
    />
    <div>
      {#if evaluation}
        {const { errors, examples } = $derived(evaluation.score)}
        <Facts
          facts={{
            Error: formatPercent(errors / examples),
            Wrong: `${formatCount(errors)} of ${formatCount(examples)}`,
            'Area under ROC': evaluation.roc?.area.toFixed(3) ?? null,
          }}
        />
      {/if}
    </div>
  </div>
  <ActionStatus action={evaluating} label="Evaluating" />
  <Warnings warnings={evaluation?.warnings ?? []} />
</Card>
{#if evaluation}
  <div class={{ columns: evaluation.roc }}>
    <div class="stack"><Confusion {evaluation} /><ClassScores {evaluation} /></div>
    {#if evaluation.roc}<ChartCard figures={[rocFigure(evaluation)]} />{/if}
  </div>
{/if}

<style>
  .choice {
    column-gap: 40px;
  }
</style>

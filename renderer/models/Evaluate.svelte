<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import { onMount } from 'svelte';
  import { evaluationFigures } from '../../app/charts/figures/evaluation.ts';
  import type { Reply } from '../../app/contract.ts';
  import { shorten } from '../../app/core/format.ts';
  import type { Decision as Rule } from '../../app/models/decision.ts';
  import { withDecision } from '../../app/models/thresholds.ts';
  import type { ModelSummary } from '../../app/models/views.ts';
  import ChartCard from '../charts/ChartCard.svelte';
  import ActionStatus from '../components/ActionStatus.svelte';
  import Card from '../components/Card.svelte';
  import { offerSettings } from '../components/offered-settings.ts';
  import Warnings from '../components/Warnings.svelte';
  import DatasetField from '../datasets/DatasetField.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { save } from '../state/files.ts';
  import { workspace } from '../state/workspace.svelte.ts';
  import { call } from '../state/workbench.ts';
  import ClassScores from './ClassScores.svelte';
  import Confusion from './Confusion.svelte';
  import { importDrops } from './drops.svelte.ts';
  import Failures from './Failures.svelte';
  import MarkedSequences from './MarkedSequences.svelte';
  import MetricFacts from './MetricFacts.svelte';
  import Shifts from './Shifts.svelte';
  import Threshold from './Threshold.svelte';

  let { model }: { model: ModelSummary } = $props();

  const LISTED_MISTAKES = 100;
  const HELD_OUT = {
    split: 'The held-out share of',
    last: 'The held-out last rows of',
    folds: 'Its own test fold of',
  };

  offerSettings((key) => key === 'missCost' && model.calibrated);

  const evaluating = new Action<Reply<'models.evaluate'>>();
  const measured = $derived(evaluating.busy ? undefined : evaluating.value);
  /** What the threshold card is trying out, in place of the model's own. */
  let tried = $state.raw<Rule>();
  const evaluation = $derived(
    measured?.cuts && tried ? withDecision(measured, measured.cuts, tried) : measured,
  );
  const figures = $derived(evaluation ? evaluationFigures(evaluation) : []);

  const experiment = $derived(workspace.experiment(model.experimentId));
  const heldOut = $derived.by(() => {
    const kind = experiment?.config.test.kind;
    // A cross-validated fit trains its model on all the rows.
    return kind === 'split' || kind === 'last' || (kind === 'folds' && experiment?.kind !== 'fit')
      ? `${HELD_OUT[kind]} ${shorten(experiment?.datasetName ?? '', 60)}`
      : null;
  });
  let picked = $state<number | 'held-out' | null>(null);

  let by = $state<string | null>(null);
  /** The rows that were last asked for. */
  let rows = { id: 0, datasetId: 0, heldOut: false };
  const reporting = new Action();

  function evaluate(choice: typeof picked) {
    if (choice !== picked) by = null;
    [picked, tried, evaluating.value, reporting.failure] = [choice, undefined, undefined, null];
    const datasetId = choice === 'held-out' ? experiment?.data[0].datasetId : choice;
    if (!datasetId) return;
    rows = { id: model.id, datasetId, heldOut: choice === 'held-out' };
    void evaluating.run((task) => call('models.evaluate', { ...rows, worst: LISTED_MISTAKES, task }));
  }

  const measure = (by: string, task: string) => call('models.evaluate', { ...rows, by, worst: 0, task });
  const saveReport = () =>
    reporting.run(async (task) => save(await call('models.report', { ...rows, by: by ?? undefined, task })));

  importDrops('evaluate', evaluate);

  onMount(() => {
    evaluate(experiment?.data[0].testId ?? (heldOut ? 'held-out' : null));
    return () => [evaluating, reporting].forEach((action) => action.cancel());
  });
</script>

<Card title="Evaluate">
  {#snippet actions()}
    {#if measured}
      <button class="button" disabled={reporting.busy} onclick={saveReport}>
        <FileText />Save a report…
      </button>
    {/if}
  {/snippet}
  <div style:max-width="480px">
    <DatasetField
      label="Labelled data"
      help="Pick rows that the model has not learned from, or import a test file."
      before={heldOut ? [['held-out' as const, heldOut]] : [[null, 'Choose…']]}
      like={{ kind: 'model', id: model.id }}
      bind:value={() => picked, evaluate}
    />
  </div>
  <ActionStatus action={evaluating} label="Evaluating" />
  <ActionStatus action={reporting} label="Writing" />
  {#if evaluation}
    <Shifts {...evaluation} />
    <MetricFacts {evaluation} />
    <Warnings {...evaluation} />
  {/if}
</Card>
{#if evaluation && measured}
  {#if evaluation.marked}<MarkedSequences marked={evaluation.marked} classes={evaluation.classes} />{/if}
  {#if !evaluation.numbers}
    <div class={{ columns: measured.cuts }}>
      {#if measured.cuts && measured.decision}
        {#key measured}
          <Threshold
            {model}
            {evaluation}
            own={measured.decision}
            bind:tried
            onkeep={() => evaluate(picked)}
          />
        {/key}
      {/if}
      <div class="stack"><Confusion {evaluation} /><ClassScores {evaluation} /></div>
    </div>
  {/if}
  <Failures evaluation={measured} isTrying={evaluation !== measured} {measure} bind:by />
  <div class="columns">
    {#each figures as figure (figure.title)}<ChartCard figures={[figure]} />{/each}
  </div>
{/if}

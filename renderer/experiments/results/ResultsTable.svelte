<script lang="ts">
  import { formatBytes, formatCount, formatPercent, formatSeconds } from '../../../app/core/format.ts';
  import { measureOf, type VariantResult } from '../../../app/studies/comparison.ts';
  import { type Experiment, isActive } from '../../../app/studies/experiment.ts';
  import LearnerSwatch from '../../charts/LearnerSwatch.svelte';
  import Card from '../../components/Card.svelte';
  import Message from '../../components/Message.svelte';
  import Table, { type Column } from '../../components/Table.svelte';
  import Warnings from '../../components/Warnings.svelte';
  import { href } from '../../state/route.svelte.ts';
  import { call } from '../../state/workbench.ts';
  import { modelOf } from './models.ts';
  import SpreadCell from './SpreadCell.svelte';
  import Standing from './Standing.svelte';

  let { experiment, results }: { experiment: Experiment; results: VariantResult[] } = $props();

  const MEASURES = [
    { title: 'Mistakes', key: 'mistakeRate', format: (rate: number) => formatPercent(rate) },
    { title: 'Test error', key: 'testError', format: (rate: number) => formatPercent(rate) },
    { title: 'Vectors', key: 'supportSize', format: formatCount },
    { title: 'Memory', key: 'bytes', format: formatBytes },
    { title: 'Time', key: 'trainSeconds', format: formatSeconds },
  ] as const;

  const UNSCORED =
    'It takes all the rows at once, so it makes no online mistakes. Give it test data to score it.';

  const hasTest = $derived(experiment.config.test.kind !== 'none');
  const repeats = $derived(experiment.config.repeats);
  const isComplete = $derived(experiment.runs.every(({ status }) => status === 'finished'));
  const ranking = $derived(measureOf(experiment.runs));
  const measures = $derived(MEASURES.filter(({ key }) => hasTest || key !== 'testError'));
  const lowest = $derived(
    Math.min(...results.filter(({ isBest }) => isBest).map((best) => best[ranking]?.mean ?? 0)),
  );

  const columns: Column<VariantResult>[] = $derived([
    { title: 'Learner', sortBy: ({ title }) => title },
    ...measures.map(({ title, key }) => ({
      title,
      numeric: true,
      sortBy: (result: VariantResult) => result[key]?.mean,
    })),
    { title: 'Against best', numeric: true, sortBy: (result) => result[ranking]?.mean },
  ]);

  const hint = $derived(
    `Ranked by ${hasTest ? 'test error' : 'online mistakes'}. ` +
      (repeats > 1
        ? `Mean ± deviation of ${isComplete ? repeats : 'the finished'} repeats; p is from a paired t-test. `
        : '') +
      'A learner’s name opens its model.',
  );

  const remarks = (read: (run: Experiment['runs'][number]) => string[]) => [
    ...new Set(results.flatMap(({ title, runs }) => runs.flatMap(read).map((text) => `${title}: ${text}`))),
  ];
</script>

<Card title="Results" {hint}>
  {#snippet actions()}
    {#if !isActive(experiment.status) && experiment.runs.some(({ status }) => status === 'failed')}
      <button class="button" onclick={() => call('experiments.resume', { id: experiment.id })}>
        Try the failed runs again
      </button>
    {/if}
  {/snippet}
  <div class="stack">
    <Table label="Results" {columns} rows={results} key={({ variant }) => variant}>
      {#snippet cells(result)}
        {const model = $derived(modelOf(result))}
        <th scope="row">
          <span class="row">
            <LearnerSwatch name={result.learner.name} />
            {#if model}<a href={href('models', model)}>{result.title}</a>{:else}{result.title}{/if}
          </span>
        </th>
        {#each measures as { key, format } (key)}
          <SpreadCell spread={result[key]} {format} strong={result.isBest && key === ranking} />
        {/each}
        <td class="numeric">
          <Standing experimentId={experiment.id} {result} gap={(result[ranking]?.mean ?? NaN) - lowest} />
        </td>
      {/snippet}
    </Table>
  </div>
  {#each remarks(({ failure }) => (failure && !failure.cancelled ? [failure.message] : [])) as text (text)}
    <Message tone="danger" {text} />
  {/each}
  <Warnings
    warnings={remarks(({ warnings, mistakes }) =>
      mistakes === null && !hasTest ? [...warnings, UNSCORED] : warnings,
    )}
  />
</Card>

<style>
  div {
    container-type: inline-size;
  }
  th {
    white-space: normal;
  }
</style>

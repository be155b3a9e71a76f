<script lang="ts">
  import { formatCount, formatRoughly } from '../../../app/core/format.ts';
  import { counted } from '../../../app/data/wording.ts';
  import { KERNELS } from '../../../app/engine/kernel.ts';
  import { formatMetric } from '../../../app/metrics/metric.ts';
  import { findMetric } from '../../../app/metrics/registry.ts';
  import { describeSplit } from '../../../app/studies/variants.ts';
  import { trialMeasureTitle, type VariantResult } from '../../../app/studies/comparison.ts';
  import { type Comparison, isActive, type Trial } from '../../../app/studies/experiment.ts';
  import Card from '../../components/Card.svelte';
  import Table, { type Column } from '../../components/Table.svelte';
  import { workspace } from '../../state/workspace.svelte.ts';

  let { experiment, results }: { experiment: Comparison; results: VariantResult[] } = $props();
  const { tuning, config } = $derived(experiment);
  const metric = $derived(findMetric(config.metric));

  function describe({ gamma, parameters }: Trial, { learner, kernel }: VariantResult): string {
    const titles = workspace.learners.find(({ name }) => name === learner.name)?.parameters;
    const settings = Object.entries(parameters).map(
      ([key, value]) => `${titles?.[key]?.title ?? key} ${value ?? 'not set'}`,
    );
    if (KERNELS[kernel.type].uses.includes('gamma')) settings.unshift(`Gamma ${formatRoughly(gamma)}`);
    return settings.join(', ') || 'Nothing to choose';
  }

  const columnsOf = (result: VariantResult): Column<Trial>[] => [
    { title: 'Settings', sortBy: ({ gamma }) => gamma },
    { title: 'Rows tried', numeric: true, sortBy: ({ rows }) => rows },
    { title: trialMeasureTitle(metric, result), numeric: true, sortBy: ({ score }) => score },
  ];
</script>

<Card
  title="What tuning tried"
  hint="Settings that do well go on to more training rows. Test data takes no part."
>
  <div>
    {#each tuning as { variant, split, trials, done }, position (position)}
      {const result = $derived(results.find((one) => one.variant === variant))}
      {#if result}
        <details open={tuning.length === 1}>
          <summary>
            <strong>{result.title}{describeSplit(split, config)}:</strong>
            {const tried = $derived(trials.filter(({ rows }) => rows > 0).length)}
            {#if tried}
              {describe(trials[0], result)}
              <span class="muted">· best of {counted(tried, 'trial')}{done ? '' : ' so far'}</span>
            {:else}
              <span class="muted">
                {done ? 'nothing to choose' : isActive(experiment.status) ? 'waiting' : 'not tried'}
              </span>
            {/if}
          </summary>
          <Table
            label="Trials of {result.title}"
            columns={columnsOf(result)}
            rows={trials}
            key={(trial) => trials.indexOf(trial)}
          >
            {#snippet cells(trial)}
              <td>{describe(trial, result)}</td>
              <td class="numeric">{formatCount(trial.rows)}</td>
              <td class="numeric">
                {trial.score === null
                  ? trial.rows
                    ? 'Failed'
                    : 'Not tried'
                  : formatMetric(metric, trial.score)}
              </td>
            {/snippet}
          </Table>
        </details>
      {/if}
    {/each}
  </div>
</Card>

<style>
  summary {
    padding: 4px 0;
  }
</style>

<script lang="ts">
  import { counted } from '../../../app/data/wording.ts';
  import { formatCount, formatPercent } from '../../../app/core/format.ts';
  import { findLearner } from '../../../app/learners/choice.ts';
  import type { VariantResult } from '../../../app/studies/comparison.ts';
  import type { Trial, Tuning } from '../../../app/studies/experiment.ts';
  import { KERNELS } from '../../../app/engine/kernel.ts';
  import Card from '../../components/Card.svelte';
  import Table, { type Column } from '../../components/Table.svelte';
  import { rounded } from '../../text.ts';

  let { tuning, results }: { tuning: Tuning[]; results: VariantResult[] } = $props();

  function describe({ gamma, parameters }: Trial, { learner, kernel }: VariantResult): string {
    const titles = findLearner(learner.name).parameters;
    const settings = Object.entries(parameters).map(
      ([key, value]) => `${titles[key].title} ${value ?? 'not set'}`,
    );
    if (KERNELS[kernel.type].uses.includes('gamma')) settings.unshift(`Gamma ${rounded(gamma)}`);
    return settings.join(', ') || 'Nothing to choose';
  }

  const columns: Column<Trial>[] = [
    { title: 'Settings', sortBy: ({ gamma }) => gamma },
    { title: 'Rows tried', numeric: true, sortBy: ({ rows }) => rows },
    { title: 'Mistakes', numeric: true, sortBy: ({ mistakeRate }) => mistakeRate },
  ];
</script>

<Card
  title="What tuning tried"
  hint="Settings that do well go on to more training rows. Test data takes no part."
>
  <div>
    {#each tuning as { variant, trials, done } (variant)}
      {const result = $derived(results.find((one) => one.variant === variant))}
      {#if result}
        <details open={tuning.length === 1}>
          <summary>
            <strong>{result.title}:</strong>
            {#if trials.length}
              {describe(trials[0], result)}
              <span class="muted">· best of {counted(trials.length, 'trial')}{done ? '' : ' so far'}</span>
            {:else}
              <span class="muted">{done ? 'nothing to choose' : 'waiting'}</span>
            {/if}
          </summary>
          <Table
            label="Trials of {result.title}"
            {columns}
            rows={trials}
            key={(trial) => trials.indexOf(trial)}
          >
            {#snippet cells(trial)}
              <td>{describe(trial, result)}</td>
              <td class="numeric">{formatCount(trial.rows)}</td>
              <td class="numeric">
                {trial.mistakeRate === null ? 'Failed' : formatPercent(trial.mistakeRate)}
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
    cursor: pointer;
  }
</style>

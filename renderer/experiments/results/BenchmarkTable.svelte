<!-- A row for each data set and a column for each learner. -->
<script lang="ts">
  import { shownColumns } from '../../../app/reports/columns.ts';
  import { benchmarkSplitNotes } from '../../../app/reports/held-out.ts';
  import { benchmarkCell, columnOf, describeCells } from '../../../app/reports/kinds/benchmark.ts';
  import { type BenchmarkSummary, winnersOf } from '../../../app/studies/benchmark.ts';
  import type { Benchmark } from '../../../app/studies/experiment.ts';
  import { comparisonOf } from '../../../app/studies/kinds/benchmark.ts';
  import { kindOf } from '../../../app/studies/kinds/registry.ts';
  import Card from '../../components/Card.svelte';
  import ScrollingTable from '../../components/ScrollingTable.svelte';
  import { href } from '../../state/route.svelte.ts';
  import { shownColumnOf } from './shown-column.ts';

  let { experiment, summary }: { experiment: Benchmark; summary: BenchmarkSummary } = $props();
  const { config, titles } = $derived(experiment);

  /** In pixels: what a column needs for a title that is not slanted, and what the names of the rows take. */
  const COLUMN_WIDTH = 104;
  const NAMES_WIDTH = 130;

  let width = $state(0);
  const shown = $derived(shownColumnOf(experiment.id));
  const columns = $derived(shownColumns(comparisonOf(config)));
  const column = $derived(columnOf(experiment, shown.key));
  const isNarrow = $derived(NAMES_WIDTH + COLUMN_WIDTH * titles.length > width);
  const ranks = $derived(column.ranks ? summary.ranking?.averageRanks : undefined);
  const hint = $derived.by(() => {
    const spread = column.hidesSpread ? '' : kindOf(config).describeSpread(config);
    return [
      `${describeCells(column)}${spread && `, ${spread}`}.`,
      ...(column.ranks ? ['The best is in bold.'] : []),
      ...benchmarkSplitNotes(experiment),
      'A data set’s name opens its curves and models.',
    ].join(' ');
  });
</script>

<Card title="Results" {hint}>
  {#snippet actions()}
    <select
      class="compact"
      aria-label="Figure to show"
      bind:value={() => column.key, (key) => (shown.key = key)}
    >
      {#each columns as { key, title } (key)}<option value={key}>{title}</option>{/each}
    </select>
  {/snippet}
  <div class={{ isNarrow }} bind:clientWidth={width}>
    <ScrollingTable label="Results">
      {#snippet head()}
        <th scope="col">Data set</th>
        {#each titles as title, i (i)}<th scope="col" class="numeric" {title}>
            <span>{title}</span>
          </th>{/each}
      {/snippet}
      {#each summary.datasets as dataset, row (row)}
        {const { id, name } = $derived(dataset.part)}
        {const winners = $derived(column.ranks ? winnersOf(dataset) : [])}
        <tr>
          <th scope="row" title={name}>
            {#if id}<a class="clipped" href={href('experiments', id)}>{name}</a>
            {:else}<span class="clipped">{name}</span>{/if}
          </th>
          {#each titles.keys() as i (i)}
            {const [mean, sd] = $derived(benchmarkCell(dataset.results[i], column).split(' ± '))}
            <td class={['numeric', { muted: dataset.omission !== null }]}>
              {#if winners[i]}<strong>{mean}</strong>{:else}{mean}{/if}
              {#if sd}<small class="muted">± {sd}</small>{/if}
            </td>
          {/each}
        </tr>
      {/each}
      {#if ranks}
        <tr class="ranks">
          <th scope="row">Average rank</th>
          {#each ranks as rank, i (i)}
            <td class={['numeric', { strong: rank === Math.min(...ranks) }]}>{rank.toFixed(2)}</td>
          {/each}
        </tr>
      {/if}
    </ScrollingTable>
  </div>
</Card>

<style>
  th[scope='col'] {
    vertical-align: bottom;
    white-space: normal;
  }
  th[scope='row'] {
    max-width: 220px;
  }
  .ranks {
    background: var(--page);
  }
  .isNarrow :is(th, td) {
    padding: 2px 4px;
    font-size: var(--small);
    line-height: 1.15;
  }
  .isNarrow th[scope='row'] {
    max-width: 130px;
    height: 28px;
  }
  .isNarrow small {
    display: block;
  }
  /* A slanted title ends above its figures, and reaches back over the columns before it. */
  .isNarrow th.numeric {
    position: relative;
    height: 108px;
  }
  .isNarrow th.numeric span {
    position: absolute;
    right: 16px;
    bottom: 2px;
    width: 172px;
    white-space: nowrap;
    rotate: 32deg;
    transform-origin: right bottom;
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>

<script lang="ts">
  import { formatCount, shorten } from '../../app/core/format.ts';
  import { sum } from '../../app/core/statistics.ts';
  import type { Evaluation } from '../../app/models/views.ts';
  import Card from '../components/Card.svelte';
  import CellTable from '../components/CellTable.svelte';
  import ScrollingTable from '../components/ScrollingTable.svelte';

  let { evaluation }: { evaluation: Evaluation } = $props();
  const { classes, confusion } = $derived(evaluation);

  /** Beyond this a matrix cannot be read, and its largest errors are listed. */
  const MOST_CLASSES = 50;
  const LISTED = 25;

  const hasLongNames = $derived(classes.some((name) => name.length > 3));

  const commonest = () =>
    confusion
      .flatMap((counts, truth) =>
        counts.flatMap((count, guess) => (count && guess !== truth ? { truth, guess, count } : [])),
      )
      .sort((a, b) => b.count - a.count)
      .slice(0, LISTED)
      .map(({ truth, guess, count }) => [classes[truth], classes[guess], count]);
</script>

{#if classes.length > MOST_CLASSES}
  <Card title="Commonest confusions">
    <CellTable label="Commonest confusions" header={['True class', 'Predicted', 'Rows']} rows={commonest()} />
  </Card>
{:else}
  {const isDense = $derived(classes.length > 8)}
  <Card title="Confusion matrix" hint="A row for each true class, and a column for each predicted one.">
    <div class={{ dense: isDense }}>
      <ScrollingTable label="Confusion matrix">
        <thead>
          <tr>
            <th scope="col"><span class="unseen">True class</span></th>
            {#each classes as name, i (i)}<th scope="col" class="cell" title={name}>
                <span class={{ upright: isDense && hasLongNames }}>{shorten(name, 16)}</span>
              </th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each confusion as counts, truth (truth)}
            {const total = $derived(sum(counts) || 1)}
            <tr>
              <th scope="row" title={classes[truth]}>{shorten(classes[truth], 24)}</th>
              {#each counts as count, guess (guess)}
                <td
                  class={['cell', { right: guess === truth, muted: !count }]}
                  style:--heat="{40 * Math.sqrt(count / total)}%"
                >
                  {count || !isDense ? formatCount(count) : ''}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </ScrollingTable>
    </div>
  </Card>
{/if}

<style>
  .cell {
    text-align: center;
  }
  th[scope='row'] {
    width: 0;
    color: var(--muted);
    font-size: var(--small);
    font-weight: 600;
  }
  td {
    background: color-mix(in srgb, var(--danger) var(--heat), transparent);
  }
  .right {
    background: color-mix(in srgb, var(--accent) var(--heat), transparent);
  }
  .dense :is(td, th) {
    min-width: 26px;
    padding: 2px;
    font-size: 11px;
  }
  thead th {
    vertical-align: bottom;
  }
  /* Narrow columns have room for a name only from bottom to top. */
  .upright {
    display: inline-block;
    rotate: 180deg;
    writing-mode: vertical-rl;
  }
</style>

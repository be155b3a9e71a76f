<!-- A figure for each pair of classes, on a shade that tells its weight. -->
<script lang="ts">
  import { shorten } from '../../app/core/format.ts';
  import ScrollingTable from '../components/ScrollingTable.svelte';

  interface Props {
    label: string;
    /** What the rows stand for. */
    corner: string;
    classes: string[];
    /** `heat` is from −1, in the colour of danger, to 1. A cell with none is left empty where room is short. */
    cellOf: (row: number, column: number) => { text: string; heat: number };
  }
  let { label, corner, classes, cellOf }: Props = $props();

  const isDense = $derived(classes.length > 8);
  const hasLongNames = $derived(classes.some((name) => name.length > 3));
</script>

<div class={{ dense: isDense }}>
  <ScrollingTable {label}>
    {#snippet head()}
      <th scope="col"><span class="unseen">{corner}</span></th>
      {#each classes as name, i (i)}<th scope="col" class="cell" title={name}>
          <span class={{ upright: isDense && hasLongNames }}>{shorten(name, 16)}</span>
        </th>{/each}
    {/snippet}
    {#each classes as name, row (row)}
      <tr>
        <th scope="row" title={name}>{shorten(name, 24)}</th>
        {#each classes.keys() as column (column)}
          {const { text, heat } = $derived(cellOf(row, column))}
          <td class={['cell', { right: heat > 0, muted: !heat }]} style:--heat="{40 * Math.abs(heat)}%">
            {heat || !isDense ? text : ''}
          </td>
        {/each}
      </tr>
    {/each}
  </ScrollingTable>
</div>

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
  th[scope='col'] {
    vertical-align: bottom;
  }
  /* Narrow columns have room for a name only from bottom to top. */
  .upright {
    display: inline-block;
    rotate: 180deg;
    writing-mode: vertical-rl;
  }
</style>

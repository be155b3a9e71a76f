<!-- A table of the user's own cells, which are cut short where they are long. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatRoughly, shorten } from '../../app/core/format.ts';
  import ScrollingTable from './ScrollingTable.svelte';

  interface Props {
    label: string;
    header?: readonly string[];
    /** Header cells that are more than a title. */
    children?: Snippet;
    rows: readonly (readonly (string | number)[])[];
    isDimmed?: (column: number) => boolean;
    /** What stands after a cell's text. */
    beside?: Snippet<[row: number, column: number]>;
  }
  let { label, header = [], children, rows, isDimmed, beside }: Props = $props();

  /** The characters that a row has room for, and the fewest that a cell is cut to. */
  const ROW_LENGTH = 220;
  const CELL_LENGTH = 32;

  function textOf(cell: string | number, columns: number): string | number {
    if (typeof cell === 'string')
      return shorten(cell, Math.max(CELL_LENGTH, Math.floor(ROW_LENGTH / columns)));
    return Number.isInteger(cell) ? cell : formatRoughly(cell, 5);
  }
</script>

<ScrollingTable {label}>
  {#snippet head()}
    {#each header as title, c (c)}
      <th scope="col" class={{ numeric: typeof rows[0]?.[c] === 'number' }}>{shorten(title, 32)}</th>
    {/each}
    {@render children?.()}
  {/snippet}
  {#each rows as row, r (r)}
    <tr>
      {#each row as cell, c (c)}
        <td class={{ muted: isDimmed?.(c), numeric: typeof cell === 'number' }}>
          <span title={String(cell)}>{textOf(cell, row.length)} </span>
          {@render beside?.(r, c)}
        </td>
      {/each}
    </tr>
  {/each}
</ScrollingTable>

<style>
  td {
    padding-block: 4px;
  }
</style>

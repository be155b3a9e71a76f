<!-- Rows of the user's own cells, however long they are. -->
<script lang="ts">
  import { shorten } from '../../app/core/format.ts';
  import { rounded } from '../text.ts';

  interface Props {
    rows: readonly (readonly (string | number)[])[];
    isDimmed?: (column: number) => boolean;
  }
  let { rows, isDimmed }: Props = $props();

  /** The characters that a row has room for, and the fewest that a cell is cut to. */
  const ROW_LENGTH = 220;
  const CELL_LENGTH = 32;

  function textOf(cell: string | number, columns: number): string | number {
    if (typeof cell === 'string')
      return shorten(cell, Math.max(CELL_LENGTH, Math.floor(ROW_LENGTH / columns)));
    return Number.isInteger(cell) ? cell : rounded(cell, 5);
  }
</script>

<tbody>
  {#each rows as row, r (r)}
    <tr>
      {#each row as cell, c (c)}
        <td class={{ muted: isDimmed?.(c), numeric: typeof cell === 'number' }}>
          <span title={String(cell)}>{textOf(cell, row.length)} </span>
        </td>
      {/each}
    </tr>
  {/each}
</tbody>

<style>
  td {
    padding-block: 4px;
  }
</style>

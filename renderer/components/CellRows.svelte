<!-- Rows of the user's own cells, however long they are. -->
<script lang="ts">
  import { rounded } from '../text.ts';

  interface Props {
    rows: readonly (readonly (string | number)[])[];
    isDimmed?: (column: number) => boolean;
  }
  let { rows, isDimmed }: Props = $props();
</script>

<tbody>
  {#each rows as row, r (r)}
    <tr>
      {#each row as cell, c (c)}
        <td class={{ muted: isDimmed?.(c), numeric: typeof cell === 'number' }}>
          <span class={['clipped', { roomy: row.length <= 4 }]} title={String(cell)}>
            {typeof cell === 'number' && !Number.isInteger(cell) ? rounded(cell, 5) : cell}
          </span>
        </td>
      {/each}
    </tr>
  {/each}
</tbody>

<style>
  td {
    padding-block: 4px;
  }
  td:not(.numeric) span {
    max-width: 200px;
  }
  td:not(.numeric) .roomy {
    max-width: 55vw;
  }
</style>

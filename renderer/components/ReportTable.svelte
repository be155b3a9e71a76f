<!-- A report's table as it is: a name in each row, and then its figures. -->
<script lang="ts">
  import type { TextTable } from '../../app/reports/table.ts';
  import Table from './Table.svelte';

  /** `about` gives what a row's name says when it is pointed at. */
  let {
    label,
    table,
    about,
  }: { label: string; table: TextTable; about?: (name: string) => string | undefined } = $props();
  const columns = $derived(table.header.map((title, at) => ({ title, numeric: at > 0 })));
</script>

<div>
  <Table {label} {columns} rows={[...table.rows.keys()]} key={(row) => row}>
    {#snippet cells(row)}
      {const [name, ...values] = $derived(table.rows[row])}
      <th scope="row" class="elastic"><span class="clipped" title={about?.(name) ?? name}>{name}</span></th>
      {#each values as value, at (at)}<td class={['numeric', { strong: table.bold?.[row][at + 1] }]}>
          {value}
        </td>{/each}
    {/snippet}
  </Table>
</div>

<style>
  /* Titles wrap, so that a table with a few more columns still fits. */
  div :global(thead th) {
    white-space: normal;
  }
  .elastic {
    min-width: 150px;
  }
</style>

<!-- A sortable table that shows long lists a part at a time. -->
<script lang="ts" module>
  export interface Column<Row> {
    title: string;
    numeric?: boolean;
    /** Rows without a value come last. A column without this cannot be sorted. */
    sortBy?: (row: Row) => string | number | null | undefined;
    /** Only a screen reader is told the title. */
    unseen?: boolean;
  }
</script>

<script lang="ts" generics="Row">
  import type { Snippet } from 'svelte';
  import { formatCount } from '../../app/core/format.ts';
  import ScrollingTable from './ScrollingTable.svelte';
  import SortHeader from './SortHeader.svelte';

  interface Props {
    label: string;
    columns: Column<Row>[];
    rows: readonly Row[];
    key: (row: Row) => string | number;
    cells: Snippet<[Row]>;
  }
  let { label, columns, rows, key, cells }: Props = $props();

  const PART = 50;
  const collator = new Intl.Collator(undefined, { numeric: true });

  let sort = $state<{ title: string; direction: 'ascending' | 'descending' }>();
  let limit = $state(PART);

  const sorted = $derived.by(() => {
    const read = columns.find(({ title }) => title === sort?.title)?.sortBy;
    if (!read) return rows;
    const sign = sort?.direction === 'ascending' ? 1 : -1;
    return rows.toSorted((first, second) => {
      const [a, b] = [read(first) ?? null, read(second) ?? null];
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return sign * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
    });
  });

  function sortOn(title: string) {
    const reverse = sort?.title === title && sort.direction === 'ascending';
    sort = { title, direction: reverse ? 'descending' : 'ascending' };
  }
</script>

<ScrollingTable {label}>
  {#snippet head()}
    {#each columns as { title, numeric, sortBy, unseen } (title)}
      {#if sortBy}
        {const direction = $derived(sort?.title === title ? sort.direction : undefined)}
        <SortHeader {title} {numeric} {direction} onclick={() => sortOn(title)} />
      {:else}
        <th scope="col" class={{ numeric }}><span class={{ unseen }}>{title}</span></th>
      {/if}
    {/each}
  {/snippet}
  {#each sorted.slice(0, limit) as row (key(row))}
    <tr>{@render cells(row)}</tr>
  {/each}
</ScrollingTable>
{#if rows.length > limit}
  <div class="row">
    <button type="button" class="button" onclick={() => (limit += 4 * PART)}>Show more</button>
    <span class="hint">{formatCount(limit)} of {formatCount(rows.length)} are shown.</span>
  </div>
{/if}

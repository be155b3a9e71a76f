<!-- A column of the preview: its name, its type, its gaps and the spread of its values. -->
<script lang="ts">
  import { typeOf } from '../../app/data/columns/registry.ts';
  import { isText } from '../../app/data/columns/text.ts';
  import { columnTypeSchema, type PreviewColumn } from '../../app/data/dataset.ts';
  import { formatCount, shorten } from '../../app/core/format.ts';
  import Histogram from './Histogram.svelte';
  import type { Reading } from './reading.svelte.ts';
  import { TYPE_TITLES } from './wording.ts';

  let { column, reading }: { column: PreviewColumn; reading: Reading } = $props();
  const chosen = $derived(reading.options.types?.find((choice) => choice.column === column.name)?.type);
  const hasNames = $derived(typeOf(column)?.isNominal ?? isText(column));
  const marksSequences = $derived(reading.inForce.sequence === column.name);
</script>

<th scope="col" class={{ label: column.isLabel }}>
  <div class="stack">
    <strong class="clipped" title={column.name}>{shorten(column.name, 24)}</strong>
    {#if reading.like}
      <span class="type">
        {column.isLabel ? 'Label' : marksSequences ? 'Sequence' : TYPE_TITLES[column.type]}
      </span>
    {:else if column.isLabel}
      <select
        class="compact type"
        aria-label="Type of {column.name}"
        bind:value={() => chosen ?? '', (type) => reading.setType(column.name, type || undefined)}
      >
        <option value="">Label</option>
        <option value="category">Label: category</option>
      </select>
    {:else}
      <select
        class="compact"
        aria-label="Type of {column.name}"
        bind:value={
          () => (reading.options.sequence === column.name ? 'sequence' : column.type),
          (type) =>
            type === 'sequence' ? reading.setSequence(column.name) : reading.setType(column.name, type)
        }
      >
        {#each columnTypeSchema.options as type (type)}
          <option value={type}>{TYPE_TITLES[type]}</option>
        {/each}
        <option value="sequence" title="Consecutive rows with one value here are labelled as a whole.">
          Sequence
        </option>
      </select>
    {/if}
    {#if column.type === 'ignored'}
      <span class="reason">{column.reason}</span>
    {:else}
      <Histogram of={column.name} bins={column.histogram} look={hasNames ? 'names' : 'ranges'} />
      <span class={{ gaps: column.missing }}>
        {column.missing ? formatCount(column.missing) : 'None'} missing
      </span>
    {/if}
  </div>
</th>

<style>
  th {
    font-weight: normal;
    vertical-align: top;
  }
  .label {
    border-radius: var(--radius) var(--radius) 0 0;
    background: var(--accent-soft);
  }
  div {
    gap: 4px;
    min-width: 112px;
    max-width: 200px;
  }
  strong {
    color: var(--text);
    font-size: var(--normal);
  }
  span.type {
    line-height: 26px;
  }
  .label .type {
    color: var(--accent);
    font-weight: 600;
  }
  .reason {
    white-space: normal;
  }
  .gaps {
    color: var(--warning);
    font-weight: 600;
  }
</style>

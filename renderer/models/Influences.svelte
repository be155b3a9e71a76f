<!-- How far each word and each column moved a prediction. -->
<script lang="ts">
  import { shorten } from '../../app/core/format.ts';
  import {
    influenceRows,
    influenceSummary,
    wordRows,
    wordSummary,
  } from '../../app/models/explanation-text.ts';
  import type { Explanation } from '../../app/models/views.ts';
  import Card from '../components/Card.svelte';
  import ScrollingTable from '../components/ScrollingTable.svelte';
  import SignedBar from './SignedBar.svelte';

  let { explanation }: { explanation: Explanation } = $props();

  const SHOWN_ROWS = 8;

  interface Row {
    cells: string[];
    effect: number;
    effectText: string;
  }
  const words = $derived(wordRows(explanation, SHOWN_ROWS).map((row) => ({ ...row, cells: [row.word] })));
  const columns = $derived(
    influenceRows(explanation, SHOWN_ROWS).map((row) => ({
      ...row,
      cells: [row.column, row.value, row.typical],
    })),
  );
</script>

{#snippet table(label: string, header: string[], rows: Row[])}
  {const reach = $derived(Math.max(...rows.map(({ effect }) => Math.abs(effect))))}
  <ScrollingTable {label}>
    {#snippet head()}
      {#each header as title (title)}<th scope="col">{title}</th>{/each}
      <th scope="col" colspan="2" class="numeric">
        Effect on {explanation.interval ? 'the number' : shorten(explanation.label, 22)}
      </th>
    {/snippet}
    {#each rows as { cells: [name, ...values], effect, effectText }, i (i)}
      <tr>
        <th scope="row" title={name}>{shorten(name, values.length ? 24 : 40)}</th>
        {#each values as value, at (at)}<td class={{ muted: at > 0 }} title={value}>
            {shorten(value, 20)}
          </td>{/each}
        <td><SignedBar share={effect / reach} isCentred isFor={effect > 0} /></td>
        <td class="numeric">{effectText}</td>
      </tr>
    {/each}
  </ScrollingTable>
{/snippet}

{#if words.length > 0}
  <Card title="The words that decided" hint={wordSummary(explanation)}>
    {@render table('Deciding words', ['Word'], words)}
  </Card>
{/if}
<!-- Where a text is the only column, its words say it all. -->
{#if words.length === 0 || explanation.columns.length > 1}
  <Card title="What decided it" hint={influenceSummary(explanation)}>
    {#if columns.length > 0}{@render table('Deciding columns', ['Column', 'Here', 'Typical'], columns)}{/if}
  </Card>
{/if}

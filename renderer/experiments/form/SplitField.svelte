<!-- Which rows must stay apart. LIBSVM data and samples are split row by row, so only a table has the choice. -->
<script lang="ts">
  import { shorten } from '../../../app/core/format.ts';
  import { SPLIT_BY } from '../../../app/studies/splits/rule.ts';
  import { faultOf } from '../../components/faults.svelte.ts';
  import SelectField from '../../components/SelectField.svelte';
  import { descriptionOf, type Draft, hasSequences } from '../draft/draft.ts';
  import { areTables } from '../draft/more-data.ts';
  import type { LivePreflight } from './preflight.svelte.ts';

  /** `split` says how the rows will be split, once that is known. */
  let { draft = $bindable(), split }: { draft: Draft; split?: LivePreflight['split'] } = $props();

  const columns = $derived(descriptionOf(draft)?.columns ?? []);
  const options = $derived<[string | null, string][]>([
    [null, 'Follow the data'],
    [SPLIT_BY.rows, hasSequences(draft) ? 'Sequence by sequence' : 'Row by row'],
    [SPLIT_BY.fileOrder, 'The file’s order, as time'],
    ...columns.map(({ name, type }): [string, string] => [
      name,
      `${type === 'date' ? 'Time' : 'Groups'}: ${shorten(name, 40)}`,
    ]),
  ]);
  const isOffered = $derived(draft.splitBy !== null || (columns.length > 0 && areTables(draft)));

  // Most tables are split as anyone would expect, so it opens only when there is news.
  const fault = faultOf(() => (isOffered ? 'splitBy' : undefined));
  const isNews = $derived(
    draft.splitBy !== null || !!fault() || (!!split?.isSpecial && !hasSequences(draft)),
  );
  let open = $state(false);
  $effect(() => {
    if (isNews) open = true;
  });
</script>

{#if isOffered}
  <details bind:open>
    <summary class="hint">How the rows are split</summary>
    <SelectField
      label="Split by"
      name="splitBy"
      help={split?.reason ?? 'Groups stay whole, and rows in date order are tested on the latest.'}
      {options}
      bind:value={draft.splitBy}
    />
  </details>
{/if}

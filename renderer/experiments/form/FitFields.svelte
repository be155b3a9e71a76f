<!-- The little that there is to choose in a fit. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { shorten } from '../../../app/core/format.ts';
  import { counted } from '../../../app/data/wording.ts';
  import { budget } from '../../../app/learners/kit/parameters.ts';
  import { DEFAULT_FIT } from '../../../app/studies/config.ts';
  import type { Leak } from '../../../app/studies/fit/findings.ts';
  import { leftOutColumns } from '../../../app/studies/fit/leaks.ts';
  import Checkbox from '../../components/Checkbox.svelte';
  import TextField from '../../components/TextField.svelte';
  import { isInBytes } from '../draft/config.ts';
  import { descriptionOf, type Draft } from '../draft/draft.ts';
  import DecisionFields from './DecisionFields.svelte';
  import Group from './Group.svelte';

  let { draft = $bindable(), leaks }: { draft: Draft; leaks: Leak[] } = $props();

  const tableColumns = $derived(descriptionOf(draft)?.columns.filter(({ type }) => type !== 'ignored') ?? []);
  // LIBSVM data has no list of columns, so only the features that a refit left out are shown.
  const columns = $derived(
    tableColumns.length ? tableColumns.map(({ name }) => name) : untrack(() => draft.without),
  );

  const leftOut = $derived(
    columns.filter(
      (column) => leftOutColumns(draft.without, leaks).includes(column) && !draft.with.includes(column),
    ),
  );

  function leaveOut(column: string, isLeftOut: boolean) {
    const listed = (list: string[], isIn: boolean) => [
      ...list.filter((other) => other !== column),
      ...(isIn ? [column] : []),
    ];
    // A leak goes out by itself, so its box sets whether it is kept.
    const isLeak =
      draft.with.includes(column) || leaks.some((leak) => leak.column === column && leak.isLeftOut);
    draft.without = listed(draft.without, isLeftOut && !isLeak);
    draft.with = listed(draft.with, !isLeftOut && isLeak);
  }
</script>

<Group title="Model">
  <TextField
    label="Budget"
    name={isInBytes(draft) ? 'size' : 'budget'}
    help="The most vectors (stored cases) or bytes. 1&nbsp;kB,&nbsp;4&nbsp;kB tries both sizes."
    placeholder={String(budget.default)}
    bind:value={draft.budget}
  />
  {#if isInBytes(draft) && draft.budget.includes(',')}
    <TextField
      label="Loss to allow"
      name="within"
      help="It takes the smallest size within this many points of the best, or percent for a number or a cost."
      placeholder={String(DEFAULT_FIT.within)}
      bind:value={draft.within}
    />
  {/if}
  <DecisionFields bind:draft />
  {#if columns.length}
    <details>
      <summary class="hint">
        {leftOut.length ? `${counted(leftOut.length, 'column')} left out` : 'Leave columns out'}
      </summary>
      {#each columns as column (column)}
        <Checkbox
          label={shorten(column, 40)}
          bind:checked={() => leftOut.includes(column), (isLeftOut) => leaveOut(column, isLeftOut)}
        />
      {/each}
    </details>
  {/if}
  <details open={untrack(() => draft.seed !== String(DEFAULT_FIT.seed))}>
    <summary class="hint">Another seed</summary>
    <TextField
      label="Seed"
      name="seed"
      help="The same seed gives the same model."
      placeholder={String(DEFAULT_FIT.seed)}
      bind:value={draft.seed}
    />
  </details>
</Group>

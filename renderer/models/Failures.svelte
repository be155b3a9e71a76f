<!-- Where a model fails: its weak spots, its metrics by any column, and its most confident mistakes. -->
<script lang="ts">
  import { shorten } from '../../app/core/format.ts';
  import type { Failures } from '../../app/models/failures.ts';
  import type { Evaluation } from '../../app/models/views.ts';
  import { describeSearch, groupTable, worstTable } from '../../app/reports/model-tables.ts';
  import ActionStatus from '../components/ActionStatus.svelte';
  import Card from '../components/Card.svelte';
  import CellTable from '../components/CellTable.svelte';
  import ReportTable from '../components/ReportTable.svelte';
  import SelectField from '../components/SelectField.svelte';
  import { query } from '../state/action.svelte.ts';

  interface Props {
    evaluation: Evaluation & Failures;
    /** Another threshold is being tried, which these figures do not follow. */
    isTrying: boolean;
    by: string | null;
    measure: (by: string, task: string) => Promise<Evaluation & Failures>;
  }
  let { evaluation, isTrying, by = $bindable(), measure }: Props = $props();

  let shown = $state(10);

  const grouping = query(async (task) => (by === null ? undefined : measure(by, task)));
  const groups = $derived(grouping.value && !grouping.busy ? groupTable(grouping.value) : undefined);
  const worst = $derived(worstTable(evaluation, true));
  const hint = $derived(
    isTrying ? 'Under the model’s own threshold, not the one that you are trying.' : undefined,
  );
  const options = $derived(evaluation.groupable.map((name) => [name, shorten(name, 60)] as const));
</script>

<Card title="Where it fails" {hint}>
  {#if evaluation.weakSpots.length}
    <ul aria-label="Weak spots">
      {#each evaluation.weakSpots as { description }, at (at)}<li>{description}</li>{/each}
    </ul>
  {/if}
  <p class="hint">{describeSearch(evaluation)}</p>
  <div style:max-width="480px">
    <SelectField
      label="Metrics by"
      help="Any column of the data, even one that the model does not use."
      options={[[null, 'Choose a column…'], ...options]}
      bind:value={by}
    />
  </div>
  <ActionStatus action={grouping} label="Grouping" />
  {#if groups}
    <ReportTable label="Metrics by group" table={groups.table} />
    <p class="hint">{groups.caption}</p>
  {/if}
</Card>
{#if worst.table.rows.length}
  <Card title="Its worst mistakes" hint={[worst.caption, hint].filter(Boolean).join(' ')}>
    <CellTable label="Worst mistakes" header={worst.table.header} rows={worst.table.rows.slice(0, shown)} />
    {#if worst.table.rows.length > shown}
      <div class="row"><button class="button" onclick={() => (shown = Infinity)}>Show more</button></div>
    {/if}
  </Card>
{/if}

<style>
  ul {
    padding-left: 20px;
    list-style: disc;
    overflow-wrap: anywhere;
  }
</style>

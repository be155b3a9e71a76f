<!-- A model's history, lot by lot. -->
<script lang="ts">
  import { formatCount, shorten } from '../../app/core/format.ts';
  import { counted } from '../../app/data/wording.ts';
  import { leadingMetrics, OUTCOME_TITLES } from '../../app/models/lot.ts';
  import type { ModelSummary } from '../../app/models/views.ts';
  import { formatScore } from '../../app/reports/model-tables.ts';
  import Card from '../components/Card.svelte';
  import Table from '../components/Table.svelte';
  import { formatDate } from '../text.ts';
  import LotCharts from './LotCharts.svelte';

  let { model }: { model: ModelSummary } = $props();

  const JUDGED_ON = { test: 'held-out row', 'held-out': 'new row', stream: 'new row' };

  const rows = $derived(model.origins.map((origin, at) => ({ ...origin, number: at + 1 })).toReversed());
  const latest = $derived(rows.find(({ lot }) => lot?.judged)?.lot?.judged);
  const metrics = $derived(latest ? leadingMetrics(latest) : []);
  const columns = $derived([
    { title: 'Lot', numeric: true },
    { title: 'Data' },
    { title: 'Date' },
    { title: 'Rows learned', numeric: true },
    { title: 'Outcome' },
    ...metrics.flatMap((metric) => [
      { title: `${metric.title} before`, numeric: true },
      { title: `${metric.title} after`, numeric: true },
    ]),
    ...(latest ? [{ title: 'Judged on' }] : []),
  ]);
</script>

<Card
  title="Lot by lot"
  hint={model.remembered
    ? `The latest comes first. The model remembers ${counted(model.remembered, 'row')}, which it rehearses with each new lot.`
    : 'The latest comes first.'}
>
  <Table label="History" {columns} {rows} key={({ number }) => number}>
    {#snippet cells({ number, data, date, examples, lot })}
      <td class="numeric">{number}</td>
      <th scope="row" title={data}>{shorten(data, 32)}</th>
      <td>{formatDate(Date.parse(date))}</td>
      <td class="numeric">{formatCount(examples)}</td>
      <td>{number === 1 ? 'First training' : OUTCOME_TITLES[lot?.outcome ?? 'learned']}</td>
      {#each metrics as metric (metric.name)}
        <td class="numeric">{formatScore(metric, lot?.judged?.before ?? {})}</td>
        <td class="numeric">{formatScore(metric, lot?.judged?.after ?? {})}</td>
      {/each}
      {#if latest}<td>{lot?.judged ? counted(lot.judged.rows, JUDGED_ON[lot.judged.on]) : '–'}</td>{/if}
    {/snippet}
  </Table>
</Card>
<LotCharts origins={model.origins} />

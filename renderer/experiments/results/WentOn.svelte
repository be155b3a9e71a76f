<!-- What came of an experiment that went on from a model. -->
<script lang="ts">
  import Boxes from '@lucide/svelte/icons/boxes';
  import { formatCount, formatSeconds } from '../../../app/core/format.ts';
  import { comparedMetrics, describeJudgedRows, describeLot } from '../../../app/models/lot.ts';
  import { formatScore } from '../../../app/reports/model-tables.ts';
  import { type Comparison, isActive } from '../../../app/studies/experiment.ts';
  import { lotOf } from '../../../app/studies/lots/report.ts';
  import Card from '../../components/Card.svelte';
  import Facts from '../../components/Facts.svelte';
  import Table from '../../components/Table.svelte';
  import Message from '../../components/Message.svelte';
  import Warnings from '../../components/Warnings.svelte';
  import LotCharts from '../../models/LotCharts.svelte';
  import { href } from '../../state/route.svelte.ts';
  import { workspace } from '../../state/workspace.svelte.ts';

  /** `isAlone` where no table of results follows, which would show the run's warnings. */
  let { experiment, isAlone }: { experiment: Comparison; isAlone: boolean } = $props();

  const [run] = $derived(experiment.runs);
  const lot = $derived(run.lot && lotOf(run.lot));
  const model = $derived(workspace.models.find(({ experimentId }) => experimentId === experiment.id));
  const waiting = $derived(
    isActive(experiment.status)
      ? 'The model is learning the new rows. Then it is judged beside the one before.'
      : 'The two models were not compared.',
  );
</script>

{#if isAlone}
  {#if run.failure}<Message tone="danger" text={run.failure.parts ?? run.failure.message} />{/if}
  <Warnings {...run} />
{/if}
<Card title="Before and after" hint={lot ? undefined : waiting}>
  {#snippet actions()}
    {#if model}<a class="button primary" href={href('models', model.id, 'history')}>
        <Boxes />Use the model
      </a>{/if}
  {/snippet}
  {#if lot}
    <p class="lead">{describeLot(lot)}</p>
    <Facts
      facts={{
        Lot: model ? formatCount(model.origins.length) : null,
        'New rows': formatCount(experiment.preflight.trainingRows),
        'Rows learned in all': formatCount(run.examples),
        'Rows remembered': model?.remembered ? formatCount(model.remembered) : null,
        'Training time in all': formatSeconds(run.trainSeconds),
      }}
    />
  {/if}
  {#if lot?.judged}
    {const judged = $derived(lot.judged)}
    <Table
      label="Before and after"
      columns={[
        { title: `On ${describeJudgedRows(judged)}` },
        { title: 'Before', numeric: true },
        { title: 'After', numeric: true },
      ]}
      rows={comparedMetrics(judged)}
      key={({ name }) => name}
    >
      {#snippet cells(metric)}
        <th scope="row" title={metric.help}>{metric.title}</th>
        <td class="numeric">{formatScore(metric, judged.before)}</td>
        <td class="numeric">{formatScore(metric, judged.after)}</td>
      {/snippet}
    </Table>
  {/if}
</Card>
{#if model && isAlone}<LotCharts origins={model.origins} />{/if}

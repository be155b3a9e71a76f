<script lang="ts">
  import Boxes from '@lucide/svelte/icons/boxes';
  import { untrack } from 'svelte';
  import { lossFigure, sizesFigure } from '../../../app/charts/figures/fit.ts';
  import { numberPictureFigure } from '../../../app/charts/figures/numbers.ts';
  import { formatCount, formatSeconds } from '../../../app/core/format.ts';
  import { isNumeric } from '../../../app/core/target.ts';
  import { counted } from '../../../app/data/wording.ts';
  import { METRICS } from '../../../app/metrics/registry.ts';
  import { decidedAnew, isDecidedAnew, testRowsOf } from '../../../app/reports/kept-decision.ts';
  import { fitReporter } from '../../../app/reports/kinds/fit.ts';
  import { type Fit, isActive } from '../../../app/studies/experiment.ts';
  import { describeSizes } from '../../../app/studies/fit/sizes.ts';
  import { describeFinding, describeKept } from '../../../app/studies/fit/summary.ts';
  import ChartCard from '../../charts/ChartCard.svelte';
  import ActionStatus from '../../components/ActionStatus.svelte';
  import Card from '../../components/Card.svelte';
  import Facts from '../../components/Facts.svelte';
  import ReportTable from '../../components/ReportTable.svelte';
  import Warnings from '../../components/Warnings.svelte';
  import { query } from '../../state/action.svelte.ts';
  import { call } from '../../state/workbench.ts';
  import { workspace } from '../../state/workspace.svelte.ts';
  import { href } from '../../state/route.svelte.ts';
  import Importance from './Importance.svelte';

  let { experiment }: { experiment: Fit } = $props();

  const { fit, status } = $derived(experiment);
  const model = $derived(workspace.models.find(({ experimentId }) => experimentId === experiment.id));
  const kept = $derived(model && isDecidedAnew(experiment, model.decision) ? model : undefined);
  const idToMeasure = $derived(testRowsOf(experiment) ? kept?.id : undefined);
  const measuring = query(async (task) => {
    const rows = untrack(() => testRowsOf(experiment));
    return idToMeasure && rows ? call('models.evaluate', { id: idToMeasure, ...rows, task }) : undefined;
  });
  const shown = $derived(kept ? decidedAnew(experiment, kept.decision, measuring.value) : experiment);
  const finding = $derived(describeFinding(shown));
  const [run] = $derived(shown.runs);
  const [id, runId] = $derived([experiment.id, run.id]);
  const isDrawn = $derived(
    isNumeric(experiment.preflight.head) && model !== undefined && run.status === 'finished',
  );
  const picture = query(async () =>
    isDrawn ? call('experiments.regions', { id, runId, plane: null }) : null,
  );
  const helpOf = (metric: string) => METRICS.find(({ title }) => title === metric)?.help;
</script>

{#snippet search()}<ChartCard figures={[lossFigure(experiment)]} />{/snippet}

<Warnings {...run} />
<Card
  title={fit.kept?.isFinal ? 'The model' : 'The best model so far'}
  hint={describeKept(fit) ??
    (isActive(status) ? 'The first one is being trained.' : 'It stopped before the first one was trained.')}
>
  {#snippet actions()}
    {#if model}<a class="button primary" href={href('models', model.id)}><Boxes />Use the model</a>{/if}
  {/snippet}
  {#if finding}<p class="lead">{finding}</p>{/if}
  {#if fit.kept}
    <Facts
      facts={{
        Vectors: run.size ? formatCount(run.size) : null,
        Predictor: run.predictorBytes ? counted(run.predictorBytes, 'byte') : null,
        'Trained on': `${formatCount(run.examples)} rows`,
        'Training time': fit.kept.isFinal ? formatSeconds(run.trainSeconds) : null,
      }}
    />
  {/if}
</Card>
{#if fit.sizes}
  <ChartCard figures={[sizesFigure(experiment)]}>
    {#if fit.sizes.length === experiment.config.sizes.length}
      <p>{describeSizes(fit.sizes, experiment.config.within, experiment.preflight.head)}</p>
    {/if}
  </ChartCard>
{/if}
{#if !fit.kept?.isFinal}{@render search()}{/if}
{#if idToMeasure}<ActionStatus action={measuring} label="Evaluating" />{/if}
{#if fit.kept && (!idToMeasure || measuring.value)}
  <Card title="How good it is" hint={fitReporter.tableNotes(shown).join(' ')}>
    <ReportTable label="Metrics" table={fitReporter.table(shown)} about={helpOf} />
  </Card>
{/if}
{#if picture.value && 'numbers' in picture.value}<ChartCard
    figures={[numberPictureFigure(picture.value)]}
  />{/if}
{#if fit.importance}<Importance {experiment} modelId={model?.id} />{/if}
{#if fit.kept?.isFinal}{@render search()}{/if}

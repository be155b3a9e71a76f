<!-- Every metric that applies, each over what a model that ignores the features would score. -->
<script lang="ts">
  import { formatCount } from '../../app/core/format.ts';
  import { counted, quote } from '../../app/data/wording.ts';
  import { formatInterval } from '../../app/metrics/intervals.ts';
  import { mae } from '../../app/metrics/mae.ts';
  import { METRICS } from '../../app/metrics/registry.ts';
  import { formatShare } from '../../app/models/number-head.ts';
  import type { Evaluation } from '../../app/models/views.ts';
  import { formatScore } from '../../app/reports/model-tables.ts';

  let { evaluation }: { evaluation: Evaluation } = $props();
  const { metrics, intervals, baseline, score, decision, classes } = $derived(evaluation);
</script>

<dl class="wrap" aria-label="Metrics">
  {#each METRICS.filter(({ name }) => typeof metrics[name] === 'number') as metric (metric.name)}
    <div title={metric.help}>
      <dt class="hint">{metric.title}</dt>
      <dd><strong>{formatScore(metric, metrics)}</strong></dd>
      <dd class="hint">{formatInterval(metric, intervals) ?? '–'}</dd>
      {#if baseline[metric.name] !== null}<dd class="hint">({formatScore(metric, baseline)})</dd>{/if}
    </div>
  {/each}
</dl>
<p class="hint">
  {#if evaluation.numbers}
    On {counted(score.examples, 'row')}, the model is off by {formatScore(mae, metrics)} on average. Its intervals
    should hold {formatShare(evaluation.numbers.interval)} of them.
  {:else}
    The model is wrong on {formatCount(score.errors)} of {counted(score.examples, 'row')}{score.sequences
      ? `, in ${formatCount(score.sequenceErrors ?? 0)} of ${counted(score.sequences, 'sequence')}`
      : ''}.
    {decision
      ? `The positive class is ${quote(classes[decision.positive])}.`
      : 'Precision, recall and F1 are means over the classes.'}
  {/if}
  Under each figure stand its 95% interval and, in brackets, the figure of a model that ignores the features.
</p>

<style>
  dl {
    gap: 8px 24px;
    font-variant-numeric: tabular-nums;
  }
  strong {
    font-size: 15px;
    font-weight: 600;
  }
</style>

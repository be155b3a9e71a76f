<!-- What the results are ranked by, and how the models decide. -->
<script lang="ts">
  import { findMetric, metricsOf } from '../../../app/metrics/registry.ts';
  import { SEQUENCE_METRICS } from '../../../app/metrics/sequences.ts';
  import Checkbox from '../../components/Checkbox.svelte';
  import SelectField from '../../components/SelectField.svelte';
  import { descriptionOf, type Draft, hasSequences, targetOfDraft } from '../draft/draft.ts';
  import DecisionFields from './DecisionFields.svelte';
  import Group from './Group.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();

  const classes = $derived(descriptionOf(draft)?.classes.length ?? 0);
  const metrics = $derived(
    (hasSequences(draft) ? SEQUENCE_METRICS : metricsOf(targetOfDraft(draft))).filter(
      (metric) => classes === 2 || metric.needs?.({ classes }) !== 'missCost',
    ),
  );
</script>

<Group title="Judging">
  <SelectField
    label="Judge by"
    name="metric"
    help={findMetric(draft.metric).help}
    options={metrics.map(({ name, title }) => [name, title] as const)}
    bind:value={draft.metric}
  />
  {#if targetOfDraft(draft) === 'classes' && !hasSequences(draft)}
    <Checkbox label="Probabilities" help="Costs and thresholds need them." bind:checked={draft.calibrate} />
  {/if}
  <DecisionFields bind:draft />
</Group>

<!-- What the results are ranked by, and how the models decide. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { shorten } from '../../../app/core/format.ts';
  import { findMetric, METRICS } from '../../../app/metrics/registry.ts';
  import Checkbox from '../../components/Checkbox.svelte';
  import SelectField from '../../components/SelectField.svelte';
  import TextField from '../../components/TextField.svelte';
  import { library } from '../../state/library.svelte.ts';
  import type { Draft } from '../draft.ts';
  import Group from './Group.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();

  /** The rarest first. */
  const classes = $derived(
    library.dataset(draft.datasetId)?.description.classes.toSorted((a, b) => a.count - b.count) ?? [],
  );
  const isBinary = $derived(classes.length === 2);
  const metrics = $derived(
    METRICS.filter((metric) => isBinary || metric.needs?.({ classes: classes.length }) !== 'missCost'),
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
  <Checkbox label="Probabilities" help="For ranked lists and costs." bind:checked={draft.calibrate} />
  {#if isBinary}
    <div class="columns">
      <SelectField
        label="Class to find"
        name="positive"
        help="The positive one."
        options={[
          [null, 'The rarer'] as const,
          ...classes.map(({ name }) => [name, shorten(name, 40)] as const),
        ]}
        bind:value={draft.positive}
      />
      <TextField
        label="Cost of a miss"
        name="missCost"
        help="In false alarms."
        placeholder="Not set"
        bind:value={draft.missCost}
      />
    </div>
    <details open={untrack(() => draft.threshold !== '')}>
      <summary class="hint">A threshold of your own</summary>
      <TextField
        label="Threshold"
        name="threshold"
        help="The probability, from 0 to 1, from which the class is named."
        placeholder="From the cost"
        bind:value={draft.threshold}
      />
    </details>
  {/if}
</Group>

<!-- How a model of two classes decides, or how wide a number's intervals are. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { shorten } from '../../../app/core/format.ts';
  import { plainEncoding } from '../../../app/data/encoding/schema.ts';
  import { sortNames } from '../../../app/data/names.ts';
  import { decisionFor } from '../../../app/models/decision.ts';
  import { USUAL_INTERVAL } from '../../../app/models/number-head.ts';
  import { DEFAULT_JUDGING } from '../../../app/studies/config.ts';
  import SelectField from '../../components/SelectField.svelte';
  import TextField from '../../components/TextField.svelte';
  import { descriptionOf, type Draft, hasSequences, targetOfDraft } from '../draft/draft.ts';

  let { draft = $bindable() }: { draft: Draft } = $props();

  /** The rarest first. */
  const classes = $derived(descriptionOf(draft)?.classes.toSorted((a, b) => a.count - b.count) ?? []);
  const usual = $derived.by(() => {
    const names = sortNames(classes.map(({ name }) => name));
    const counts = names.map((own) => classes.find(({ name }) => name === own)?.count ?? 0);
    return names[decisionFor(DEFAULT_JUDGING, plainEncoding(names), counts)?.positive ?? 0];
  });
</script>

{#if targetOfDraft(draft) === 'number'}
  <TextField
    label="Interval"
    name="interval"
    unit="%"
    help="The share of new rows that should fall inside their range."
    placeholder={String(100 * USUAL_INTERVAL)}
    bind:value={draft.intervalPercent}
  />
{:else if classes.length === 2}
  <div class="columns">
    <SelectField
      label="Class to find"
      name="positive"
      help="It counts as positive."
      options={[
        [null, `Auto: ${shorten(usual, 30)}`] as const,
        ...classes.map(({ name }) => [name, shorten(name, 40)] as const),
      ]}
      bind:value={draft.positive}
    />
    {#if !hasSequences(draft)}<TextField
        label="Cost of a miss"
        name="missCost"
        help="In false alarms."
        placeholder="Not set"
        bind:value={draft.missCost}
      />{/if}
  </div>
  {#if !hasSequences(draft)}
    <details open={untrack(() => draft.threshold !== '')}>
      <summary class="hint">A threshold of your own</summary>
      <TextField
        label="Threshold"
        name="threshold"
        help="A row is given this class if its probability is at least this, from 0 to 1."
        placeholder="From the cost"
        bind:value={draft.threshold}
      />
    </details>
  {/if}
{/if}

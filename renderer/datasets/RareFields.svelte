<!-- The reading options that few files need. They unfold when a warning names one. -->
<script lang="ts">
  import { settingsIn } from '../../app/core/message.ts';
  import { conventionsSchema, type Preview } from '../../app/data/dataset.ts';
  import Checkbox from '../components/Checkbox.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import { takesOption } from '../../app/data/formats/registry.ts';
  import type { Reading } from './reading.svelte.ts';
  import { ENCODINGS } from './wording.ts';

  let { reading, preview }: { reading: Reading; preview: Preview } = $props();

  const { format, conventions } = $derived(preview);
  const { encoding, quote, missing, exactNames } = $derived(reading.options);
  const automatic = $derived(
    !encoding && conventions.encoding ? `Automatic: ${conventions.encoding}` : 'Automatic',
  );

  let open = $state(false);
  $effect(() => {
    const named = [preview.problem ?? [], ...preview.warnings].flatMap(settingsIn);
    if (named.some(({ setting }) => setting in conventionsSchema.shape)) open = true;
  });
</script>

<details bind:open>
  <summary class="muted">Encoding, quotes, missing values and spelling</summary>
  <div class="field-row">
    {#if takesOption(format, 'encoding')}
      <SelectField
        label="Encoding"
        help="Change it if letters look wrong."
        options={[[undefined, automatic], ...ENCODINGS]}
        bind:value={() => encoding, (encoding) => reading.correct({ encoding })}
      />
    {/if}
    {#if takesOption(format, 'quote')}
      <SelectField
        label="Quotes"
        help="Whether &quot; encloses a cell."
        options={[
          ['double', 'Enclose a cell'],
          ['none', 'Ordinary characters'],
        ] as const}
        bind:value={() => quote ?? conventions.quote ?? 'double', (quote) => reading.correct({ quote })}
      />
    {/if}
    <TextField
      label="Missing values"
      help="Only these and empty cells count as missing."
      placeholder={missing === undefined && conventions.missing
        ? conventions.missing.join(', ')
        : '?, NA, null, …'}
      bind:value={() => missing, (missing) => reading.correct({ missing: missing || undefined })}
    />
    <Checkbox
      label="Exact names"
      help="Yes and YES, or 3.1 and 3.10, stay apart."
      bind:checked={
        () => exactNames ?? conventions.exactNames ?? false, (exactNames) => reading.correct({ exactNames })
      }
    />
  </div>
</details>

<style>
  details {
    grid-column: 1 / -1;
  }
  div {
    --field: 220px;
    margin-top: 8px;
  }
</style>

<!-- A choice among the data sets, and a button to import one more. -->
<script lang="ts" generics="Other">
  import FileUp from '@lucide/svelte/icons/file-up';
  import type { FieldProps } from '../components/Field.svelte';
  import SelectField from '../components/SelectField.svelte';
  import { importData } from '../state/files.ts';
  import { workspace } from '../state/workspace.svelte.ts';
  import type { Like } from '../state/prompts.svelte.ts';
  import { shorten } from '../../app/core/format.ts';

  type Options = (readonly [Other, string])[];

  interface Props extends FieldProps {
    value: number | Other;
    /** Choices that are not stored data sets. */
    before?: Options;
    after?: Options;
    except?: number | null;
    /** What an imported file is read like. */
    like?: Like;
  }
  let { value = $bindable(), before = [], after = [], except, like, ...field }: Props = $props();

  const stored = $derived(
    workspace.datasets
      .filter(({ id }) => id !== except)
      .map(({ id, name }) => [id, shorten(name, 80)] as const),
  );

  async function importOne() {
    const dataset = await importData(like);
    if (dataset) value = dataset.id;
  }
</script>

<SelectField {...field} options={[...before, ...stored, ...after]} bind:value>
  {#snippet button()}
    <button
      type="button"
      class="button"
      aria-label="Import {field.label.toLowerCase()}"
      title="Import a file"
      onclick={importOne}
    >
      <FileUp />
    </button>
  {/snippet}
</SelectField>

<style>
  button {
    width: var(--control);
    padding: 0;
  }
</style>

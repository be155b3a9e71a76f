<script lang="ts">
  import type { DataDescription } from '../../app/data/dataset.ts';
  import { formatCount } from '../../app/core/format.ts';
  import Facts from '../components/Facts.svelte';
  import Warnings from '../components/Warnings.svelte';
  import Labels from './Labels.svelte';

  let { description, more }: { description: DataDescription; more?: Record<string, string | null> } =
    $props();
  const { rows, features, classes, label, labelSpread, sequences } = $derived(description);
</script>

<Facts
  facts={{
    Rows: formatCount(rows),
    Sequences: sequences ? formatCount(sequences) : null,
    Features: formatCount(features),
    Classes: labelSpread ? null : formatCount(classes.length),
    Label: label,
    ...more,
  }}
/>
<Labels {...description} />
<Warnings {...description} />

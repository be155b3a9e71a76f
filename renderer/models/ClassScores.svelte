<script lang="ts">
  import { formatCount } from '../../app/core/format.ts';
  import type { Evaluation } from '../../app/models/views.ts';
  import { sum } from '../../app/core/statistics.ts';
  import Card from '../components/Card.svelte';
  import Table, { type Column } from '../components/Table.svelte';
  import { percentOrDash } from '../text.ts';

  let { evaluation }: { evaluation: Evaluation } = $props();
  const { classes, confusion, precision, recall } = $derived(evaluation);

  const columns: Column<number>[] = [
    { title: 'Class', sortBy: (label) => classes[label] },
    { title: 'Rows', numeric: true, sortBy: (label) => sum(confusion[label]) },
    { title: 'Precision', numeric: true, sortBy: (label) => precision[label] },
    { title: 'Recall', numeric: true, sortBy: (label) => recall[label] },
  ];
</script>

<Card
  title="By class"
  hint="Precision is how often a prediction of the class is right. Recall is how much of the class is found."
>
  <Table label="Precision and recall" {columns} rows={[...classes.keys()]} key={(label) => label}>
    {#snippet cells(label)}
      <th scope="row" class="elastic">
        <span class="clipped" title={classes[label]}>{classes[label]}</span>
      </th>
      <td class="numeric">{formatCount(sum(confusion[label]))}</td>
      <td class="numeric">{percentOrDash(precision[label])}</td>
      <td class="numeric">{percentOrDash(recall[label])}</td>
    {/snippet}
  </Table>
</Card>

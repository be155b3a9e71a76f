<!-- What helps to come back to an experiment later: a note, and the command that repeats it. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { Experiment } from '../../../app/studies/experiment.ts';
  import Card from '../../components/Card.svelte';
  import { notices } from '../../state/notices.svelte.ts';
  import { Note } from './note.svelte.ts';

  let { experiment }: { experiment: Experiment } = $props();

  const note = new Note(() => experiment);
  const needs = $derived(experiment.continues === null ? 'the data' : 'the data and the saved model');

  async function copy() {
    await navigator.clipboard.writeText(experiment.command);
    notices.show('Copied the command.');
  }
</script>

<svelte:window onpagehide={() => note.save()} />

<div class="columns">
  <Card title="Note" hint="It is saved as you type, and the search finds it.">
    <textarea
      aria-label="Note"
      rows="3"
      maxlength="100000"
      bind:value={note.text}
      oninput={() => note.saveSoon()}
      onblur={() => note.save()}></textarea>
  </Card>
  <Card title="Command line" hint="Run this in the folder that holds {needs} to get the same results.">
    {#snippet actions()}<button class="button quiet" onclick={copy}><Copy />Copy</button>{/snippet}
    <code>
      {#each experiment.command.split(/(?<= )/) as word, i (i)}<span>{word}</span>{/each}
    </code>
  </Card>
</div>

<style>
  code {
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
    user-select: all;
  }
  /* A line may not break between a flag's dashes. */
  span {
    display: inline-block;
    white-space: pre-wrap;
  }
</style>

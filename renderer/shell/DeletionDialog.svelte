<script lang="ts">
  import { shorten } from '../../app/core/format.ts';
  import Dialog from '../components/Dialog.svelte';
  import type { Deletion } from '../state/prompts.svelte.ts';

  let { question, answer }: { question: Deletion; answer: (confirmed?: true) => void } = $props();

  const MOST_NAMED = 8;
  const { kind, name, consequence, alsoDeleted = [] } = $derived(question);
</script>

<Dialog title="Delete this {kind}?" onclose={() => answer()} onsubmit={() => answer(true)}>
  <strong>{shorten(name, 160)}</strong>
  <p>{consequence}</p>
  {#if alsoDeleted.length}
    <ul>
      {#each alsoDeleted.slice(0, MOST_NAMED) as other, i (i)}<li class="clipped">{other}</li>{/each}
      {#if alsoDeleted.length > MOST_NAMED}<li>and {alsoDeleted.length - MOST_NAMED} more</li>{/if}
    </ul>
  {/if}
  <p class="hint">This cannot be undone.</p>
  {#snippet footer()}
    <button type="button" class="button" onclick={() => answer()}>Keep it</button>
    <button class="button danger">Delete</button>
  {/snippet}
</Dialog>

<style>
  ul {
    padding: 8px var(--gap);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>

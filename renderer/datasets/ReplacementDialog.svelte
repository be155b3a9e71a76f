<script lang="ts">
  import { shorten } from '../../app/core/format.ts';
  import Dialog from '../components/Dialog.svelte';

  let {
    question,
    answer,
  }: { question: { current: string; next: string }; answer: (replace?: true) => void } = $props();
</script>

<Dialog title="Import another file instead?" onclose={() => answer()} onsubmit={() => answer(true)}>
  <p>
    The import of <strong>{shorten(question.current, 80)}</strong> is not finished. It would end, and
    <strong>{shorten(question.next, 80)}</strong> would take its place.
  </p>
  {#snippet footer()}
    <button type="button" class="button" onclick={() => answer()}>Keep this import</button>
    <button class="button primary">Replace it</button>
  {/snippet}
</Dialog>

<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Message from '../components/Message.svelte';
  import { notices } from '../state/notices.svelte.ts';
</script>

<section class="stack" aria-label="Notices" aria-live="polite">
  {#each notices.list as notice (notice)}
    <div>
      <Message {...notice}>
        <button class="button quiet" aria-label="Dismiss" onclick={() => notices.dismiss(notice)}>
          <X />
        </button>
      </Message>
    </div>
  {/each}
</section>

<style>
  section {
    position: fixed;
    right: var(--inset);
    bottom: var(--inset);
    gap: 8px;
    width: 380px;
  }
  div {
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }
</style>

<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';

  /** In a list it is an icon that names its row; on the thing's own page it is a whole button. */
  let { name, onclick }: { name?: string; onclick: () => unknown } = $props();
</script>

{#if name === undefined}
  <button class="button" {onclick}><Trash />Delete</button>
{:else}
  <button class="button quiet" aria-label="Delete {name}" title="Delete" {onclick}><Trash /></button>
{/if}

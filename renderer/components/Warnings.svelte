<script lang="ts">
  import Message from './Message.svelte';

  let { warnings }: { warnings: readonly string[] } = $props();
</script>

{#each new Set(warnings) as text (text)}
  <Message tone="warning" {text} />
{/each}

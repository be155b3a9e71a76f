<script lang="ts">
  import { type Message as Parts, spell } from '../../app/core/message.ts';
  import Message from './Message.svelte';

  let { warnings, parts = [] }: { warnings: readonly string[]; parts?: Parts[] } = $props();
</script>

{#each new Set(warnings) as text (text)}
  <Message tone="warning" text={parts.find((message) => spell(message) === text) ?? text} />
{/each}

<script lang="ts">
  import type { Warned } from '../../app/data/wording.ts';
  import { warningsOf } from '../../app/studies/experiment.ts';
  import Message from './Message.svelte';

  let warned: Warned = $props();
</script>

{#each new Set(warningsOf(warned)) as text, i (i)}<Message tone="warning" {text} />{/each}

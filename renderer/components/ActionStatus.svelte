<!-- An action's progress with a way to cancel it, or its failure. -->
<script lang="ts">
  import type { Action } from '../state/action.svelte.ts';
  import Message from './Message.svelte';
  import Progress from './Progress.svelte';

  let { action, label }: { action: Action; label: string } = $props();
</script>

{#if action.busy}
  <div class="row">
    <Progress
      {label}
      fraction={action.progress?.fraction ?? null}
      done={action.progress?.rows ?? 0}
      unit="rows"
    />
    <button type="button" class="button" onclick={() => action.cancel()}>Stop</button>
  </div>
{:else if action.failure}
  <Message tone="danger" text={action.failure.message} />
{/if}

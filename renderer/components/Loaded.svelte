<!-- Shows a query's value once there is one, or why there is none. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import type { Action } from '../state/action.svelte.ts';
  import Bar from './Bar.svelte';
  import Message from './Message.svelte';

  let { from, children }: { from: Action<Value>; children: Snippet<[Value]> } = $props();
</script>

{#if from.failure}
  <Message tone="danger" text={from.failure.message} />
{:else if from.value === undefined}
  <Bar label="Loading" fraction={null} />
{:else}
  {@render children(from.value)}
{/if}

<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { tick } from 'svelte';

  let { name, rename }: { name: string; rename: (name: string) => unknown } = $props();

  let editing = $state(false);
  let button = $state<HTMLElement>();

  function finish(typed: string) {
    if (!editing) return;
    editing = false;
    if (typed.trim() && typed.trim() !== name) rename(typed.trim());
  }

  async function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    finish(event.key === 'Enter' ? event.currentTarget.value : name);
    await tick();
    button?.focus();
  }
</script>

<div class="row">
  {#if editing}
    <input
      aria-label="Name"
      maxlength="500"
      value={name}
      {onkeydown}
      onblur={(event) => finish(event.currentTarget.value)}
      {@attach (input) => (input.focus(), input.select())}
    />
  {:else}
    <h1 class="clipped" title={name}>{name}</h1>
    <button
      bind:this={button}
      class="button quiet"
      aria-label="Rename"
      title="Rename"
      onclick={() => (editing = true)}
    >
      <Pencil />
    </button>
  {/if}
</div>

<style>
  div {
    gap: 4px;
    height: 28px;
  }
  div > input[aria-label] {
    width: min(100%, 560px);
    height: 26px;
    font-weight: 600;
  }
</style>

<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import Loader from '@lucide/svelte/icons/loader-circle';

  interface Props {
    label: string;
    icon: LucideIcon;
    items: { title: string; choose: () => unknown }[];
    /** Shows the icon alone. */
    quiet?: boolean;
  }
  let { label, icon: Icon, items, quiet = false }: Props = $props();

  const id = $props.id();
  let menu: HTMLElement;
  let open = $state(false);
  let busy = $state(false);

  const entries = () => [...menu.querySelectorAll('button')];

  function toggle(event: Event) {
    event.preventDefault();
    if (menu.togglePopover()) entries()[0].focus();
  }

  async function pick(choose: () => unknown) {
    menu.hidePopover();
    busy = true;
    try {
      await choose();
    } finally {
      busy = false;
    }
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Tab') menu.hidePopover();
    const at = entries().findIndex((entry) => entry === document.activeElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    entries().at(next)?.focus();
  }
</script>

<button
  style:anchor-name="--{id}"
  type="button"
  class={['button', { quiet }]}
  popovertarget={id}
  aria-haspopup="menu"
  aria-expanded={open}
  aria-busy={busy}
  aria-label={label}
  title={quiet ? label : undefined}
  onclick={toggle}
>
  {#if busy}<Loader class="turning" />{:else}<Icon />{/if}{#if !quiet}{label}{/if}
</button>
<div
  bind:this={menu}
  {id}
  popover="auto"
  style:position-anchor="--{id}"
  role="menu"
  aria-label={label}
  tabindex="-1"
  ontoggle={(event) => (open = event.newState === 'open')}
  {onkeydown}
>
  {#each items as { title, choose } (title)}
    <button type="button" role="menuitem" onclick={() => pick(choose)}>{title}</button>
  {/each}
</div>

<style>
  div {
    position-area: bottom span-left;
    position-try-fallbacks: flip-block;
    min-width: 160px;
    margin: 4px 0;
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: var(--text);
  }
  @supports not (position-area: bottom) {
    div {
      margin: auto;
    }
  }
  div button {
    display: block;
    width: 100%;
    padding: 6px 10px;
    border-radius: 4px;
    outline-offset: -2px;
    text-align: left;
    white-space: nowrap;
  }
  div button:hover {
    background: var(--accent-soft);
  }
  button :global(.turning) {
    animation: turn 1s linear infinite;
  }
  @keyframes turn {
    to {
      rotate: 1turn;
    }
  }
</style>

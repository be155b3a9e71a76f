<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import Boxes from '@lucide/svelte/icons/boxes';
  import Database from '@lucide/svelte/icons/database';
  import Flask from '@lucide/svelte/icons/flask-conical';
  import Plus from '@lucide/svelte/icons/plus';
  import Settings from '@lucide/svelte/icons/settings';
  import { formatCount } from '../../app/core/format.ts';
  import { workspace } from '../state/workspace.svelte.ts';
  import { href, route } from '../state/route.svelte.ts';
  import Logo from './Logo.svelte';
  import Recent from './Recent.svelte';

  const here = $derived(route.item === 'new' ? href('experiments', 'new') : `#/${route.section}`);
</script>

{#snippet entry(title: string, Icon: LucideIcon, target: string, count?: number)}
  <a class="row" href={target} aria-current={target === here ? 'page' : undefined}>
    <Icon />
    <span class="grow">{title}</span>
    {#if count}<span class="hint wide" aria-hidden="true">{formatCount(count)}</span>{/if}
  </a>
{/snippet}

<nav aria-label="Main">
  <div class="brand row"><Logo size={28} /><strong class="wide">Budgetron</strong></div>
  {@render entry('New experiment', Plus, href('experiments', 'new'))}
  {@render entry('Datasets', Database, href('datasets'), workspace.datasets.length)}
  {@render entry('Experiments', Flask, href('experiments'), workspace.experiments.length)}
  {@render entry('Models', Boxes, href('models'), workspace.models.length)}
  <div class="recent"><div class="wide"><Recent /></div></div>
  {@render entry('Settings', Settings, href('settings'))}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    gap: 2px;
    width: 216px;
    padding: 0 8px 8px;
    border-right: 1px solid var(--line);
    background: var(--surface);
  }
  .brand {
    flex: none;
    height: 62px;
    padding: 0 8px;
    font-size: 16px;
  }
  a {
    gap: 10px;
    padding: 7px 10px;
    border-radius: var(--radius);
    color: var(--text);
    font-weight: 500;
  }
  a:hover {
    background: var(--sunken);
    text-decoration: none;
  }
  a[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .recent {
    flex: 1;
    overflow-y: auto;
  }

  /* A rail, which leaves a small window's width to the charts. */
  @media (width < 1400px) {
    nav {
      width: 82px;
      padding-inline: 4px;
    }
    .wide {
      display: none;
    }
    .brand {
      justify-content: center;
    }
    a {
      flex-direction: column;
      gap: 3px;
      padding: 9px 0 7px;
      font-size: 11px;
      line-height: 1.2;
      text-align: center;
    }
    a :global(.lucide) {
      width: 18px;
      height: 18px;
    }
  }
</style>

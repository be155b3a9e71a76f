<script lang="ts">
  import { isActive } from '../../app/studies/experiment.ts';
  import { labelOf } from '../../app/studies/kinds/registry.ts';
  import Bar from '../components/Bar.svelte';
  import { workspace } from '../state/workspace.svelte.ts';
  import { href, route } from '../state/route.svelte.ts';

  const SHOWN = 10;
</script>

{#if workspace.experiments.length}
  <p class="hint" id="recent">Recent</p>
  <ul aria-labelledby="recent">
    {#each workspace.experiments.slice(0, SHOWN) as experiment (experiment.id)}
      {const { id, name, status } = $derived(experiment)}
      {const isOpen = $derived(route.section === 'experiments' && route.item === String(id))}
      <li class={{ open: isOpen }}>
        <a class="clipped" href={href('experiments', id)} title={name}>{labelOf(experiment, 60)}</a>
        {#if isActive(status)}<div><Bar label={name} fraction={workspace.fractionOf(experiment)} /></div>{/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  p {
    padding: 18px 10px 4px;
    font-weight: 600;
  }
  li {
    border-radius: var(--radius);
  }
  li:hover,
  .open {
    background: var(--sunken);
  }
  a {
    padding: 5px 10px;
    outline-offset: -2px;
    color: var(--muted);
    text-decoration: none;
  }
  .open a {
    color: var(--text);
  }
  div {
    padding: 0 10px 6px;
  }
</style>

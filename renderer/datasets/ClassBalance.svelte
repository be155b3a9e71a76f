<script lang="ts">
  import { classColor } from '../../app/charts/palette.ts';
  import type { ClassCount } from '../../app/data/dataset.ts';
  import { formatCount, formatPercent } from '../../app/format.ts';
  import { sum } from '../../app/studies/statistics.ts';
  import { theme } from '../state/theme.ts';

  let { classes }: { classes: ClassCount[] } = $props();

  const MOST_NAMED = 30;
  const total = $derived(sum(classes.map(({ count }) => count)));
  const named = $derived(classes.slice(0, MOST_NAMED));
  const others = $derived(classes.slice(MOST_NAMED));
</script>

<div class="balance stack" role="group" aria-label="Class balance">
  <div class="bar">
    {#each named as { count }, i (i)}
      <span style:flex={count} style:background={classColor(i, theme())}></span>
    {/each}
    {#if others.length}<span style:flex={sum(others.map(({ count }) => count))}></span>{/if}
  </div>
  <ul>
    {#each named as { name, count }, i (i)}
      <li class="row" title="{name}: {formatCount(count)} rows">
        <i style:background={classColor(i, theme())}></i>
        <strong class="clipped">{name}</strong>
        <span class="muted">{formatPercent(count / total, 1)}</span>
      </li>
    {/each}
    {#if others.length}<li class="muted">and {formatCount(others.length)} more</li>{/if}
  </ul>
</div>

<style>
  .balance {
    gap: 6px;
  }
  .bar {
    display: flex;
    gap: 1px;
    height: 8px;
    overflow: hidden;
    border-radius: 4px;
  }
  .bar span {
    background: var(--line-strong);
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 14px;
    font-size: var(--small);
  }
  li {
    gap: 5px;
    max-width: 260px;
  }
  i {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
</style>

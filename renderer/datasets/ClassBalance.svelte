<script lang="ts">
  import { classColor } from '../../app/charts/palette.ts';
  import type { NameCount } from '../../app/data/counting.ts';
  import { sortNames } from '../../app/data/names.ts';
  import { formatCount, formatPercent, shorten } from '../../app/core/format.ts';
  import { sum } from '../../app/core/statistics.ts';
  import { counted } from '../../app/data/wording.ts';
  import { theme } from '../state/theme.ts';

  let { classes }: { classes: NameCount[] } = $props();

  const MOST_NAMED = 30;
  const total = $derived(sum(classes.map(({ count }) => count)));
  // In a model's order, so that a class has one colour everywhere.
  const sorted = $derived(
    sortNames(classes.map(({ name }) => name)).flatMap(
      (name) => classes.find((one) => one.name === name) ?? [],
    ),
  );
  const named = $derived(sorted.slice(0, MOST_NAMED));
  const others = $derived(sorted.slice(MOST_NAMED));
</script>

<div class="balance stack" role="group" aria-label="Class balance">
  <div class="bar">
    {#each named as { count }, i (i)}
      <span style:flex={count} style:background={classColor(i, theme())}></span>
    {/each}
    {#if others.length}<span style:flex={sum(others.map(({ count }) => count))}></span>{/if}
  </div>
  <ul class="wrap">
    {#each named as { name, count }, i (i)}
      <li class="row" title="{name}: {counted(count, 'row')}">
        <i style:background={classColor(i, theme())}></i>
        <strong>{shorten(name, 36)}</strong>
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
    gap: 2px 14px;
    font-size: var(--small);
  }
  li {
    gap: 5px;
  }
  i {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
</style>

<!-- One chart, or several side by side with one cursor, one x range and one legend. -->
<script lang="ts">
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { type Snippet, untrack } from 'svelte';
  import type { Figure } from '../../app/charts/figure.ts';
  import Card from '../components/Card.svelte';
  import ExportMenu from './ExportMenu.svelte';
  import Legend from './Legend.svelte';
  import LogToggle from './LogToggle.svelte';
  import Plot from './Plot.svelte';
  import { canZoom } from './values.ts';
  import { Viewing } from './viewing.svelte.ts';

  interface Props {
    /** Their number is fixed. */
    figures: Figure[];
    title?: string;
    onpick?: (variant: number) => void;
    tools?: Snippet;
    /** Stands over each of several charts. */
    chartTools?: Snippet<[position: number]>;
    /** Stands over all the charts. */
    children?: Snippet;
  }
  let { figures, title, onpick, tools, chartTools, children }: Props = $props();

  const viewing = new Viewing(untrack(() => figures.length));
  // Each is derived apart, so that a change to one chart does not redraw its neighbour.
  const views = viewing.y.map((_, position) => {
    const figure = $derived(figures[position]);
    const view = $derived(viewing.seen(figure, position));
    return () => view;
  });
  const seen = $derived(views.map((view) => view()));
  const [first] = $derived(seen);
  const isAlone = $derived(seen.length === 1);

  // A range means nothing once the axis measures something else.
  const xTitle = $derived(first.x.title);
  const yTitles = $derived(seen.map(({ y }) => y.title).join());
  $effect.pre(() => {
    void [xTitle, yTitles];
    viewing.resetZoom();
  });
</script>

<Card title={title ?? first.title} hint={first.subtitle}>
  {#snippet actions()}
    <div class="row tools">
      {#if viewing.isZoomed}
        <button class="button quiet" onclick={() => viewing.resetZoom()}><ZoomOut />Reset zoom</button>
      {/if}
      {@render tools?.()}
      {#if canZoom(first)}
        <LogToggle axis="x" log={first.x.log} onclick={() => viewing.x.flip()} />
        {#if isAlone}<LogToggle axis="y" log={first.y.log} onclick={() => viewing.y[0].flip()} />{/if}
      {/if}
      <ExportMenu figures={seen} />
    </div>
  {/snippet}
  {@render children?.()}
  <div class="plots">
    {#each seen as figure, position (position)}
      <figure aria-label={figure.title}>
        {#if !isAlone}
          <div class="row wrap tools">
            <h3 class="clipped">{figure.title}</h3>
            {@render chartTools?.(position)}
            <LogToggle axis="y" log={figure.y.log} onclick={() => viewing.y[position].flip()} />
            <ExportMenu figures={seen} {position} />
          </div>
        {/if}
        <Plot figures={seen} {viewing} {position} {onpick} />
      </figure>
    {/each}
  </div>
  <div class="row foot">
    <div class="grow"><Legend figures={seen} {viewing} /></div>
    {#if canZoom(first)}<span class="hint">Drag to zoom</span>{/if}
  </div>
</Card>

<style>
  .tools {
    gap: 4px;
  }
  .plots {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 20px;
  }
  figure {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    gap: 6px;
  }
  figure > .tools {
    align-content: start;
  }
  h3 {
    flex: auto;
  }
  .foot {
    gap: var(--inset);
    align-items: end;
    margin-top: -6px;
  }
  .foot > span {
    line-height: 24px;
  }
</style>

<!-- One Chart.js canvas. It keeps no view of its own: a zoom is reported, and comes back in the figure. -->
<script lang="ts" module>
  import { Chart } from 'chart.js';
  import { chartConfig, registerCharts } from '../../app/charts/config.ts';

  registerCharts();
  Chart.defaults.font.size = 11;
</script>

<script lang="ts">
  import type { ChartOptions, Plugin } from 'chart.js';
  import zoomPlugin from 'chartjs-plugin-zoom';
  import { onDestroy } from 'svelte';
  import type { Figure } from '../../app/charts/figure.ts';
  import { InView } from '../components/in-view.svelte.ts';
  import { theme } from '../state/theme.ts';
  import Readings from './Readings.svelte';
  import { canZoom, describeFigure, hasCursor, nearest, stopsOf } from './values.ts';
  import type { Viewing } from './viewing.svelte.ts';

  interface Props {
    /** Of the whole group, of which it draws the one at its position. */
    figures: Figure[];
    viewing: Viewing;
    position: number;
    /** Called with the row of the results table behind a clicked point. */
    onpick?: (variant: number) => void;
  }
  let { figures, viewing, position, onpick }: Props = $props();
  const figure = $derived(figures[position]);

  /** How many presses of an arrow key cross the chart. */
  const KEY_STEPS = 40;

  const inView = new InView();
  let canvas: HTMLCanvasElement;
  let chart: Chart<'line'> | undefined;
  /** Where the cursor stands, in pixels. */
  let place = $state.raw<{ left: number; top: number; height: number; isLate: boolean }>();

  const interactions: ChartOptions<'line'> = {
    onHover(_, [point]) {
      canvas.style.cursor = point && onpick ? 'pointer' : '';
    },
    onClick(_, [point]) {
      const variant = point && figure.series[point.datasetIndex].variants?.[point.index];
      if (variant !== undefined) onpick?.(variant);
    },
  };
  const zoom = {
    mode: 'xy',
    drag: { enabled: true, threshold: 12, backgroundColor: '#7f95e833' },
    wheel: { enabled: true, modifierKey: 'ctrl' },
    onZoom({ chart: { scales } }: { chart: Chart }) {
      viewing.x.zoomTo(scales.x);
      viewing.y[position].zoomTo(scales.y);
    },
  } as const;

  $effect(() => {
    if (!inView.current) return;
    const { type, data, plugins = [], ...config } = chartConfig(figure, theme());
    const limits = { x: viewing.x.whole, y: viewing.y[position].whole };
    const options: ChartOptions<'line'> = {
      ...config.options,
      ...(hasCursor(figure) ? { events: [] } : interactions),
      ...(onpick && { interaction: { mode: 'nearest', intersect: true } }),
      plugins: { ...config.options?.plugins, zoom: canZoom(figure) ? { zoom, limits } : {} },
    };
    draw({ type, data, options, plugins: [...plugins, zoomPlugin as unknown as Plugin<'line'>] });
  });

  function draw(config: ReturnType<typeof chartConfig>) {
    if (chart) {
      // Chart.js keeps a data set's elements only if it is handed the same object again.
      const { datasets } = chart.data;
      chart.data.datasets = config.data.datasets.map((set, i) => Object.assign(datasets[i] ?? {}, set));
      chart.options = config.options ?? {};
      chart.update();
    } else {
      Chart.defaults.font.family = getComputedStyle(canvas).fontFamily;
      chart = new Chart(canvas, config);
    }
    viewing.x.drawn(chart.scales.x);
    viewing.y[position].drawn(chart.scales.y);
  }
  onDestroy(() => chart?.destroy());

  $effect(() => {
    place = undefined;
    if (!viewing.cursor || !hasCursor(figure) || !chart) return;
    const { top, height } = chart.chartArea;
    const left = chart.scales.x.getPixelForValue(viewing.cursor.at);
    place = { left, top, height, isLate: position + left / chart.width > figures.length / 2 };
  });

  function setCursor(at?: number) {
    viewing.cursor = at === undefined ? null : { at, position };
  }

  function onpointermove({ offsetX, buttons }: PointerEvent) {
    const stops = stopsOf(figure);
    const at = chart?.scales.x.getValueForPixel(offsetX);
    setCursor(at === undefined || buttons ? undefined : stops[nearest(stops, at)]);
  }

  function moveCursor(direction: number) {
    const stops = stopsOf(figure);
    const from = viewing.cursor ? nearest(stops, viewing.cursor.at) : stops.length;
    const to = from + direction * Math.ceil(stops.length / KEY_STEPS);
    setCursor(stops[Math.max(0, Math.min(stops.length - 1, to))]);
  }

  function zoomBy(factor: number) {
    if (!chart || !canZoom(figure)) return;
    const { left, top, width, height } = chart.chartArea;
    const focalPoint = { x: place?.left ?? left + width / 2, y: top + height / 2 };
    chart.zoom({ x: factor, y: hasCursor(figure) ? 1 : factor, focalPoint }, 'none');
  }

  const keys: Record<string, () => void> = {
    ArrowLeft: () => moveCursor(-1),
    ArrowRight: () => moveCursor(1),
    '+': () => zoomBy(1.3),
    '=': () => zoomBy(1.3),
    '-': () => zoomBy(0.7),
    '0': () => viewing.resetZoom(),
  };

  function onkeydown(event: KeyboardEvent) {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  }
</script>

<div class="plot" {@attach inView.watch}>
  <!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role -->
  <canvas
    bind:this={canvas}
    role="img"
    tabindex="0"
    aria-label={describeFigure(figure)}
    aria-keyshortcuts="ArrowLeft ArrowRight + - 0"
    {onkeydown}
    {onpointermove}
    onpointerleave={() => setCursor()}
    onblur={() => setCursor()}
    ondblclick={() => viewing.resetZoom()}
  ></canvas>
  <!-- The cursor lies over the canvas, so moving it redraws nothing. -->
  {#if place}
    <div class="cursor" style:left="{place.left}px" style:top="{place.top}px" style:height="{place.height}px">
      {#if viewing.cursor?.position === position}
        <div class={['readings', { leftward: place.isLate }]}><Readings {figures} {...viewing.cursor} /></div>
      {/if}
    </div>
  {/if}
</div>

<style>
  .plot {
    position: relative;
    height: var(--plot-height, clamp(230px, 34vh, 420px));
  }
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    border-radius: 2px;
    cursor: crosshair;
  }
  .cursor {
    position: absolute;
    border-left: 1px solid var(--muted);
    pointer-events: none;
  }
  .readings {
    position: absolute;
    left: 10px;
    z-index: 1;
    width: max-content;
  }
  .leftward {
    right: 10px;
    left: auto;
  }
</style>

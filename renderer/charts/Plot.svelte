<!-- One Chart.js canvas. It keeps no view of its own: a zoom is reported, and comes back in the figure. -->
<script lang="ts" module>
  import { Chart } from 'chart.js';
  import { chartConfig, registerCharts } from '../../app/charts/config.ts';

  registerCharts();
  Chart.defaults.font.size = 11;
</script>

<script lang="ts">
  import type { ChartOptions, Scale } from 'chart.js';
  import zoomPlugin from 'chartjs-plugin-zoom';
  import { onDestroy } from 'svelte';
  import type { Figure } from '../../app/charts/figure.ts';
  import { theme } from '../state/theme.ts';
  import Cursor from './Cursor.svelte';
  import { describeFigure, hasCursor, nearest, stopsOf } from './readings.ts';
  import type { Range, Viewing } from './viewing.svelte.ts';

  interface Props {
    figure: Figure;
    viewing: Viewing;
    /** Its place in the group. */
    position: number;
    /** Called with the row of the results table behind a clicked point. */
    onpick?: (variant: number) => void;
  }
  let { figure, viewing, position, onpick }: Props = $props();

  /** How many presses of an arrow key cross the chart. */
  const KEY_STEPS = 40;

  let canvas: HTMLCanvasElement;
  let chart = $state.raw<Chart<'line'>>();
  let place = $state.raw<{ at: number; pixel: number }>();

  const rangeOf = ({ min, max }: Scale): Range => ({ min, max });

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
      viewing.x.range = rangeOf(scales.x);
      viewing.y[position].range = rangeOf(scales.y);
    },
  } as const;

  $effect(() => {
    const {
      type,
      data,
      plugins = [],
      ...config
    } = chartConfig(figure, theme(), { legend: false, title: false });
    const options: ChartOptions<'line'> = {
      ...config.options,
      ...(hasCursor(figure) ? { events: [] } : interactions),
      ...(onpick && { interaction: { mode: 'nearest', intersect: true } }),
      plugins: { ...config.options?.plugins, zoom: { zoom } },
    };
    draw({ type, data, options, plugins: [...plugins, zoomPlugin] });
  });

  let drawn: Chart<'line'> | undefined;
  function draw(config: ReturnType<typeof chartConfig>) {
    if (drawn) {
      // Chart.js keeps a data set's elements only if it is handed the same object again.
      const { datasets } = drawn.data;
      drawn.data.datasets = config.data.datasets.map((set, i) => Object.assign(datasets[i] ?? {}, set));
      drawn.options = config.options ?? {};
      drawn.update('none');
    } else {
      Chart.defaults.font.family = getComputedStyle(canvas).fontFamily;
      chart = drawn = new Chart(canvas, config);
    }
  }
  onDestroy(() => drawn?.destroy());

  $effect(() => {
    const { cursor: at } = viewing;
    place =
      chart && at !== null && hasCursor(figure)
        ? { at, pixel: chart.scales.x.getPixelForValue(at) }
        : undefined;
  });

  function onpointermove({ offsetX, buttons }: PointerEvent) {
    const stops = stopsOf(figure);
    const at = chart?.scales.x.getValueForPixel(offsetX);
    viewing.cursor = at === undefined || buttons ? null : (stops[nearest(stops, at)] ?? null);
  }

  function moveCursor(direction: number) {
    const stops = stopsOf(figure);
    const from = viewing.cursor === null ? stops.length : nearest(stops, viewing.cursor);
    const to = from + direction * Math.ceil(stops.length / KEY_STEPS);
    viewing.cursor = stops[Math.max(0, Math.min(stops.length - 1, to))] ?? null;
  }

  function zoomBy(factor: number) {
    if (!chart) return;
    const { left, top, width, height } = chart.chartArea;
    const focalPoint = { x: place?.pixel ?? left + width / 2, y: top + height / 2 };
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

  const leave = () => (viewing.cursor = null);
</script>

<div>
  <!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role -->
  <canvas
    bind:this={canvas}
    role="img"
    tabindex="0"
    aria-label={describeFigure(figure)}
    aria-keyshortcuts="ArrowLeft ArrowRight + - 0"
    {onkeydown}
    {onpointermove}
    onpointerleave={leave}
    onblur={leave}
    ondblclick={() => viewing.resetZoom()}
  ></canvas>
  {#if chart && place}<Cursor {figure} {...place} area={chart.chartArea} />{/if}
</div>

<style>
  div {
    position: relative;
    height: var(--plot-height, clamp(230px, 34vh, 420px));
  }
  canvas {
    position: absolute;
    border-radius: 2px;
    cursor: crosshair;
  }
</style>

// From a figure to Chart.js. Data set i is series i, and its point j is the series' point j.
import {
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
  type TooltipItem,
} from 'chart.js';
import { formatSpread, shorten } from '../core/format.ts';
import { scaleOptions, VALUE_FORMATS } from './axes.ts';
import { backdrop } from './backdrop.ts';
import type { Figure, Series } from './figure.ts';
import { LINE_HEIGHT } from './lettering.ts';
import { hasLine, hasSpacedMarkers, type Look, type LookOf, screenLook, spacedMarkers } from './marker.ts';
import type { Theme } from './palette.ts';

type Point = { x: number; y: number };

export function registerCharts(): void {
  Chart.register(LineController, LineElement, PointElement, LinearScale, LogarithmicScale, Tooltip);
}

function pointsOf({ kind, x, y }: Series, figure: Figure): Point[] {
  if (kind === 'histogram') return [];
  if (kind !== 'level') return x.map((at, i) => ({ x: at, y: y[i] }));
  const { min, max, log } = figure.x;
  const reached = [...figure.series.flatMap((series) => series.x), min ?? [], max ?? []].flat();
  const shown = reached.filter((at) => !log || at > 0).sort((a, b) => a - b);
  return [shown[0] ?? 1, shown.at(-1) ?? 1].map((at) => ({ x: at, y: y[0] }));
}

function datasetOf(series: Series, figure: Figure, look: Look): ChartDataset<'line', Point[]> {
  return {
    label: series.label,
    data: pointsOf(series, figure),
    hidden: series.hidden,
    showLine: hasLine(series),
    borderColor: look.color,
    backgroundColor: look.fill,
    borderDash: look.dash,
    borderWidth: series.kind === 'level' ? 1.25 : 1.75,
    borderJoinStyle: 'round',
    pointStyle: look.marker,
    pointRotation: look.rotation,
    pointRadius: hasSpacedMarkers(series) ? 0 : look.radius,
    pointBorderWidth: look.outline,
    pointHoverRadius: series.kind === 'level' ? 0 : look.radius + 2,
    pointHitRadius: 6,
    // An effect may lie on the edge of its range, where half its marker would be cut off.
    ...(figure.series.some(({ kind }) => kind === 'histogram') && { clip: false }),
  };
}

/** The axes and the data. Titles and legends are the page's or the window's. */
export function chartConfig(
  figure: Figure,
  theme: Theme,
  lookOf: LookOf = (series) => screenLook(series, theme),
): ChartConfiguration<'line', Point[]> {
  const looks = figure.series.map(lookOf);
  const readOut = ({ datasetIndex, dataIndex, parsed }: TooltipItem<'line'>) => {
    if (figure.y.names) return figure.y.names[parsed.y ?? 0];
    const { label, spread } = figure.series[datasetIndex];
    const value = { mean: parsed.y ?? 0, sd: spread?.[dataIndex] ?? 0 };
    return `${shorten(label, 48)}: ${formatSpread(value, VALUE_FORMATS[figure.y.unit])}`;
  };
  return {
    type: 'line',
    data: { datasets: figure.series.map((series, i) => datasetOf(series, figure, looks[i])) },
    plugins: [backdrop, spacedMarkers],
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { padding: { top: figure.marks?.length ? 1.2 * LINE_HEIGHT : 0 } },
      interaction: { mode: 'nearest', intersect: false },
      scales: { x: scaleOptions(figure.x, theme), y: scaleOptions(figure.y, theme) },
      plugins: {
        [backdrop.id]: { figure, theme },
        [spacedMarkers.id]: { figure, looks },
        tooltip: {
          callbacks: {
            title: ([first]) =>
              first &&
              `${figure.x.title}: ${figure.x.names?.[first.parsed.x ?? 0] ?? VALUE_FORMATS[figure.x.unit](first.parsed.x ?? 0)}`,
            label: readOut,
          },
        },
      },
    },
  };
}

// From a figure to Chart.js. Data set i is series i, and its point j is the series' point j.
import {
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  SubTitle,
  Title,
  Tooltip,
  type TooltipItem,
} from 'chart.js';
import { formatSpread, shorten } from '../core/format.ts';
import { scaleOptions, VALUE_FORMATS } from './axes.ts';
import { backdrop } from './backdrop.ts';
import type { Figure, Series } from './figure.ts';
import { legendLabels, swatches } from './legend.ts';
import { markerRadius, hasLine } from './marker.ts';
import { INKS, seriesStyle, type Theme } from './palette.ts';

type Point = { x: number; y: number };

/** How many markers tell a line from its twins. */
const TWIN_MARKERS = 8;

export function registerCharts(): void {
  Chart.register(LineController, LineElement, PointElement, LinearScale, LogarithmicScale);
  Chart.register(Legend, Title, SubTitle, Tooltip);
}

function pointsOf({ kind, x, y }: Series, figure: Figure): Point[] {
  if (kind !== 'level') return x.map((at, i) => ({ x: at, y: y[i] }));
  const { min, max, log } = figure.x;
  const reached = [...figure.series.flatMap((series) => series.x), min ?? [], max ?? []].flat();
  const shown = reached.filter((at) => !log || at > 0).sort((a, b) => a - b);
  return [shown[0] ?? 1, shown.at(-1) ?? 1].map((at) => ({ x: at, y: y[0] }));
}

function radiiOf(series: Series): number | number[] {
  const radius = markerRadius(series);
  if (series.kind !== 'line' || radius === 0) return radius;
  const stretchOf = (i: number) => Math.floor((TWIN_MARKERS * series.x[i]) / series.x[series.x.length - 1]);
  return series.x.map((_, i) => (i > 0 && stretchOf(i) > stretchOf(i - 1) ? radius : 0));
}

function datasetOf(series: Series, figure: Figure, theme: Theme): ChartDataset<'line', Point[]> {
  const { color, dash, marker } = seriesStyle(series, theme);
  return {
    label: series.label,
    data: pointsOf(series, figure),
    hidden: series.hidden,
    showLine: hasLine(series),
    borderColor: color,
    backgroundColor: series.kind === 'rings' ? 'transparent' : color,
    borderDash: dash,
    borderWidth: series.kind === 'level' ? 1.25 : 1.75,
    borderJoinStyle: 'round',
    pointStyle: marker,
    pointRadius: radiiOf(series),
    pointBorderWidth: marker === 'crossRot' ? 2 : 0.75,
    pointHoverRadius: series.kind === 'level' ? 0 : markerRadius(series) + 2,
    pointHitRadius: 6,
  };
}

export function chartConfig(
  figure: Figure,
  theme: Theme,
  { legend = true, title = true }: { legend?: boolean; title?: boolean } = {},
): ChartConfiguration<'line', Point[]> {
  const { text, muted } = INKS[theme];
  const readOut = ({ datasetIndex, dataIndex, parsed }: TooltipItem<'line'>) => {
    const { label, spread } = figure.series[datasetIndex];
    const value = { mean: parsed.y ?? 0, sd: spread?.[dataIndex] ?? 0 };
    return `${shorten(label, 48)}: ${formatSpread(value, VALUE_FORMATS[figure.y.unit])}`;
  };
  return {
    type: 'line',
    data: { datasets: figure.series.map((series) => datasetOf(series, figure, theme)) },
    plugins: [backdrop, swatches],
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'nearest', intersect: false },
      scales: { x: scaleOptions(figure.x, theme), y: scaleOptions(figure.y, theme) },
      plugins: {
        [backdrop.id]: { figure, theme },
        [swatches.id]: { figure, theme },
        title: {
          display: title,
          text: shorten(figure.title, 60),
          align: 'start',
          color: text,
          font: { size: 15 },
          padding: { bottom: figure.subtitle ? 2 : 12 },
        },
        subtitle: {
          display: title && Boolean(figure.subtitle),
          text: shorten(figure.subtitle ?? '', 90),
          align: 'start',
          color: muted,
          padding: { bottom: 12 },
        },
        legend: { display: legend, position: 'bottom', align: 'start', labels: legendLabels(theme) },
        tooltip: {
          callbacks: {
            title: ([first]) =>
              first && `${figure.x.title}: ${VALUE_FORMATS[figure.x.unit](first.parsed.x ?? 0)}`,
            label: readOut,
          },
        },
      },
    },
  };
}

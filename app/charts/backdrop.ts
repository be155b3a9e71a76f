// What lies under a chart's lines: decision regions, marked stretches, histograms and bands.
import type { Plugin } from 'chart.js';
import { clipArea, toFont, unclipArea } from 'chart.js/helpers';
import type { Figure, Series } from './figure.ts';
import { LINE_HEIGHT, type Surface, widthOf, write } from './lettering.ts';
import type { FigureOptions } from './marker.ts';
import { classColor, INKS, seriesStyle, type Theme, translucent } from './palette.ts';

const BAR_HEIGHT = 4;
/** The share of the chart that a histogram's longest bar takes. */
const HISTOGRAM_REACH = 0.3;
const THICKEST_BAR = 18;

function drawRegions({ ctx, scales }: Surface, { figure: { regions, x, y }, theme }: FigureOptions): void {
  if (!regions) return;
  const { resolution, cells } = regions;
  const edges = (id: string, { min = 0, max = 1 }) =>
    Array.from({ length: resolution + 1 }, (_, i) =>
      scales[id].getPixelForValue(min + ((max - min) * i) / resolution),
    );
  const [columns, rows] = [edges('x', x), edges('y', y)];
  const startsRun = (cell: number) => cell % resolution === 0 || cells[cell] !== cells[cell - 1];
  const starts = [...cells.keys()].filter(startsRun);
  const runs = starts.map((start, i) => ({ start, length: (starts[i + 1] ?? cells.length) - start }));
  // One path for each class leaves no seams between its cells.
  for (const [label, own] of Map.groupBy(runs, ({ start }) => cells[start])) {
    ctx.beginPath();
    for (const { start, length } of own) {
      const [row, column] = [Math.floor(start / resolution), start % resolution];
      const [left, top] = [columns[column], rows[row + 1]];
      ctx.rect(left, top, columns[column + length] - left, rows[row] - top);
    }
    ctx.fillStyle = translucent(classColor(label, theme), 0.22);
    ctx.fill();
  }
}

function drawMarks({ ctx, scales, chartArea }: Surface, { figure, theme }: FigureOptions): void {
  for (const { from, to } of figure.marks ?? []) {
    const [left, right] = [from, to].map((at) => scales.x.getPixelForValue(at));
    ctx.fillStyle = translucent(INKS[theme].muted, from === to ? 0.7 : 0.14);
    ctx.fillRect(left, chartArea.top, Math.max(right - left, 1), chartArea.height);
  }
}

/** Above the chart, clear of its lines. A name is left out where there is no room for it. */
function nameMarks({ ctx, scales, chartArea }: Surface, { figure, theme }: FigureOptions): void {
  Object.assign(ctx, { font: toFont({}).string, fillStyle: INKS[theme].muted });
  let freeFrom = chartArea.left;
  for (const { from, to, label } of figure.marks ?? []) {
    const [middle, reach] = [scales.x.getPixelForValue((from + to) / 2), widthOf(ctx, [label]) / 2 + 2];
    if (middle - reach < freeFrom || middle + reach > chartArea.right) continue;
    write(ctx, [label], middle, chartArea.top - 0.7 * LINE_HEIGHT, 'center');
    freeFrom = middle + reach;
  }
}

function bandOf({ y, spread, band }: Series): Series['band'] {
  if (!spread) return band;
  return { low: y.map((value, i) => value - spread[i]), high: y.map((value, i) => value + spread[i]) };
}

function drawSpread({ ctx, scales }: Surface, series: Series, theme: Theme): void {
  const { x, y, kind } = series;
  const band = bandOf(series);
  if (!band) return;
  const { color } = seriesStyle(series, theme);
  const edge = (values: number[]) =>
    values.map((value, i) => ({
      x: scales.x.getPixelForValue(x[i]),
      y: scales.y.getPixelForValue(Math.max(value, scales.y.min)),
    }));
  const [upper, lower] = [edge(band.high), edge(band.low)];
  if (kind === 'points' || y.length === 1) {
    ctx.fillStyle = color;
    upper.forEach((top, i) => ctx.fillRect(top.x - 0.5, top.y, 1, lower[i].y - top.y));
    return;
  }
  ctx.beginPath();
  [...upper, ...lower.reverse()].forEach((point, i) => ctx[i ? 'lineTo' : 'moveTo'](point.x, point.y));
  ctx.fillStyle = translucent(color, 0.16);
  ctx.fill();
}

function drawBars({ ctx, scales }: Surface, series: Series, theme: Theme): void {
  if (series.kind !== 'bars') return;
  const left = scales.x.left;
  ctx.fillStyle = seriesStyle(series, theme).color;
  series.x.forEach((value, i) => {
    const length = Math.max(scales.x.getPixelForValue(value) - left, 1);
    ctx.fillRect(left, scales.y.getPixelForValue(series.y[i]) - BAR_HEIGHT / 2, length, BAR_HEIGHT);
  });
}

function drawHistogram(
  { ctx, scales, chartArea }: Surface,
  series: Series,
  { figure, theme }: FigureOptions,
): void {
  if (series.kind !== 'histogram') return;
  const { x: places, y: shares } = series;
  const { left, bottom, width, height } = chartArea;
  const gap = places.length > 1 ? Math.min(...places.slice(1).map((at, i) => at - places[i])) : 1;
  const scale = figure.y.names ? scales.y : scales.x;
  ctx.fillStyle = seriesStyle(series, theme).color;
  places.forEach((at, i) => {
    if (!shares[i]) return;
    const [from, to] = [-0.45, 0.45].map((side) => scale.getPixelForValue(at + side * gap));
    const breadth = Math.max(2, Math.min(Math.abs(to - from), figure.y.names ? THICKEST_BAR : Infinity));
    const start = (from + to - breadth) / 2;
    const length = Math.max(
      1,
      ((figure.y.names ? width : height) * HISTOGRAM_REACH * shares[i]) / Math.max(...shares),
    );
    if (figure.y.names) ctx.fillRect(left, start, length, breadth);
    else ctx.fillRect(start, bottom - length, breadth, length);
  });
}

const visibleSeries = (chart: Surface, figure: Figure) =>
  figure.series.filter((_, i) => chart.isDatasetVisible(i));

export const backdrop: Plugin<'line', FigureOptions> = {
  id: 'backdrop',

  /** Makes room for the bands on an axis whose ends are free. */
  afterDataLimits(chart, { scale }, { figure }) {
    if (scale.id !== 'y') return;
    const { minDefined, maxDefined } = scale.getUserBounds();
    for (const series of visibleSeries(chart, figure)) {
      const band = bandOf(series);
      band?.low.forEach((low, i) => {
        if (!minDefined && (low > 0 || series.band)) scale.min = Math.min(scale.min, low);
        if (!maxDefined) scale.max = Math.max(scale.max, band.high[i]);
      });
    }
  },

  beforeDatasetsDraw(chart, _, options) {
    nameMarks(chart, options);
    clipArea(chart.ctx, chart.chartArea);
    drawRegions(chart, options);
    drawMarks(chart, options);
    for (const series of visibleSeries(chart, options.figure)) {
      drawHistogram(chart, series, options);
      drawSpread(chart, series, options.theme);
      drawBars(chart, series, options.theme);
    }
    unclipArea(chart.ctx);
  },
};

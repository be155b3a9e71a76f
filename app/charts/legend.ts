// Chart.js lays the legend out, but its swatches cannot show dashes and a marker together. These can.
import type { Chart, LegendItem, Plugin } from 'chart.js';
import { drawPoint } from 'chart.js/helpers';
import { shorten } from '../core/format.ts';
import type { FigureOptions, Surface } from './backdrop.ts';
import { hasLine, markerRadius } from './marker.ts';
import { INKS, seriesStyle, type Theme } from './palette.ts';

const SWATCH_WIDTH = 28;

interface LaidOutLegend {
  legendHitBoxes?: { left: number; top: number; height: number }[];
}

export function legendLabels(theme: Theme) {
  const generateLabels = (chart: Chart): LegendItem[] =>
    chart.data.datasets.map(({ label = '' }, datasetIndex) => ({
      text: shorten(label, 72),
      datasetIndex,
      hidden: !chart.isDatasetVisible(datasetIndex),
      fontColor: INKS[theme].text,
      fillStyle: 'transparent',
      lineWidth: 0,
    }));
  return { boxWidth: SWATCH_WIDTH, generateLabels };
}

export const swatches: Plugin<'line', FigureOptions> = {
  id: 'swatches',

  afterDraw(chart, _, { figure, theme }) {
    const surface: Surface = chart;
    const { ctx, legend } = surface;
    if (!legend?.options.display) return;
    (legend as LaidOutLegend).legendHitBoxes?.forEach(({ left, top, height }, i) => {
      const series = figure.series[i];
      const { color, dash, marker } = seriesStyle(series, theme);
      const middle = top + height / 2;
      ctx.save();
      ctx.strokeStyle = color;
      ctx.fillStyle = series.kind === 'rings' ? 'transparent' : color;
      ctx.lineWidth = hasLine(series) ? 2 : 1.25;
      const radius = markerRadius(series) && Math.max(markerRadius(series), 3.5);
      drawPoint(
        chart.ctx,
        { pointStyle: marker, radius, borderWidth: 1 },
        left + (hasLine(series) ? SWATCH_WIDTH / 2 : SWATCH_WIDTH - radius),
        middle,
      );
      if (hasLine(series)) {
        ctx.setLineDash(dash);
        ctx.beginPath();
        ctx.moveTo(left, middle);
        ctx.lineTo(left + SWATCH_WIDTH, middle);
        ctx.stroke();
      }
      ctx.restore();
    });
  },
};

// Figures as files. Chart.js draws on Skia, which needs no display.
import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { BasicPlatform, Chart, type Scale } from 'chart.js';
import { chartConfig, registerCharts } from '../../app/charts/config.ts';
import type { Figure, ImageFormat } from '../../app/charts/figure.ts';
import { FONT_SIZE, type Pen } from '../../app/charts/lettering.ts';
import { layOutPage, type PlacedChart } from '../../app/charts/page.ts';
import { INKS } from '../../app/charts/palette.ts';
import { POINTS_PER, type Print } from '../../app/charts/print.ts';
import { fontFamilies } from './fonts.ts';
import { type Drawing, toPdf, toPng, toSvg } from './image-files.ts';

/** Chart.js expects a canvas of its own, which it clears and scales. This one is a window on a larger page. */
function panelOn(page: SKRSContext2D, width: number, height: number) {
  const ignored: PropertyKey[] = ['clearRect', 'setTransform', 'resetTransform'];
  const canvas = { width, height, getContext: (): SKRSContext2D => context };
  const context = new Proxy(page, {
    get(_, key): unknown {
      if (key === 'canvas') return canvas;
      if (ignored.includes(key)) return () => {};
      const member: unknown = Reflect.get(page, key);
      return typeof member === 'function' ? member.bind(page) : member;
    },
    set: (_, key, value) => Reflect.set(page, key, value),
  });
  return canvas;
}

/** Returns the width of its y axis. */
function drawChart(page: SKRSContext2D, { figure, lookOf, width, height, axisWidth }: PlacedChart): number {
  const config = chartConfig(figure, 'light', lookOf);
  const alignAxis = (scale: Scale) => void (scale.width = Math.max(scale.width, axisWidth));
  const { x, y } = config.options?.scales ?? {};
  const chart = new Chart(panelOn(page, Math.floor(width), Math.floor(height)), {
    ...config,
    platform: BasicPlatform,
    options: {
      ...config.options,
      responsive: false,
      devicePixelRatio: 1,
      scales: { x, y: { ...y, afterFit: alignAxis } },
    },
  });
  const { left } = chart.chartArea;
  chart.destroy();
  return left;
}

/** The figures on one white page, without their hidden series. */
export function drawingOf(figures: Figure[], print?: Print): Drawing {
  registerCharts();
  const family = fontFamilies(400);
  Object.assign(Chart.defaults.font, { family, size: FONT_SIZE });
  const shown = figures.map((figure) => ({
    ...figure,
    series: figure.series.filter(({ hidden }) => !hidden),
  }));
  const scratch = createCanvas(1, 1).getContext('2d');
  const easelOn = (page: SKRSContext2D) => ({
    pen: page as unknown as Pen,
    families: { text: family, bold: fontFamilies(700) },
    axisWidthOf: (panel: PlacedChart) => drawChart(scratch, panel),
    drawChart: (panel: PlacedChart) => drawChart(page, panel),
  });
  const layOutOn = (page: SKRSContext2D) => layOutPage(easelOn(page), shown, print);
  const { width, height } = layOutOn(scratch);
  return {
    width,
    height,
    pointsPerPixel: print && print.fontSize / FONT_SIZE,
    paint(page) {
      page.fillStyle = INKS.light.paper;
      page.fillRect(0, 0, width, height);
      layOutOn(page).draw();
    },
  };
}

/** The scale applies to a PNG without a printed size. */
export function drawFigures(figures: Figure[], format: ImageFormat, scale = 1, print?: Print): Uint8Array {
  const drawing = drawingOf(figures, print);
  if (format === 'png')
    return toPng(drawing, print ? (print.dpi * print.fontSize) / (FONT_SIZE * POINTS_PER.in) : scale);
  return format === 'svg' ? toSvg(drawing) : toPdf(drawing);
}

/** In points. */
export const printedHeight = (figures: Figure[], print: Print) =>
  (drawingOf(figures, print).height * print.fontSize) / FONT_SIZE;

// Charts on an exported page: a grid of panels with their titles, and one legend below.
import { type Figure, isRankDiagram } from './figure.ts';
import { type Block, layOutLegend } from './legend.ts';
import { FONT_SIZE, LINE_HEIGHT, type Pen, wrap, write } from './lettering.ts';
import { type LookOf, printLooks, screenLook } from './marker.ts';
import { INKS } from './palette.ts';
import type { Print } from './print.ts';
import { legendSeries } from './range.ts';
import { layOutRanks } from './rank-diagram.ts';

/** Lengths are in pixels, of which the text is FONT_SIZE high. */
export interface Page extends Block {
  width: number;
}

export interface PlacedChart {
  figure: Figure;
  lookOf: LookOf;
  width: number;
  height: number;
  /** The least that the y axis takes, so that the charts of a page line up. */
  axisWidth: number;
}

export interface Easel {
  pen: Pen;
  families: { text: string; bold: string };
  axisWidthOf(panel: PlacedChart): number;
  /** Draws the axes and the data, from the pen's origin. */
  drawChart(panel: PlacedChart): void;
}

const SCREEN = { margin: 14, panelWidth: 620, chartHeight: 360 };
const PRINT = { margin: 2, leastPanelWidth: 220, leastChartHeight: 130, aspect: 0.58, tallestChart: 260 };
const GAP = 14;
const TITLE_SIZE = 14;
const TITLE_HEIGHT = 20;

function layOutHeading({ pen, families }: Easel, { title, subtitle }: Figure, width: number): Block {
  const fonts = [`bold ${TITLE_SIZE}px ${families.bold}`, `${FONT_SIZE}px ${families.text}`];
  const lines = subtitle ? wrap(pen, subtitle, width, 3) : [];
  return {
    height: TITLE_HEIGHT + LINE_HEIGHT * lines.length + 6,
    draw() {
      Object.assign(pen, { font: fonts[0], fillStyle: INKS.light.text });
      write(pen, wrap(pen, title, width), 0, TITLE_HEIGHT / 2);
      Object.assign(pen, { font: fonts[1], fillStyle: INKS.light.muted });
      write(pen, lines, 0, TITLE_HEIGHT + LINE_HEIGHT / 2);
    },
  };
}

/** As many as fit, in rows of equal length where that can be. */
function columnsFor(panels: number, most: number): number {
  return Math.ceil(panels / Math.ceil(panels / Math.max(1, Math.floor(most))));
}

/** Without a printed size, each panel has the size that suits a screen. */
export function layOutPage(easel: Easel, figures: Figure[], print?: Print): Page {
  const { pen, families } = easel;
  const font = `${FONT_SIZE}px ${families.text}`;
  pen.font = font;
  const pixels = (points: number) => (points * FONT_SIZE) / (print?.fontSize ?? FONT_SIZE);
  const { margin } = print ? PRINT : SCREEN;
  const columns = columnsFor(figures.length, print ? pixels(print.width) / PRINT.leastPanelWidth : 3);
  const rows = Math.ceil(figures.length / columns);
  const width = print ? pixels(print.width) : margin + columns * (SCREEN.panelWidth + margin);
  const panelWidth = (width - 2 * margin + GAP) / columns - GAP;

  const series = figures.flatMap((figure) => (isRankDiagram(figure) ? [] : legendSeries(figure)));
  const lookOf: LookOf = print ? printLooks(series) : (own) => screenLook(own, 'light');
  const legend = layOutLegend(pen, series, lookOf, width - 2 * margin);
  const headings = print?.titles === false ? [] : figures.map((one) => layOutHeading(easel, one, panelWidth));
  const headingHeight = Math.max(0, ...headings.map(({ height }) => height));
  const diagrams = figures.map((one) =>
    isRankDiagram(one) ? layOutRanks(pen, one, panelWidth, 'light') : null,
  );

  const allButCharts = 2 * margin + rows * headingHeight + (rows - 1) * GAP + legend.height;
  const usual = print ? Math.min(PRINT.aspect * panelWidth, PRINT.tallestChart) : SCREEN.chartHeight;
  const wanted = print?.height ? (pixels(print.height) - allButCharts) / rows : null;
  const chartHeight = Math.max(
    wanted ?? (diagrams.includes(null) ? usual : 0),
    ...diagrams.map((diagram) => diagram?.height ?? PRINT.leastChartHeight),
  );
  const height = allButCharts + rows * chartHeight;

  function drawAt(x: number, y: number, draw: () => void) {
    pen.save();
    pen.translate(margin + x, margin + y);
    pen.font = font;
    draw();
    pen.restore();
  }
  return {
    width,
    height,
    draw() {
      const size = { width: panelWidth, height: chartHeight, axisWidth: 0 };
      const panels = figures.map((figure) => ({ figure, lookOf, ...size }));
      const widthOf = (panel: PlacedChart, i: number) => (diagrams[i] ? 0 : easel.axisWidthOf(panel));
      const axisWidth = panels.length > 1 ? Math.max(...panels.map(widthOf)) : 0;
      panels.forEach((panel, i) => {
        const left = (i % columns) * (panelWidth + GAP);
        const top = Math.floor(i / columns) * (headingHeight + chartHeight + GAP);
        const diagram = diagrams[i];
        drawAt(left, top, () => headings[i]?.draw());
        drawAt(left, top + headingHeight + (chartHeight - (diagram?.height ?? chartHeight)) / 2, () =>
          diagram ? diagram.draw() : easel.drawChart({ ...panel, axisWidth }),
        );
      });
      drawAt(0, height - 2 * margin - legend.height, () => legend.draw());
    },
  };
}

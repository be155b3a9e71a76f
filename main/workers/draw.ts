// Figures as files. Chart.js draws on Skia, which needs no display.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts, PDFDocument, type SKRSContext2D, SvgExportFlag } from '@napi-rs/canvas';
import { BasicPlatform, Chart } from 'chart.js';
import { chartConfig, registerCharts } from '../../app/charts/config.ts';
import type { Figure, ImageFormat } from '../../app/charts/figure.ts';
import { INKS } from '../../app/charts/palette.ts';
import { escapeMarkup } from '../../app/core/format.ts';

const PANEL_WIDTH = 620;
/** Without the legend, which takes what it needs below. */
const PANEL_HEIGHT = 400;
const MARGIN = 14;
const SVG_ANCHORS = { left: 'start', start: 'start', center: 'middle', right: 'end', end: 'end' };

/** They have the same widths, so an SVG keeps its layout wherever it is opened. */
const TEXT_FONTS = ['Arial', 'Helvetica', 'Liberation Sans', 'Arimo'];
/** For the letters that those lack. */
const SPARE_FONTS =
  /^(DejaVu Sans|Noto Sans( CJK SC)?|Segoe UI|Microsoft YaHei|Malgun Gothic|PingFang SC|Arial Unicode MS)$/;

function fontFamilies(): string {
  if (!TEXT_FONTS.some((family) => GlobalFonts.has(family))) {
    for (const weight of [400, 700]) {
      const file = createRequire(import.meta.url).resolve(
        `@fontsource/arimo/files/arimo-latin-${weight}-normal.woff2`,
      );
      GlobalFonts.register(readFileSync(file), 'Arimo');
    }
  }
  const spare = GlobalFonts.families.map(({ family }) => family).filter((family) => SPARE_FONTS.test(family));
  return [...TEXT_FONTS.filter((family) => GlobalFonts.has(family)), ...spare]
    .map((name) => `"${name}"`)
    .join(', ');
}

/** Chart.js expects a canvas of its own, which it clears and scales. This one is a window on a larger page. */
function panelOn(page: SKRSContext2D, height: number) {
  const ignored: PropertyKey[] = ['clearRect', 'setTransform', 'resetTransform'];
  const canvas = { width: PANEL_WIDTH, height, getContext: (): SKRSContext2D => context };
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

/** Returns the height of its legend. */
function drawPanel(page: SKRSContext2D, figure: Figure, height: number): number {
  const config = chartConfig(figure, 'light');
  const { plugins } = config.options ?? {};
  const chart = new Chart(panelOn(page, height), {
    ...config,
    platform: BasicPlatform,
    options: {
      ...config.options,
      responsive: false,
      devicePixelRatio: 1,
      plugins: { ...plugins, legend: { ...plugins?.legend, maxHeight: Infinity } },
    },
  });
  const legendHeight = chart.legend?.height ?? 0;
  chart.destroy();
  return legendHeight;
}

/** In one row, or in two rows of two. */
function layOut(figures: Figure[]) {
  const scratch = createCanvas(1, 1).getContext('2d');
  const columns = figures.length > 3 ? 2 : figures.length;
  const heights = figures.map((figure) => PANEL_HEIGHT + Math.ceil(drawPanel(scratch, figure, PANEL_HEIGHT)));
  const tops = [MARGIN];
  for (let first = 0; first < figures.length; first += columns) {
    tops.push(tops[tops.length - 1] + Math.max(...heights.slice(first, first + columns)) + MARGIN);
  }
  const [width, height] = [MARGIN + columns * (PANEL_WIDTH + MARGIN), tops[tops.length - 1]];
  const paint = (page: SKRSContext2D) => {
    page.fillStyle = INKS.light.paper;
    page.fillRect(0, 0, width, height);
    figures.forEach((figure, i) => {
      page.save();
      page.translate(MARGIN + (i % columns) * (PANEL_WIDTH + MARGIN), tops[Math.floor(i / columns)]);
      drawPanel(page, figure, heights[i]);
      page.restore();
    });
  };
  return { width, height, paint };
}

type PanelGrid = ReturnType<typeof layOut>;

function toPng({ width, height, paint }: PanelGrid, scale: number): Uint8Array {
  const canvas = createCanvas(Math.floor(width * scale), Math.floor(height * scale));
  const page = canvas.getContext('2d');
  page.scale(scale, scale);
  paint(page);
  return canvas.toBuffer('image/png');
}

/** What `fillText` would draw, as an SVG element. */
function textElement(page: SKRSContext2D, text: string, x: number, y: number): string {
  const { a, b, c, d, e, f } = page.getTransform();
  const attributes = {
    x: x.toFixed(1),
    y: (y - page.measureText(text).alphabeticBaseline).toFixed(1),
    transform: `matrix(${[a, b, c, d, e, f].map((entry) => Number(entry.toFixed(3))).join(' ')})`,
    fill: String(page.fillStyle),
    'font-size': /([\d.]+)px/.exec(page.font)?.[1],
    'font-weight': /\bbold\b/.test(page.font) ? 'bold' : 'normal',
    'text-anchor': SVG_ANCHORS[page.textAlign],
  };
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  return `\t\t<text ${written.join(' ')}>${escapeMarkup(text)}</text>\n`;
}

/** Skia would pin every letter to its place and drop those that no font here has, so the text is written apart. */
function toSvg({ width, height, paint }: PanelGrid): Uint8Array {
  const canvas = createCanvas(width, height, SvgExportFlag.RelativePathEncoding);
  const page = canvas.getContext('2d');
  let texts = '';
  page.fillText = (text, x, y) => (texts += textElement(page, text, x, y));
  paint(page);
  const shapes = canvas.getContent().toString().replace('<svg ', `<svg viewBox="0 0 ${width} ${height}" `);
  const lettering = `\t<g font-family="${TEXT_FONTS.join(', ')}, sans-serif">\n${texts}\t</g>\n`;
  return Buffer.from(shapes.replace('</svg>', (end) => lettering + end));
}

function toPdf({ width, height, paint }: PanelGrid): Uint8Array {
  const document = new PDFDocument({ creator: 'Budgetron' });
  paint(document.beginPage(width, height) as SKRSContext2D);
  document.endPage();
  return document.close();
}

const WRITERS = { png: toPng, svg: toSvg, pdf: toPdf };

/** The figures side by side on white. The scale applies to PNG alone. */
export function drawFigures(figures: Figure[], format: ImageFormat, scale = 1): Uint8Array {
  registerCharts();
  Chart.defaults.font.family = fontFamilies();
  const shown = figures.map((figure) => ({
    ...figure,
    series: figure.series.filter(({ hidden }) => !hidden),
  }));
  return WRITERS[format](layOut(shown), scale);
}

import { execFileSync, spawnSync } from 'node:child_process';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { figuresOf } from '../../app/charts/figures.ts';
import { printLooks } from '../../app/charts/marker.ts';
import { parseSize, printSchema } from '../../app/charts/print.ts';
import { drawFigures, drawingOf } from '../../main/workers/draw.ts';
import { comparison } from './experiments.ts';

const figures = figuresOf(
  comparison(['perceptron', 'forgetron', 'rbp', 'svm'], {
    sample: 'abrupt-drift',
    repeats: 2,
    testRows: 100,
  }),
);
const manyLines = (count) =>
  Array.from({ length: count }, (_, i) => ({
    ...figures[0].series[0],
    key: String(i),
    style: i % 3,
    twin: Math.floor(i / 3),
    label: `Learner ${i} (rate 0.001)`,
  }));
const diagram = (ranks, criticalDifference) => ({
  ...figures[0],
  criticalDifference,
  series: ranks.map((rank, i) => ({
    label: `Random Budget Perceptron ${i}`,
    style: i,
    kind: 'points',
    x: [rank],
    y: [0],
  })),
});
const printOf = (size, settings) => printSchema.parse({ ...parseSize(size), ...settings });
const column = printOf('3.5x2.5in');

/** The size of the page, and the box and size of each text on it, in points. */
function lettering(shown, print) {
  const { width, height, pointsPerPixel, paint } = drawingOf(shown, print);
  const page = createCanvas(1, 1).getContext('2d');
  page.scale(pointsPerPixel, pointsPerPixel);
  const texts = [];
  page.fillText = (text, x, y) => {
    const { a, b, c, d, e, f } = page.getTransform();
    const box = page.measureText(text);
    const corners = [
      [x - box.actualBoundingBoxLeft, y - box.actualBoundingBoxAscent],
      [x + box.actualBoundingBoxRight, y + box.actualBoundingBoxDescent],
    ];
    const [xs, ys] = [corners.map(([u, v]) => a * u + c * v + e), corners.map(([u, v]) => b * u + d * v + f)];
    const size = Math.hypot(a, b) * Number(/([\d.]+)px/.exec(page.font)[1]);
    texts.push({
      text,
      size,
      left: Math.min(...xs),
      right: Math.max(...xs),
      top: Math.min(...ys),
      bottom: Math.max(...ys),
    });
  };
  paint(page);
  return { width: width * pointsPerPixel, height: height * pointsPerPixel, texts };
}

test.each([
  ['3.5x2.5in', 252, 180],
  ['2,54 cm × 50.8 MM', 72, 144],
  ['240pt', 240, undefined],
  ['two-columns', 504, undefined],
])('%s is a size', (text, width, height) => {
  expect(parseSize(text)).toEqual({
    width: expect.closeTo(width, 9),
    height: height && expect.closeTo(height, 9),
  });
});

test.each(['3.5x2.5', '3x2x1in', 'xin', '3.5ft', ''])('"%s" is not a size', (text) => {
  expect(() => parseSize(text)).toThrow('is not a size');
});

describe('a figure of 3.5 by 2.5 inches', () => {
  const fileOf = (format) => Buffer.from(drawFigures([figures[0]], format, 1, { ...column, dpi: 300 }));

  test('has that size as an SVG and as a PDF', () => {
    expect(String(fileOf('svg'))).toMatch(/<svg [^>]*width="252pt" height="180pt"/);
    expect(fileOf('pdf').includes('/MediaBox [0 0 252 180]')).toBe(true);
  });

  test('has that size as a PNG, which states its resolution', async () => {
    const png = fileOf('png');
    const { width, height } = await loadImage(png);
    expect([width, height, Math.round(0.0254 * png.readUInt32BE(png.indexOf('pHYs') + 4))]).toEqual([
      1050, 750, 300,
    ]);
  });

  test.skipIf(spawnSync('pdffonts', ['-v']).error)(
    'embeds outline fonts, and sets its text in regular weight',
    () => {
      const fonts = execFileSync('pdffonts', ['-'], { input: fileOf('pdf'), encoding: 'utf8' });
      expect(fonts).toMatch(/TrueType.* yes +yes +yes/);
      expect(fonts).not.toMatch(/Type 3|Bold/);
    },
  );

  test('grows taller sooner than lose its legend', () => {
    const { height, texts } = lettering([{ ...figures[0], series: manyLines(25) }], column);
    expect(height).toBeGreaterThan(180);
    expect(texts.filter(({ text }) => text.startsWith('Learner'))).toHaveLength(25);
  });
});

test.each([
  ...figures.map((figure) => [figure.title, [figure], column]),
  ['all the charts with titles', figures, printOf('3.5in', { titles: true })],
  ['all the charts at 7 pt', figures, printOf('two-columns', { fontSize: 7 })],
  ['25 lines', [{ ...figures[0], series: manyLines(25) }], column],
  ['10 ranks', [diagram([1.6, 4.2, 8.7, 9.3, 2.1, 5, 7, 5.5, 8, 3.6], 4.28)], column],
  ['25 tied ranks', [diagram(Array(25).fill(13), 23.9)], column],
  ['2 ranks', [diagram([1, 2], 1.39)], column],
])('%s: the text is 7 pt or more, on the page, and clear of other text', (_, shown, print) => {
  const { width, height, texts } = lettering(shown, print);
  const overlap = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(texts.length).toBeGreaterThan(4);
  expect(texts.filter(({ size }) => size < 6.999)).toEqual([]);
  expect(
    texts.filter(({ left, right, top, bottom }) => left < 0 || top < 0 || right > width || bottom > height),
  ).toEqual([]);
  expect(texts.filter((own) => texts.some((other) => overlap(own, other)))).toEqual([]);
});

test('in print, 13 lines differ in their markers alone', () => {
  const lines = manyLines(13);
  const shapes = lines
    .map(printLooks(lines))
    .map(({ marker, rotation, fill, color, radius }) => radius && [marker, rotation, fill === color].join());
  expect(new Set(shapes).size).toBe(13);
});

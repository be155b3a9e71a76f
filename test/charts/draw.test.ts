import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { figuresOf } from '../../app/charts/figures.ts';
import { rocFigure } from '../../app/charts/figures/evaluation.ts';
import { regionsFigure } from '../../app/charts/figures/model.ts';
import { drawFigures } from '../../main/workers/draw.ts';
import { root } from '../support/files.ts';
import { comparison } from './experiments.ts';

const figures = figuresOf(comparison(['perceptron', 'forgetron'], { repeats: 2 }));
const WORDS = ['Online mistakes', 'Model size', 'Examples seen', 'Stored vectors', 'Perceptron', 'Forgetron'];

const svgOf = (...own) => Buffer.from(drawFigures(own, 'svg', 1)).toString();
const textsOf = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) => text);

async function pixelsOf(png) {
  const image = await loadImage(png);
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const at = (x, y) => [...context.getImageData(x * image.width, y * image.height, 1, 1).data];
  return {
    width: image.width,
    height: image.height,
    at,
    all: context.getImageData(0, 0, image.width, image.height).data,
  };
}

test('a PNG grows with the scale, on opaque white', async () => {
  const [small, large] = await Promise.all(
    [1, 3].map((scale) => pixelsOf(drawFigures(figures, 'png', scale))),
  );
  expect([large.width, large.height]).toEqual([3 * small.width, 3 * small.height]);
  expect(small.at(0, 0)).toEqual([255, 255, 255, 255]);
  expect(small.all.filter((value, i) => i % 4 === 3 && value < 255)).toHaveLength(0);
});

test('an SVG has its curves as paths and its words as text', () => {
  const svg = svgOf(...figures);
  expect(textsOf(svg)).toEqual(expect.arrayContaining(WORDS));
  expect(svg).not.toContain('<image');
  const paths = [...svg.matchAll(/<path[^>]* d="([^"]*)"/g)].map(([, outline]) => outline);
  expect(paths.filter((outline) => outline.length > 1000).length).toBeGreaterThanOrEqual(4);
});

test('names stay text in an SVG, in any script', () => {
  const svg = svgOf({ ...figures[0], title: '<b>日本語 & $&\u0000</b>' });
  expect(textsOf(svg)).toContain('&#60;b&#62;日本語 &#38; $&#38; &#60;/b&#62;');
});

test('a hidden series is left out, and a long legend is shown in full', () => {
  const series = Array.from({ length: 40 }, (_, i) => ({
    ...figures[0].series[0],
    label: `${'a long name '.repeat(20)}${i}`,
    key: String(i),
    hidden: i === 0,
  }));
  const svg = svgOf({ ...figures[0], series });
  const numbers = textsOf(svg).flatMap((text) => /name (\d+)$/.exec(text)?.[1] ?? []);
  expect(numbers.map(Number)).toEqual([...series.keys()].slice(1));
});

test.skipIf(spawnSync('pdftotext', ['-v']).error)('a PDF has its words as text, and no picture', () => {
  const pdf = drawFigures(figures, 'pdf', 1);
  const text = execFileSync('pdftotext', ['-', '-'], { input: pdf, encoding: 'utf8' });
  for (const words of WORDS) expect(text).toContain(words);
  expect(Buffer.from(pdf).includes('/Subtype /Image')).toBe(false);
});

test('decision regions start from the lowest row', async () => {
  const axis = { title: 'x', min: 0, max: 1 };
  const regions = {
    x: axis,
    y: axis,
    classes: ['blue', 'red'],
    resolution: 2,
    cells: [1, 0, 0, 0],
    examples: [],
    supportVectors: [],
  };
  const { at } = await pixelsOf(drawFigures([regionsFigure(regions)], 'png', 1));
  const isRed = ([red, , blue]) => red > blue;
  expect([at(0.3, 0.65), at(0.8, 0.65), at(0.3, 0.25)].map(isRed)).toEqual([true, false, false]);
});

test('the ROC figure names its area and its positive class', () => {
  const evaluation = {
    classes: ['no', 'yes'],
    confusion: [
      [1, 1],
      [0, 2],
    ],
    score: { examples: 4 },
    metrics: { auc: 0.75 },
  };
  const texts = textsOf(svgOf(rocFigure(evaluation, { positives: [2, 2], negatives: [1, 2] })));
  expect(texts).toEqual(expect.arrayContaining(['Model (area 0.750)', 'Finding yes in 4 rows']));
});

test('a machine with no fonts still gets its words', () => {
  const script = `
    const { readFileSync } = await import('node:fs');
    const { GlobalFonts } = await import('@napi-rs/canvas');
    import { drawFigures } from '${pathToFileURL(path.join(root, 'main/workers/draw.ts'))}';
    const before = GlobalFonts.families.length;
    const figure = JSON.parse(readFileSync(0, 'utf8'));
    const [a, b] = ['One', 'Two'].map((title) => drawFigures([{ ...figure, title }], 'png', 1));
    console.log(before, Buffer.compare(a, b) !== 0);`;
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: root,
    env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: '1' },
    input: JSON.stringify(figures[0]),
    encoding: 'utf8',
  });
  expect(output).toMatch(process.platform === 'linux' ? /^0 true/ : /true/);
});

// A drawing as a PNG, SVG or PDF file.
import { crc32 } from 'node:zlib';
import { createCanvas, PDFDocument, type SKRSContext2D, SvgExportFlag } from '@napi-rs/canvas';
import { POINTS_PER } from '../../app/charts/print.ts';
import { escapeMarkup } from '../../app/core/format.ts';
import { TEXT_FONTS } from './fonts.ts';

export interface Drawing {
  /** In the drawing's own pixels. */
  width: number;
  height: number;
  /** How large such a pixel is on paper, if the drawing has a printed size. */
  pointsPerPixel?: number;
  paint(page: SKRSContext2D): void;
}

const SVG_ANCHORS = { left: 'start', start: 'start', center: 'middle', right: 'end', end: 'end' };
/** The signature and the header chunk. */
const PNG_HEAD_BYTES = 33;

/** PNG's pHYs chunk, from which other programs take the printed size. */
function resolutionChunk(pixelsPerPoint: number): Buffer {
  const pixelsPerMetre = Math.round(100 * POINTS_PER.cm * pixelsPerPoint);
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9);
  chunk.write('pHYs', 4);
  for (const offset of [8, 12]) chunk.writeUInt32BE(pixelsPerMetre, offset);
  chunk[16] = 1;
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return chunk;
}

export function toPng({ width, height, pointsPerPixel, paint }: Drawing, scale: number): Uint8Array {
  const canvas = createCanvas(Math.round(width * scale), Math.round(height * scale));
  const page = canvas.getContext('2d');
  page.scale(canvas.width / width, canvas.height / height);
  paint(page);
  const png = canvas.toBuffer('image/png');
  if (!pointsPerPixel) return png;
  return Buffer.concat([
    png.subarray(0, PNG_HEAD_BYTES),
    resolutionChunk(scale / pointsPerPixel),
    png.subarray(PNG_HEAD_BYTES),
  ]);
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
export function toSvg({ width, height, pointsPerPixel, paint }: Drawing): Uint8Array {
  const canvas = createCanvas(Math.ceil(width), Math.ceil(height), SvgExportFlag.RelativePathEncoding);
  const page = canvas.getContext('2d');
  let texts = '';
  page.fillText = (text, x, y) => (texts += textElement(page, text, x, y));
  paint(page);
  const length = (pixels: number) =>
    pointsPerPixel ? `${Number((pixels * pointsPerPixel).toFixed(4))}pt` : pixels;
  const size = `viewBox="0 0 ${width} ${height}" width="${length(width)}" height="${length(height)}"`;
  const shapes = canvas
    .getContent()
    .toString()
    .replace(/width="\d+" height="\d+"/, size);
  const lettering = `\t<g font-family="${TEXT_FONTS.join(', ')}, Arimo, sans-serif">\n${texts}\t</g>\n`;
  return Buffer.from(shapes.replace('</svg>', (end) => lettering + end));
}

export function toPdf({ width, height, pointsPerPixel = 1, paint }: Drawing): Uint8Array {
  const document = new PDFDocument({ creator: 'Budgetron' });
  const page = document.beginPage(width * pointsPerPixel, height * pointsPerPixel) as SKRSContext2D;
  page.scale(pointsPerPixel, pointsPerPixel);
  paint(page);
  document.endPage();
  return document.close();
}

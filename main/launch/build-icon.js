// The window and the installers need the page's logo as pixels.
import { readFileSync, writeFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';

const SIZE = 1024;
/** Desktops expect some room around an icon. */
const MARGIN = 80;

/** @param {string} svgFile @param {string} pngFile */
export async function drawIcon(svgFile, pngFile) {
  const side = SIZE - 2 * MARGIN;
  const svg = readFileSync(svgFile, 'utf8').replace('<svg ', `<svg width="${side}" height="${side}" `);
  const canvas = createCanvas(SIZE, SIZE);
  canvas.getContext('2d').drawImage(await loadImage(Buffer.from(svg)), MARGIN, MARGIN);
  writeFileSync(pngFile, canvas.toBuffer('image/png'));
}

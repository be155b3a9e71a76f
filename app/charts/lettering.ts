// Text that fits the room it has on a canvas, in the canvas's current font.
import type { Chart } from 'chart.js';
import { oneLine, shorten } from '../core/format.ts';

/** A canvas's context, by a type that exists without the DOM. */
export type Pen = Omit<OffscreenCanvasRenderingContext2D, 'canvas'>;
export type Surface = Pick<
  Chart,
  'width' | 'height' | 'chartArea' | 'scales' | 'isDatasetVisible' | 'getDatasetMeta'
> & { ctx: Pen };

/** In pixels. A printed chart is drawn with this size too, and scaled as a whole. */
export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;

export const widthOf = (pen: Pen, lines: string[]) =>
  Math.max(0, ...lines.map((line) => pen.measureText(line).width));

/** Broken between words into so many lines at most. What is still too long is cut in the middle. */
export function wrap(pen: Pen, text: string, room: number, mostLines = 1): string[] {
  const lines: string[] = [];
  for (const word of oneLine(text).trim().split(' ')) {
    const joined = `${lines.at(-1)} ${word}`;
    const staysOnLine = lines.length === mostLines || (lines.length > 0 && widthOf(pen, [joined]) <= room);
    if (staysOnLine) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines.map((line) => {
    let length = Math.ceil(line.length * Math.min(1, (1.2 * room) / widthOf(pen, [line])));
    while (length > 1 && widthOf(pen, [shorten(line, length)]) > room) length--;
    return shorten(line, length);
  });
}

/** The first line is centred on `y`. */
export function write(
  pen: Pen,
  lines: string[],
  x: number,
  y: number,
  align: Pen['textAlign'] = 'left',
): void {
  pen.textAlign = align;
  pen.textBaseline = 'middle';
  lines.forEach((line, i) => pen.fillText(line, x, y + i * LINE_HEIGHT));
}

export function strokeThrough(pen: Pen, ...points: [x: number, y: number][]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

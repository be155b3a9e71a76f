// The legend of an exported page, in columns. All its charts share it.
import { type Series, seriesKey } from './figure.ts';
import { LINE_HEIGHT, type Pen, strokeThrough, widthOf, wrap, write } from './lettering.ts';
import { drawMarker, hasLine, type LookOf } from './marker.ts';
import { INKS } from './palette.ts';
import { sum } from '../core/statistics.ts';

const SWATCH_WIDTH = 28;
const INDENT = SWATCH_WIDTH + 5;
const GUTTER = 12;

export interface Block {
  height: number;
  /** From the pen's origin. */
  draw(): void;
}

/** Down each column in turn, in as few rows as fit the width. */
function inColumns<Entry extends { width: number }>(entries: Entry[], room: number) {
  for (let rows = 1; ; rows++) {
    const columns = Array.from({ length: Math.ceil(entries.length / rows) }, (_, i) => {
      const own = entries.slice(i * rows, (i + 1) * rows);
      return { entries: own, width: Math.max(...own.map(({ width }) => width)) + GUTTER };
    });
    if (columns.length < 2 || sum(columns.map(({ width }) => width)) - GUTTER <= room) return columns;
  }
}

export function layOutLegend(pen: Pen, all: Series[], lookOf: LookOf, room: number): Block {
  const entries = [...Map.groupBy(all, seriesKey).values()].map((same) => {
    const lines = wrap(pen, same[0].label, room - INDENT, 2);
    const look = lookOf(same.find((series) => lookOf(series).radius) ?? same[0]);
    return { lines, look, isLine: same.some(hasLine), width: INDENT + widthOf(pen, lines) };
  });
  const columns = inColumns(entries, room);
  const lineCounts = columns.map((column) => sum(column.entries.map(({ lines }) => lines.length)));
  return {
    height: LINE_HEIGHT * Math.max(0, ...lineCounts),
    draw() {
      let left = 0;
      for (const column of columns) {
        let middle = LINE_HEIGHT / 2;
        for (const { lines, look, isLine } of column.entries) {
          Object.assign(pen, { strokeStyle: look.color, lineWidth: 1.75 });
          pen.setLineDash(look.dash);
          if (isLine) strokeThrough(pen, [left, middle], [left + SWATCH_WIDTH, middle]);
          const radius = look.radius && Math.max(look.radius, 3.5);
          drawMarker(pen, { ...look, radius }, left + SWATCH_WIDTH / 2, middle);
          pen.fillStyle = INKS.light.text;
          write(pen, lines, left + INDENT, middle);
          middle += LINE_HEIGHT * lines.length;
        }
        left += column.width;
      }
    },
  };
}

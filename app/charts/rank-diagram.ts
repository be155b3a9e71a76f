// Demšar's critical-difference diagram: learners hang from an axis of ranks, and a bar joins those that do not differ.
import { cliquesOf } from '../core/ranking.ts';
import type { Figure } from './figure.ts';
import type { Block } from './legend.ts';
import { LINE_HEIGHT, type Pen, strokeThrough, widthOf, wrap, write } from './lettering.ts';
import { INKS, type Theme } from './palette.ts';

/** How far down the ruler of the critical difference and the axis are. */
const RULER = 8;
const AXIS = 38;
const TICK = 4;
const BAR_SPACING = 7;
/** The shortest line from a name to its rank. */
const LEADER = 14;
/** The share of the width that the names on one side may take from the axis. */
const WIDEST_MARGIN = 0.3;

export function layOutRanks(pen: Pen, figure: Figure, width: number, theme: Theme): Block {
  const { criticalDifference = 0, series } = figure;
  const last = series.length;
  const half = Math.ceil(last / 2);
  const learners = series
    .toSorted((a, b) => a.x[0] - b.x[0])
    .map(({ label, x: [rank] }, place) => ({
      rank,
      name: `${label} (${rank.toFixed(2)})`,
      isLeft: place < half,
    }));
  const xOf = (rank: number, margin: number) => margin + ((width - 2 * margin) * (rank - 1)) / (last - 1);
  const roomOf = ({ rank, isLeft }: (typeof learners)[number], margin: number) =>
    (isLeft ? xOf(rank, margin) : width - xOf(rank, margin)) - LEADER;
  let margin = LEADER;
  const isCramped = () => learners.some((one) => widthOf(pen, [one.name]) > roomOf(one, margin));
  while (margin < WIDEST_MARGIN * width && isCramped()) margin++;

  const names = learners.map((one) => wrap(pen, one.name, roomOf(one, margin), 3));
  const ranks = learners.map(({ rank }) => rank);
  const cliques = cliquesOf(ranks, criticalDifference);
  const firstRow = AXIS + BAR_SPACING * (cliques.length + 1);
  // The best and the worst come first on their sides, so that no lines cross.
  const above = (place: number) => (place < half ? names.slice(0, place) : names.slice(place + 1));
  const topOf = (place: number) =>
    firstRow + LINE_HEIGHT * above(place).flat().length + 2 * above(place).length;
  const at = (rank: number) => xOf(rank, margin);

  function drawAxis() {
    const step = [1, 2, 5].find((size) => at(1 + size) - at(1) > 1.4 * LINE_HEIGHT) ?? 10;
    strokeThrough(pen, [at(1), AXIS], [at(last), AXIS]);
    for (let rank = 1; rank <= last; rank++) {
      strokeThrough(pen, [at(rank), AXIS], [at(rank), AXIS - TICK]);
      if ((rank - 1) % step === 0) write(pen, [String(rank)], at(rank), AXIS - TICK - 8, 'center');
    }
  }

  /** With few data sets the difference is longer than the axis, and is then only named. */
  function drawRuler() {
    const [from, to] = [at(1), at(1 + criticalDifference)];
    const text = [`CD = ${criticalDifference.toFixed(2)}`];
    if (1 + criticalDifference > last) return write(pen, text, width / 2, RULER, 'center');
    strokeThrough(pen, [from, RULER], [to, RULER]);
    for (const end of [from, to]) strokeThrough(pen, [end, RULER - TICK], [end, RULER + TICK]);
    if (to + 6 + widthOf(pen, text) <= width) write(pen, text, to + 6, RULER);
    else write(pen, text, from - 6, RULER, 'right');
  }

  return {
    height: Math.max(...names.map((lines, place) => topOf(place) + LINE_HEIGHT * lines.length)),
    draw() {
      const { text } = INKS[theme];
      Object.assign(pen, { strokeStyle: text, fillStyle: text, lineWidth: 1, lineCap: 'butt' });
      drawAxis();
      drawRuler();
      learners.forEach(({ rank, isLeft }, place) => {
        const [y, reach] = [topOf(place) + LINE_HEIGHT / 2, widthOf(pen, names[place]) + 5];
        strokeThrough(pen, [at(rank), AXIS], [at(rank), y], [isLeft ? reach : width - reach, y]);
        write(pen, names[place], isLeft ? 0 : width, y, isLeft ? 'left' : 'right');
      });
      pen.lineWidth = 3.5;
      cliques.forEach(([first, final], i) => {
        const y = AXIS + BAR_SPACING * (i + 1);
        strokeThrough(pen, [at(ranks[first]) - 3, y], [at(ranks[final]) + 3, y]);
      });
    },
  };
}

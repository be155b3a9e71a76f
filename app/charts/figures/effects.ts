// Each column's effect on the prediction, over the histogram of its values.
import { formatPercent, formatRoughly, shorten } from '../../core/format.ts';
import { MISSING_GROUP } from '../../data/grouping.ts';
import { counted } from '../../data/wording.ts';
import type { Curve, Effect, Effects } from '../../models/effects.ts';
import type { Axis, Figure, Series } from '../figure.ts';

const [MOST_NAMES, MOST_LINES] = [12, 4];
/** How many columns are drawn where none is named. */
export const DRAWN_EFFECTS = 6;

export const formatEffect = ({ measure }: Effects, effect: number) =>
  measure === 'number' ? formatRoughly(effect, 4) : formatPercent(effect, 1);

/** What the effect is. Without a class, it is that of each line. */
export function effectTitle({ measure, label }: Effects, name?: string): string {
  if (measure === 'number') return `Mean predicted ${shorten(label ?? 'label', 32)}`;
  const subject = name === undefined ? 'each class' : `“${shorten(name, 24)}”`;
  return measure === 'share' ? `Rows predicted as ${subject}` : `Mean probability of ${subject}`;
}

export const curveTitle = ({ column }: Effect, { cycle }: Curve) => (cycle ? `${column}: ${cycle}` : column);

const valuesOf = ({ effect, byClass = [effect] }: Pick<Curve['points'][number], 'effect' | 'byClass'>) =>
  byClass.slice(0, MOST_LINES);

/** One range for all the charts, so that a weak effect looks weak. */
function effectAxis(all: Effects): Omit<Axis, 'title'> {
  const values = all.effects
    .flatMap((effect) => [effect, ...effect.cycles].flatMap(({ points }) => points))
    .flatMap(valuesOf);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = 0.06 * (high - low || Math.abs(high) || 1);
  if (all.measure === 'number') return { unit: 'plain', min: low - 4 * margin, max: high + margin };
  return { unit: 'percent', min: 0, max: Math.min(1, high + margin) };
}

/** The commonest names, from the lowest effect up. Months and weekdays keep their order. */
function namedRows({ points, axis, cycle }: Curve, { missing }: Effect) {
  if (cycle) return points.toReversed();
  if (axis === 'words') return points.toSorted((a, b) => a.effect - b.effect);
  const all = [...points, ...(missing ? [{ ...missing, value: MISSING_GROUP }] : [])];
  const commonest = all.sort((a, b) => b.share - a.share).slice(0, MOST_NAMES);
  return commonest.sort((a, b) => a.effect - b.effect);
}

function curveFigure(all: Effects, effect: Effect, curve: Curve, range: Omit<Axis, 'title'>): Figure {
  const { axis, histogram, points, note, cycle } = curve;
  const { classes, missing } = effect;
  const rows = axis === 'names' || axis === 'words' ? namedRows(curve, effect) : null;
  const places = rows ? [...rows.keys()] : points.map(({ at }) => at);
  const lines = valuesOf(points[0]).map((_, line): Series => {
    const effects = (rows ?? points).map((point) => valuesOf(point)[line]);
    const isOfMany = classes.length > 1;
    return {
      label: isOfMany ? classes[line] : 'Effect',
      style: isOfMany ? all.classes.indexOf(classes[line]) : 0,
      ...(rows ? { kind: 'points', x: effects, y: places } : { kind: 'marked-line', x: places, y: effects }),
    };
  });
  const bars = rows?.map(({ share }, at) => ({ at, share })) ?? histogram;
  const [x, y] = [bars.map(({ at }) => at), bars.map(({ share }) => share)];

  const title = curveTitle(effect, curve);
  const level = { ...range, title: effectTitle(all, classes.length > 1 ? undefined : classes.at(0)) };
  const reach = (x.length > 1 ? Math.min(...x.slice(1).map((at, i) => at - x[i])) : 1) / 2;
  const along: Axis = {
    title: shorten(title, 48) + (axis === 'hours' ? ' (hours)' : ''),
    unit: axis === 'days' ? 'date' : 'plain',
    min: Math.min(x[0] - reach, places[0]),
    max: Math.max(x[x.length - 1] + reach, places[places.length - 1]),
    ...(rows && { names: rows.map(({ value }) => String(value)) }),
  };
  const isCut = rows && axis === 'names' && !cycle && rows.length < points.length + Number(Boolean(missing));
  const notes = [
    `Over ${counted(all.averaged, 'row')}`,
    isCut ? `the ${rows.length} commonest ${note ?? `of ${points.length} categories`}` : note,
    !rows &&
      !cycle &&
      missing &&
      `${formatEffect(all, missing.effect)}${classes.length > 1 ? ` for ${shorten(classes[0], 24)}` : ''} where it is missing`,
  ];
  return {
    title: shorten(title, 60),
    subtitle: notes.filter(Boolean).join(' · '),
    ...(rows ? { x: level, y: along } : { x: along, y: level }),
    series: [...lines, { label: 'Rows (own scale)', style: null, kind: 'histogram', x, y }],
  };
}

/** The charts of the first so many columns. A date has up to four. */
export function effectFigures(all: Effects, columns = DRAWN_EFFECTS): Figure[] {
  const effects = all.effects.slice(0, columns);
  const range = effectAxis({ ...all, effects });
  return effects.flatMap((effect) =>
    [effect, ...effect.cycles].map((curve) => curveFigure(all, effect, curve, range)),
  );
}

// The search of a fit, and the columns that matter.
import { InputError } from '../../core/errors.ts';
import { shorten } from '../../core/format.ts';
import { message } from '../../core/message.ts';
import { isNumeric } from '../../core/target.ts';
import { counted } from '../../data/wording.ts';
import { ON_LOG_SCALE, RECIPES } from '../../learners/fit/recipes.ts';
import { newton } from '../../learners/newton.ts';
import { inSentence } from '../../metrics/metric.ts';
import type { Fit } from '../../studies/experiment.ts';
import { lossMetricOf } from '../../studies/fit/findings.ts';
import { sizeMetricOf } from '../../studies/fit/sizes.ts';
import type { Figure, Series } from '../figure.ts';
import { learnerStyle } from '../palette.ts';

const MOST_BARS = 12;
/** From here on the palette repeats its colours with dashes. */
const DASHED_STYLES = 7;

/** The first fold's trials. Newton and logistic regression have only their final loss. */
export function lossFigure({ fit, config, datasetName, preflight: { head } }: Fit): Figure {
  const titles = config.sizes.length
    ? [...new Set(fit.trials.flatMap((own) => (own.curve.losses.length ? own.candidate : [])))].sort()
    : RECIPES.map(({ title }) => title);
  const series = fit.trials.flatMap(({ candidate, fold, curve, loss }): Series[] => {
    if (fold > 0) return [];
    const recipe = titles.findIndex((title) => [title, title + ON_LOG_SCALE].includes(candidate));
    if (recipe >= 0) {
      const ending = (values: number[], last: number) =>
        loss === null ? values : [...values.slice(0, -1), last];
      const [x, y] = [ending(curve.fractions, 1), ending(curve.losses, loss ?? 0)];
      const style = recipe + (candidate.endsWith(ON_LOG_SCALE) ? DASHED_STYLES : 0) + 1;
      return [{ label: candidate, style, kind: 'line', x, y }];
    }
    const style = candidate === newton.title ? learnerStyle(newton.name) : null;
    return loss === null ? [] : [{ label: candidate, style, kind: 'level', x: [], y: [loss] }];
  });
  // Without room below it, the lowest level would be hidden by the axis.
  const lowest = Math.min(...series.flatMap(({ y }) => y));
  return {
    title: 'Validation loss',
    subtitle: `${shorten(datasetName, 28)} · the first validation fold${isNumeric(head) ? '' : ' · a line’s last point is after calibration'}`,
    x: { title: 'Share of the trial’s steps', unit: 'percent', min: 0, max: 1 },
    y: {
      title: lossMetricOf(head).title,
      unit: 'plain',
      log: true,
      ...(lowest < Infinity && { min: 0.9 * lowest }),
    },
    series,
  };
}

export function sizesFigure({ fit: { sizes = [] }, config, datasetName, preflight: { head } }: Fit): Figure {
  if (config.sizes.length < 2)
    throw new InputError(
      message`That chart needs several sizes, as with ${{ setting: 'size', value: '1kB,4kB,16kB' }}.`,
    );
  const metric = sizeMetricOf(head);
  const x = sizes.map(({ size }) => size);
  const y = sizes.map(({ metrics }) => metrics[metric.name] ?? 0);
  const [low, high] = [0, 1].map((end) =>
    sizes.map(({ intervals }, at) => intervals?.[metric.name]?.[end] ?? y[at]),
  );
  return {
    title: `${metric.title} against bytes`,
    subtitle: `${shorten(datasetName, 28)} · on validation rows, with 95% intervals`,
    x: {
      title: 'Bytes allowed',
      unit: 'count',
      log: true,
      min: 0.8 * Math.min(...config.sizes),
      max: 1.25 * Math.max(...config.sizes),
    },
    y: { title: metric.title, unit: metric.unit === 'percent' ? 'percent' : 'plain' },
    series: [{ label: 'Fit', style: 0, kind: 'marked-line', x, y, band: { low, high } }],
  };
}

export function importanceFigure({ fit, datasetName, preflight: { head } }: Fit): Figure {
  const all = fit.importance ?? [];
  const shown = all.slice(0, MOST_BARS).reverse();
  const barsOf = (label: string, isUseful: boolean): Series[] => {
    const places = [...shown.keys()].filter((place) => shown[place].isUseful === isUseful);
    const x = places.map((place) => shown[place].value);
    return places.length
      ? [{ label, key: label, style: isUseful ? 0 : null, kind: 'bars', x, y: places }]
      : [];
  };
  const part =
    all.length > shown.length ? ` · the first ${shown.length} of ${counted(all.length, 'column')}` : '';
  return {
    title: 'Which columns matter',
    subtitle: `${shorten(datasetName, 28)} · on validation rows${part}`,
    x: {
      title: `Rise in ${inSentence(lossMetricOf(head))} when the column is shuffled`,
      unit: 'plain',
      min: 0,
    },
    y: {
      title: 'Column',
      unit: 'plain',
      min: -0.5,
      max: shown.length - 0.5,
      names: shown.map(({ column }) => column),
    },
    series: [...barsOf('Of use', true), ...barsOf('Of no measurable use', false)],
  };
}

// What several figures share.
import { type Kernel, KERNELS } from '../../engine/kernel.ts';
import { formatNumber, formatPercent, shorten } from '../../core/format.ts';
import type { Config } from '../../studies/config.ts';
import type { Experiment } from '../../studies/experiment.ts';
import type { Axis, Series } from '../figure.ts';

export const VECTORS_AXIS: Axis = { title: 'Stored vectors', unit: 'count', log: false, min: 0 };

export function describeKernel(kernel: Kernel, isTuned: boolean): string {
  const { title, uses } = KERNELS[kernel.type];
  const valueOf = (key: (typeof uses)[number]) =>
    isTuned && key === 'gamma' ? 'tuned' : formatNumber(Number(kernel[key].toPrecision(3)));
  return [`${title} kernel`, ...uses.map((key) => `${key} ${valueOf(key)}`)].join(', ');
}

/** Empty for a single run. */
export function describeRepeats({ kind, folds, repeats }: Config): string {
  if (kind === 'incremental') return `mean ± sd of ${folds} folds`;
  return repeats > 1 ? `mean ± sd of ${repeats} repeats` : '';
}

export function subtitleOf({ datasetName, survey, config }: Experiment): string {
  const parts = [
    shorten(datasetName, 28),
    describeKernel(survey.kernel, config.tune),
    describeRepeats(config),
  ];
  return parts.filter(Boolean).join(' · ');
}

export function baseline(error: number, { max = 1 }: Pick<Axis, 'max'>): Series {
  const label = `Majority class (${formatPercent(error, 1)}${error > max ? ', above the chart' : ''})`;
  return { label, style: null, kind: 'level', x: [], y: [error] };
}

/** Lines that share a style are numbered, so that each is drawn in its own way. */
export function numberTwins(series: Series[]): Series[] {
  return series.map((own, i) => {
    const twin = series.slice(0, i).filter(({ style }) => style === own.style).length;
    return twin ? { ...own, twin } : own;
  });
}

/** Round limits around error rates. The baseline is left outside where it would flatten them. */
export function errorRange(rates: number[], baselineError: number): Pick<Axis, 'min' | 'max'> {
  const highest = rates.reduce((a, b) => Math.max(a, b), 0);
  const shown = !rates.length || baselineError <= 2.5 * highest ? [...rates, baselineError] : rates;
  const [low, high] = [shown.reduce((a, b) => Math.min(a, b)), shown.reduce((a, b) => Math.max(a, b))];
  const step =
    [0.001, 0.002, 0.005, 0.01, 0.02, 0.05].find((size) => 8 * size >= Math.max(high - low, 0.02)) ?? 0.1;
  return {
    min: Math.max(0, step * Math.floor(low / step - 0.25)),
    max: Math.min(1, step * Math.ceil(high / step + 0.25)),
  };
}

// What several figures share.
import { formatPercent, formatRoughly, shorten } from '../../core/format.ts';
import { isNumeric } from '../../core/target.ts';
import { type Kernel, KERNELS, precisionOf } from '../../engine/kernel.ts';
import { errorRate } from '../../metrics/error.ts';
import { formatMetric, type Metric } from '../../metrics/metric.ts';
import type { Experiment } from '../../studies/experiment.ts';
import { describeSpreadOf, kindOf } from '../../studies/kinds/registry.ts';
import type { Axis, Series } from '../figure.ts';

export const VECTORS_AXIS: Axis = { title: 'Stored vectors', unit: 'count', min: 0 };

/** `gamma` stands in place of its value. */
export function describeKernel(kernel: Kernel, gamma: string | false = false): string {
  const { title, uses } = KERNELS[kernel.type];
  const valueOf = (key: (typeof uses)[number]) => (key === 'gamma' && gamma) || formatRoughly(kernel[key]);
  return [`${title} kernel`, ...uses.map((key) => `${key} ${valueOf(key)}`), ...precisionOf(kernel)].join(
    ', ',
  );
}

/** A learner that has a gamma of its own says so in its title. */
export function describeKernelOf({ preflight, config }: Pick<Experiment, 'preflight' | 'config'>): string {
  if (config.kind === 'fit') return 'The fit chose its own kernel';
  if ('sweep' in config && config.sweep?.name === 'gamma') return describeKernel(preflight.kernel, 'swept');
  const own = config.learners.filter(({ gamma }) => gamma !== undefined).length;
  const isOwnToEach = config.kernel.gamma === null && config.kind === 'benchmark';
  const given = isOwnToEach ? 'from each data set' : formatRoughly(preflight.kernel.gamma);
  const shared = kindOf(config).tunesGamma(config) ? 'tuned' : given;
  if (own < config.learners.length)
    return describeKernel(preflight.kernel, own ? `${shared} unless named` : shared);
  return describeKernel(preflight.kernel, own > 1 ? 'as named' : String(config.learners[0].gamma));
}

export function subtitleOf(experiment: Experiment): string {
  const { datasetName } = experiment;
  return [shorten(datasetName, 28), describeKernelOf(experiment), describeSpreadOf(experiment)]
    .filter(Boolean)
    .join(' · ');
}

/** An axis for a metric's values, and the level of a model that ignores the features. */
export function metricAxis(
  metric: Metric,
  title: string,
  baseline: number | null,
): { y: Axis; level: Series[] } {
  const isError = metric === errorRate && baseline !== null;
  const y: Axis = {
    title,
    unit: metric.unit === 'label' ? 'plain' : metric.unit,
    fitsErrors: isError || metric.unit === 'label' || metric.higherIsBetter,
    isScore: metric.higherIsBetter,
  };
  if (baseline === null) return { y, level: [] };
  const label = isError
    ? `Majority class (${formatPercent(baseline, 1)})`
    : `${isNumeric(metric) ? 'Predicting the mean' : 'Ignoring the features'} (${formatMetric(metric, baseline)})`;
  return { y, level: [{ label, style: null, kind: 'level', x: [], y: [baseline] }] };
}

/** Lines that share a style are numbered, so that each is drawn in its own way. */
export function numberTwins(series: Series[]): Series[] {
  const counts = new Map<Series['style'], number>();
  return series.map((own) => {
    const twin = counts.get(own.style) ?? 0;
    counts.set(own.style, twin + 1);
    return twin ? { ...own, twin } : own;
  });
}

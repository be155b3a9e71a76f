import { InputError } from '../core/errors.ts';
import { flagOf } from '../core/message.ts';
import { auc } from './auc.ts';
import { averagePrecision } from './average-precision.ts';
import { balancedAccuracy } from './balanced-accuracy.ts';
import { brier } from './brier.ts';
import { cost } from './cost.ts';
import { errorRate } from './error.ts';
import { f1 } from './f1.ts';
import { kappa } from './kappa.ts';
import { logLoss } from './log-loss.ts';
import type { Metric } from './metric.ts';
import { precision } from './precision.ts';
import { recall } from './recall.ts';

/** Every metric, in the order in which they are shown. The first is the default. */
export const METRICS: readonly Metric[] = [
  errorRate,
  balancedAccuracy,
  kappa,
  f1,
  auc,
  averagePrecision,
  precision,
  recall,
  logLoss,
  brier,
  cost,
];

/** By its name in JSON or on the command line. */
export function findMetric(name: string): Metric {
  const metric = METRICS.find((candidate) => flagOf(candidate.name) === flagOf(name.trim()).toLowerCase());
  if (metric) return metric;
  const names = METRICS.map((candidate) => flagOf(candidate.name)).join(', ');
  throw new InputError(`There is no metric called "${name}". The metrics are ${names}.`, 'metric');
}

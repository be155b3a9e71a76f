// Each learner's regret and mistake bound, the same in the window, the terminal and the report.
import { formatCount, formatRoughly } from '../core/format.ts';
import { mean } from '../core/statistics.ts';
import { summariseRuns, type VariantResult } from '../studies/comparison.ts';
import type { Comparison, Regret } from '../studies/experiment.ts';
import { type CaptionedTable, textTable } from './table.ts';

/** The means over its runs. It has a bound only if each of them has. */
export function regretOf({ counted }: Pick<VariantResult, 'counted'>): Regret | undefined {
  const all = counted.flatMap(({ regret }) => regret ?? []);
  if (!all.length) return undefined;
  const meanOf = (key: Exclude<keyof Regret, 'noBound'>) => mean(all.map((own) => own[key] ?? 0));
  const noBound = all.find((own) => own.noBound)?.noBound ?? null;
  return {
    ...{ comparatorLoss: meanOf('comparatorLoss'), comparatorNorm: meanOf('comparatorNorm') },
    ...{ regret: meanOf('regret'), mistakeBound: noBound ? null : meanOf('mistakeBound'), noBound },
  };
}

const VACUOUS = 'A bound above the number of rows says nothing, and runs off its chart.';

const loss = (value: number) => (Math.abs(value) < 1000 ? value.toFixed(1) : whole(value));
const whole = (value: number) => formatCount(Math.round(value) || 0);

/** `notes` say which condition fails for each learner without a bound. Null until a run has a regret. */
export function regretTable(experiment: Comparison): (CaptionedTable & { notes: string[] }) | null {
  const results = summariseRuns(experiment).flatMap((result) => {
    const regret = regretOf(result);
    return regret ? { ...result, ...regret } : [];
  });
  if (!results.length) return null;
  const table = textTable(results, [
    ['Learner', ({ title }) => title],
    ['Loss', ({ comparatorLoss, regret }) => loss(comparatorLoss + regret)],
    ['Batch loss', ({ comparatorLoss }) => loss(comparatorLoss)],
    ['Batch norm', ({ comparatorNorm }) => formatRoughly(comparatorNorm)],
    ['Regret', ({ regret }) => loss(regret)],
    ['Mistakes', ({ counted }) => whole(mean(counted.map(({ mistakes }) => mistakes ?? 0)))],
    ['Bound', ({ mistakeBound }) => (mistakeBound === null ? '–' : whole(Math.floor(mistakeBound)))],
  ]);
  const titlesWith = (reason: string) =>
    results.flatMap(({ title, noBound }) => (noBound === reason ? title : []));
  const reasons = [...new Set(results.flatMap(({ noBound }) => noBound ?? []))];
  const isVacuous = results.some(({ mistakeBound, counted }) => (mistakeBound ?? 0) > counted[0].examples);
  const areMeans = results.some(({ counted }) => counted.length > 1);
  return {
    table,
    caption: `Regret is a learner’s hinge loss less that of the batch solution: an SVM with C = 1 and no bias, on the same rows and kernel.${areMeans ? ' Figures are means over the runs.' : ''}`,
    notes: [
      ...reasons.map((reason) => `${titlesWith(reason).join(', ')}: ${reason}`),
      ...(isVacuous ? [VACUOUS] : []),
    ],
  };
}

export function regretTables(experiment: Comparison): CaptionedTable[] {
  const own = regretTable(experiment);
  return own ? [{ table: own.table, caption: [own.caption, ...own.notes].join(' ') }] : [];
}

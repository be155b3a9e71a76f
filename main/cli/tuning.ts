import { formatCount, formatPercent } from '../../app/core/format.ts';
import { flagOf } from '../../app/core/message.ts';
import { summariseRuns } from '../../app/studies/comparison.ts';
import type { Run, Tuning } from '../../app/studies/experiment.ts';
import { tabulate } from './terminal.ts';

const SHOWN_TRIALS = 8;

/** For each variant, the best of what tuning tried. */
export function tuningTables(tuning: Tuning[], runs: Run[]): string[] {
  const results = summariseRuns(runs);
  return tuning.map(({ variant, trials }) => {
    const { title } = results[variant];
    if (trials.length === 1) return `${title} has nothing left to tune.`;
    const keys = Object.keys(trials[0].parameters);
    const rows = trials
      .slice(0, SHOWN_TRIALS)
      .map(({ gamma, parameters, rows, mistakeRate }) => [
        String(gamma),
        ...keys.map((key) => String(parameters[key] ?? '–')),
        formatCount(rows),
        mistakeRate === null ? '–' : formatPercent(mistakeRate),
      ]);
    const header = ['gamma', ...keys.map(flagOf), 'Rows', 'Mistakes, later half'];
    return `${title}: the best ${rows.length} of ${trials.length} settings tried\n${tabulate([header, ...rows], true)}`;
  });
}

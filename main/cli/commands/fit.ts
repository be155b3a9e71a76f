import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { parseSizes } from '../../../app/core/byte-size.ts';
import { formatCount, formatRoughly } from '../../../app/core/format.ts';
import { isNumeric } from '../../../app/core/target.ts';
import { counted } from '../../../app/data/wording.ts';
import { fit } from '../../../app/learners/fit.ts';
import { budget } from '../../../app/learners/kit/parameters.ts';
import { inSentence } from '../../../app/metrics/metric.ts';
import { fitReporter } from '../../../app/reports/kinds/fit.ts';
import { DEFAULT_FIT, type FitConfig } from '../../../app/studies/config.ts';
import type { Fit } from '../../../app/studies/experiment.ts';
import { baselinesOf, lossMetricOf } from '../../../app/studies/fit/findings.ts';
import {
  describeFinding,
  describeKept,
  standingsOf,
  uselessColumns,
} from '../../../app/studies/fit/summary.ts';
import { withCharts } from '../chart-flags.ts';
import {
  type ExperimentFlags,
  repeated,
  withDeciding,
  withFolds,
  withHeldOut,
  withOutputs,
} from '../flags.ts';
import { decisionLines, labelLine, modelKeys, modelLines, testKeys } from '../report-lines.ts';
import { toNumber } from '../numbers.ts';
import { withReading } from '../reading-flags.ts';
import { expectFinished, planOutputs, runExperiment, workbenchOptionsOf } from '../run-experiment.ts';
import { configOf, heldOutOf, learnersOf } from '../settings.ts';
import { withWorkbench } from '../shell.ts';
import { captioned, print, table, tabulate, tell, warningsSoFar } from '../terminal.ts';

const LISTED_COLUMNS = 10;

function importanceTable({ fit: findings, preflight: { head } }: Fit): string[] {
  const useful = findings.importance?.filter(({ isUseful }) => isUseful) ?? [];
  const rows = useful
    .slice(0, LISTED_COLUMNS)
    .map(({ column, value }) => [column, isNumeric(head) ? formatRoughly(value) : value.toFixed(4)]);
  const useless = uselessColumns(findings).length;
  const rest = useless
    ? `\n${counted(useless, 'column')} of no measurable use. --json lists them, and --without leaves one out.`
    : '';
  return rows.length
    ? [table({ header: ['Column', `Rise in ${inSentence(lossMetricOf(head))} when shuffled`], rows }) + rest]
    : [];
}

function report(experiment: Fit, flags: ExperimentFlags): void {
  const { preflight, fit: findings, runs } = experiment;
  const { label, classes, head } = preflight;
  const judgement = findings.kept?.judgement;
  const document = {
    ...modelKeys(experiment),
    recipe: findings.kept?.candidate,
    test: testKeys(runs[0].test, head),
    ...(judgement?.on === 'validation' && {
      validation: {
        examples: judgement.rows,
        metrics: judgement.model,
        intervals: judgement.intervals,
        beside: judgement.beside,
      },
    }),
    sizes: findings.sizes,
    leaks: preflight.leaks,
    baselines: judgement && baselinesOf(judgement, head),
    candidates: standingsOf(findings.trials).map((own) =>
      isNumeric(head) ? { candidate: own.candidate, folds: own.folds, rmse: own.logLoss } : own,
    ),
    importance: findings.importance,
    warnings: warningsSoFar(),
  };
  print(flags.json, document, () => {
    const facts = [
      labelLine(label, classes),
      ...decisionLines(head.decision, classes),
      ['Examples', formatCount(runs[0].examples)],
      ...modelLines(runs[0]),
    ];
    return [
      describeFinding(experiment) ?? '',
      `${describeKept(findings)}\n${tabulate(facts)}`,
      [table(fitReporter.table(experiment)), ...fitReporter.tableNotes(experiment)].join('\n'),
      ...(fitReporter.furtherTables?.(experiment) ?? []).map(captioned),
      ...importanceTable(experiment),
    ];
  });
}

function fitModel(data: string, flags: ExperimentFlags & { size?: number[] }): Promise<void> {
  // Each trial drops long-lived arrays, and V8 would let a worker's heap grow fourfold before it collects them.
  setFlagsFromString('--heap-growing-percent=20');
  const writeOutputs = planOutputs(data, flags, 'fit');
  const own = { learners: learnersOf([fit.name], flags, [fit]), test: heldOutOf(flags), sizes: flags.size };
  const config = configOf<FitConfig>(DEFAULT_FIT, flags, own, [fit]);
  return withWorkbench(workbenchOptionsOf(flags, 'fit'), async (workbench) => {
    const experiment = await runExperiment(workbench, data, flags, config);
    const [{ modelId }] = experiment.runs;
    if (flags.save !== undefined && modelId !== null) {
      (await workbench.models.export(modelId, 'budgetron', flags.save)).notes.forEach(tell);
      if (!experiment.fit.kept?.isFinal) tell(`Saved. ${describeKept(experiment.fit)}`);
    }
    expectFinished(experiment, flags);
    report(experiment, flags);
    await writeOutputs(workbench, experiment);
  });
}

export function addFit(program: Command): void {
  const command = program
    .command('fit <data>')
    .description('find a small, accurate model, with nothing to tune')
    .option(
      '--budget <count>',
      `the most vectors that the model may hold (default: ${budget.default})`,
      toNumber,
    )
    .option(
      '--size <bytes>',
      'the most bytes that it may take, such as 2kB; or several, such as 1kB,4kB,16kB',
      parseSizes,
    )
    .option(
      '--within <points>',
      `of several sizes, take the smallest this close to the best (default: ${DEFAULT_FIT.within})`,
      toNumber,
    )
    .option('--without <column>', 'leave this column out; it may be repeated', repeated)
    .option(
      '--with <column>',
      'keep this column, even if it gives the answer away; it may be repeated',
      repeated,
    )
    .option('--save <model>', 'write the model file');
  withReading(withCharts(withDeciding(withOutputs(withFolds(withHeldOut(command)))))).action(fitModel);
}

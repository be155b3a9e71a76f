import type { Command } from 'commander';
import { z } from 'zod';
import { EVALUATION_PANELS, evaluationFigures } from '../../../app/charts/figures/evaluation.ts';
import { checked, InputError } from '../../../app/core/errors.ts';
import { formatCount } from '../../../app/core/format.ts';
import { errorRate } from '../../../app/metrics/error.ts';
import { decidingShape } from '../../../app/models/decision.ts';
import { failureSchema } from '../../../app/models/failures.ts';
import { shiftWarnings } from '../../../app/models/shifts.ts';
import { groupTable, scoreTable, worstTable } from '../../../app/reports/model-tables.ts';
import { type ChartFlags, planChart, withCharts } from '../chart-flags.ts';
import { withDeciding } from '../flags.ts';
import { toNumber } from '../numbers.ts';
import { checkOutput } from '../output-file.ts';
import { countAndShare, decisionKeys, decisionLines, withInterval } from '../report-lines.ts';
import { type ReadingFlags, withReading } from '../reading-flags.ts';
import { fileOrigin, importData } from '../inputs.ts';
import { sequenceLines } from '../sequences.ts';
import { withWorkbench } from '../shell.ts';
import { captioned, offerOnly, print, table, tabulate, warn, warningsSoFar } from '../terminal.ts';

/** A wider confusion matrix is left to the JSON. */
const MOST_PRINTED_CLASSES = 30;

type EvaluateFlags = ReadingFlags & ChartFlags & { report?: string };

function evaluate(modelFile: string, data: string, flags: EvaluateFlags): Promise<void> {
  const { report: file } = flags;
  const deciding = checked(z.object(decidingShape), flags);
  const { by, worst } = checked(z.object(failureSchema.shape), flags);
  if (file !== undefined) checkOutput('--report', file, ['html'], [modelFile, data]);
  const drawChart = planChart(flags, EVALUATION_PANELS, [modelFile, data]);
  return withWorkbench({}, async (workbench) => {
    const { id, calibrated } = await workbench.models.open(fileOrigin(modelFile));
    offerOnly((key) => key !== 'missCost' || calibrated);
    const datasetId = await importData(workbench, data, flags, { kind: 'model', id });
    const judged = { datasetId, deciding, by, worst };
    const evaluation = await (file === undefined
      ? workbench.models.evaluate(id, judged, 'Evaluating')
      : workbench.models.report(id, judged, { file }, 'Evaluating'));
    const { groups, weakSpots, worstRows, worstColumns, shifts } = evaluation;
    const { score, metrics, intervals, baseline, confusion, classes, decision, numbers } = evaluation;
    const { examples, errors, sequences, sequenceErrors } = score;
    warn([...shiftWarnings(shifts), ...evaluation.warnings]);
    const ofClasses = { errors, sequences, sequenceErrors, confusion, classes };
    const document = {
      examples,
      ...(numbers
        ? { target: 'number', interval: numbers.interval }
        : { target: 'classes', ...ofClasses, ...decisionKeys(decision, classes) }),
      metrics,
      intervals,
      baseline,
      ...{ by: evaluation.by, groups, weakSpots, worstRows, worstColumns },
      shifts,
      warnings: warningsSoFar(),
    };
    print(flags.json, document, () => {
      const matrix = confusion.map((row, c) => [classes[c], ...row.map(formatCount)]);
      return [
        tabulate([
          ...decisionLines(decision, classes),
          numbers
            ? ['Rows', formatCount(examples)]
            : ['Errors', withInterval(countAndShare(errors, examples), errorRate, intervals)],
          ...sequenceLines(score, 'Wrong sequences'),
        ]),
        table(scoreTable(evaluation, errorRate)),
        !numbers && classes.length <= MOST_PRINTED_CLASSES
          ? table({ header: ['True \\ predicted', ...classes], rows: matrix })
          : '',
        groups ? captioned(groupTable(evaluation)) : '',
        weakSpots.length
          ? ['Weak spots', ...weakSpots.map(({ description }) => description)].join('\n- ')
          : '',
        worst && worstRows.length ? captioned(worstTable(evaluation)) : '',
      ];
    });
    await drawChart?.(workbench, (panels) => {
      const figures = evaluationFigures(evaluation, panels);
      if (figures.length === (panels?.length ?? figures.length) && figures.length) return figures;
      throw new InputError(
        numbers
          ? 'That chart cannot be drawn: a number has the charts predicted and errors, and series where each label is near the last.'
          : 'That chart cannot be drawn: reliability needs probabilities, precision-recall, lift and roc need rows of two classes, and the others a number.',
      );
    });
  });
}

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate <model> <data>')
    .description('score a model on labelled data, and show where it fails')
    .option('--by <column>', 'give the metrics for each value of this column')
    .option('--worst <count>', 'list this many of its most confident mistakes', toNumber)
    .option('--report <file>', 'write an .html report of the model, for someone who was not there')
    .option('--json', 'print one JSON document');
  withReading(withCharts(withDeciding(command))).action(evaluate);
}

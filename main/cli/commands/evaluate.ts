import type { Command } from 'commander';
import { z } from 'zod';
import { checked } from '../../../app/core/errors.ts';
import { formatCount } from '../../../app/core/format.ts';
import { decidingShape } from '../../../app/models/decision.ts';
import { type DecidingFlags, withDeciding } from '../flags.ts';
import { countAndShare, decisionKeys, decisionLines, metricLines } from '../metrics.ts';
import { type ReadingFlags, readOptionsOf, withReading } from '../reading-flags.ts';
import { importOrigin } from '../run-experiment.ts';
import { fileOrigin, originOf, withWorkbench } from '../shell.ts';
import { print, tabulate, warn, warningsSoFar } from '../terminal.ts';

/** A wider confusion matrix is left to the JSON. */
const MOST_PRINTED_CLASSES = 30;

function evaluate(modelFile: string, data: string, flags: ReadingFlags & DecidingFlags): Promise<void> {
  const deciding = checked(z.object(decidingShape), flags);
  return withWorkbench({}, async (workbench) => {
    const { id } = await workbench.models.open(fileOrigin(modelFile));
    const datasetId = await importOrigin(workbench, originOf(data), readOptionsOf(flags), {
      kind: 'model',
      id,
    });
    const evaluation = await workbench.models.evaluate(id, { datasetId, deciding }, 'Evaluating');
    const { score, metrics, baseline, confusion, classes, decision } = evaluation;
    const { examples, errors } = score;
    warn(evaluation.warnings);
    const document = {
      examples,
      errors,
      metrics,
      baseline,
      confusion,
      classes,
      ...decisionKeys(decision, classes),
      warnings: warningsSoFar(),
    };
    print(flags.json, document, () => {
      const baselines = new Map(metricLines(baseline).map(([title, value]) => [title, value]));
      const matrix = [
        ['True \\ predicted', ...classes],
        ...confusion.map((row, c) => [classes[c], ...row.map(formatCount)]),
      ];
      return [
        tabulate([...decisionLines(decision, classes), ['Errors', countAndShare(errors, examples)]]),
        tabulate(
          [
            ['Metric', 'Model', 'Ignoring the features'],
            ...metricLines(metrics).map(([title, value]) => [title, value, baselines.get(title) ?? '–']),
          ],
          true,
        ),
        classes.length <= MOST_PRINTED_CLASSES ? tabulate(matrix, true) : '',
      ];
    });
  });
}

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate <model> <data>')
    .description('score a model on labelled data')
    .option('--json', 'print one JSON document');
  withReading(withDeciding(command)).action(evaluate);
}

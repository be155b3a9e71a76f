import { once } from 'node:events';
import type { Command } from 'commander';
import { checked, InputError } from '../../../app/core/errors.ts';
import { isNumeric } from '../../../app/core/target.ts';
import { topSchema } from '../../../app/models/decision.ts';
import type { PredictionFormat, PredictionRecord } from '../../../app/models/prediction-text.ts';
import { shiftWarnings } from '../../../app/models/shifts.ts';
import { uncertainSchema } from '../../../app/models/uncertain-rows.ts';
import { checkWritable } from '../../disk.ts';
import { readModelFile } from '../../model-files.ts';
import { predictRows } from '../../workers/predictions.ts';
import { alone } from '../alone.ts';
import { toNumber, withIntervalShare } from '../numbers.ts';
import { type ReadingFlags, readOptionsOf, withReading } from '../reading-flags.ts';
import { originOf } from '../inputs.ts';
import { print, printableRows, warn, warningsSoFar } from '../terminal.ts';

interface PredictFlags extends ReadingFlags {
  scores?: boolean;
  probabilities?: boolean;
  top?: number;
  uncertain?: number;
  positive?: string;
  interval?: number;
  keepRows?: boolean;
  out?: string;
}

function formatOf({ keepRows, out, json }: PredictFlags): PredictionFormat {
  if (out?.toLowerCase().endsWith('.xlsx')) return 'xlsx';
  if (keepRows && json && out === undefined)
    throw new InputError('--keep-rows writes CSV, so with --json it needs --out.');
  if (keepRows) return 'rows';
  if (out === undefined) return json ? 'json-lines' : 'labels';
  return out.toLowerCase().endsWith('.csv') ? 'csv' : 'labels';
}

function predict(modelFile: string, data: string, flags: PredictFlags): Promise<void> {
  const format = formatOf(flags);
  if (flags.top && flags.uncertain)
    throw new InputError('--top and --uncertain each choose the rows, so give only one.');
  if (flags.positive !== undefined && !flags.top) warn(['--positive has no effect without --top.']);
  if (flags.out !== undefined) checkWritable(flags.out, [modelFile, data]);
  // A progress line would break into labels that go to the same terminal.
  return alone(flags.out === undefined && process.stdout.isTTY ? null : 'Predicting', async (job) => {
    const { predictor } = (await readModelFile(modelFile)).model;
    const { classes } = predictor.encoding;
    const collected: string[] = [];
    // The user's own rows go on to a file or a program as they came.
    const isExact = format === 'rows' && !process.stdout.isTTY;
    async function write(text: string) {
      if (flags.json) collected.push(text);
      else if (!process.stdout.write(isExact ? text : printableRows(text)))
        await once(process.stdout, 'drain');
    }
    const { scores = false, probabilities, top, positive, uncertain, interval } = flags;
    const input = {
      ...{ scores, probabilities, top, positive, uncertain, interval },
      origin: originOf(data),
      options: readOptionsOf(flags),
      format,
      output: flags.out ?? write,
    };
    const { rows, shifts, warnings } = await predictRows(predictor, input, job);
    warn([...shiftWarnings(shifts), ...warnings]);
    if (!flags.json) return;
    const lines = collected.join('').split('\n').filter(Boolean);
    const records = lines.map((line) => JSON.parse(line) as PredictionRecord);
    const column = (key: keyof PredictionRecord, isAsked: unknown) =>
      isAsked ? records.map((record) => record[key]) : undefined;
    const predictions = {
      labels: column('label', !isNumeric(predictor.head)),
      values: column('label', isNumeric(predictor.head)),
      intervals: column('interval', isNumeric(predictor.head)),
      scores: column('scores', scores),
      probabilities: column('probabilities', probabilities),
      lines: column('line', top ?? uncertain),
    };
    const result = flags.out === undefined ? predictions : { out: flags.out };
    const document = { rows, target: predictor.head.target, classes, ...result, shifts };
    print(true, { ...document, warnings: warningsSoFar() }, () => []);
  });
}

export function addPredict(program: Command): void {
  const command = program
    .command('predict <model> <data>')
    .description('predict each row’s class, or its number with an interval')
    .option('--scores', 'add a score for each class, in the model’s order of classes; an SVM’s are votes')
    .option('--probabilities', 'add a probability for each class, in the same order')
    .option(
      '--top <count>',
      'list only this many rows, those likeliest to be positive or with the highest numbers, with their line numbers',
      (text) => checked(topSchema, toNumber(text)),
    )
    .option(
      '--positive <class>',
      'the class that --top ranks by (default: the model’s); for a number, highest or lowest',
    )
    .option(
      '--uncertain <count>',
      'list only this many rows, those whose labels would teach the model the most, with their line numbers',
      (text) => checked(uncertainSchema, toNumber(text)),
    )
    .option('--keep-rows', 'write CSV: the data’s own rows, with the prediction beside each')
    .option(
      '--out <file>',
      'write to this file; one that ends in .xlsx is a workbook, with the data’s own rows',
    )
    .option('--json', 'print one JSON document');
  withReading(withIntervalShare(command)).action(predict);
}

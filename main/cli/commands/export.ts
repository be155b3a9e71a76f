import { type Command, Option } from 'commander';
import type { ModelFormat } from '../../../app/models/exports/export.ts';
import { checkWritable } from '../../disk.ts';
import { fileOrigin } from '../inputs.ts';
import { withWorkbench } from '../shell.ts';
import { print, tell } from '../terminal.ts';

function exportModel(
  modelFile: string,
  flags: { format: ModelFormat; out: string; json?: boolean },
): Promise<void> {
  checkWritable(flags.out, [modelFile]);
  return withWorkbench({}, async ({ models }) => {
    const { id } = await models.open(fileOrigin(modelFile));
    const { files, notes } = await models.export(id, flags.format, flags.out);
    print(flags.json, { format: flags.format, files, notes }, () => [`Wrote ${files.join(' and ')}.`]);
    notes.forEach(tell);
  });
}

export function addExport(program: Command): void {
  program
    .command('export <model>')
    .description('write a model for another tool')
    .addOption(
      new Option('--format <format>', 'the tool’s format; onnx-columns takes a table’s own columns')
        .choices(['libsvm', 'onnx', 'onnx-columns'])
        .makeOptionMandatory(),
    )
    .requiredOption('--out <file>', 'the file to write')
    .option('--json', 'print one JSON document')
    .action(exportModel);
}

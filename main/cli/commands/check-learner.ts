import type { Command } from 'commander';
import { InputError } from '../../../app/core/errors.ts';
import { withWorkbench } from '../shell.ts';
import { print } from '../terminal.ts';

function checkPlugin(file: string, { json }: { json?: boolean }, takenFlags: string[]): Promise<void> {
  return withWorkbench({}, async ({ plugins }) => {
    await plugins.load(file, takenFlags);
    const learners = await plugins.check(file);
    const all = learners.flatMap(({ checks }) => checks);
    const failed = all.filter(({ fault }) => fault !== null).length;
    print(json, { learners, passed: all.length - failed, failed }, () =>
      learners.map(({ learner, checks }) =>
        [
          `${learner}:`,
          ...checks.map(({ name, fault }) =>
            fault === null ? `  ok    ${name}` : `  FAIL  ${name}\n        ${fault}`,
          ),
        ].join('\n'),
      ),
    );
    if (failed) throw new InputError(`${file} fails ${failed} of ${all.length} checks.`);
  });
}

export function addCheckLearner(program: Command, takenFlags: () => string[]): void {
  program
    .command('check-learner <file>')
    .description('run the conformance checks on a plug-in’s learners')
    .option('--json', 'print one JSON document')
    .action((file: string, flags: { json?: boolean }) => checkPlugin(file, flags, takenFlags()));
}

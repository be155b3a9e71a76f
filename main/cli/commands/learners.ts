import type { Command } from 'commander';
import { flagOf } from '../../../app/core/message.ts';
import { LEARNERS } from '../../../app/learners/registry.ts';
import { print, tabulate } from '../terminal.ts';

function listLearners({ json }: { json?: boolean }): void {
  const learners = LEARNERS.map(({ name, title, family, summary, citation, guarantee, parameters }) => ({
    ...{ name, title, family, summary, citation, guarantee },
    parameters: Object.entries(parameters).map(([key, { help, expects, default: fallback }]) => ({
      ...{ name: key, flag: `--${flagOf(key)}`, default: fallback, expects, help },
    })),
  }));
  print(json, { learners }, () =>
    learners.map(({ name, title, citation, summary, parameters }) => {
      const rows = parameters.map(({ flag, default: fallback, help }) => [
        '',
        flag,
        String(fallback ?? 'not set'),
        help,
      ]);
      return [`${name}: ${title} (${citation})`, `  ${summary}`, tabulate(rows)].join('\n').trimEnd();
    }),
  );
}

export function addLearners(program: Command): void {
  program
    .command('learners')
    .description('list the learners and their parameters')
    .option('--json', 'print one JSON document')
    .action(listLearners);
}

// Parses the command line, runs the command, and turns a failure into a message and an exit code.
import { Command, CommanderError } from 'commander';
import { InputError, toFailure } from '../../app/core/errors.ts';
import { SAMPLES } from '../../app/data/samples.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import { VERSION } from '../version.ts';
import { addCompare } from './commands/compare.ts';
import { addEvaluate } from './commands/evaluate.ts';
import { addExport } from './commands/export.ts';
import { addIncremental } from './commands/incremental.ts';
import { addInspect } from './commands/inspect.ts';
import { addLearners } from './commands/learners.ts';
import { addOpen } from './commands/open.ts';
import { addPredict } from './commands/predict.ts';
import { addTrain } from './commands/train.ts';
import { tell } from './terminal.ts';

const EXIT = { done: 0, other: 1, badInput: 2 };

const program = new Command('budgetron')
  .description(
    'Learn kernel classifiers from a stream under a memory budget. With no command, it opens the workbench.',
  )
  .version(VERSION)
  .enablePositionalOptions()
  .helpCommand(true)
  .exitOverride()
  .configureOutput({ outputError: (text) => tell(text.replace(/^error/, 'budgetron').trimEnd()) })
  .addHelpText(
    'afterAll',
    `\nData is a file, - for standard input, or sample:NAME[:ROWS[:SEED]] with one of\n${SAMPLES.map(({ name }) => name).join(', ')}.`,
  );
for (const add of [
  addOpen,
  addLearners,
  addInspect,
  addTrain,
  addPredict,
  addEvaluate,
  addCompare,
  addIncremental,
  addExport,
])
  add(program, LEARNERS);

program.hook('preSubcommand', (_, command) => {
  const early = program.options.find(
    (option) => program.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (early)
    throw new InputError(`${early.long} stands before "${command.name()}". A command's options go after it.`);
});

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? EXIT.done : EXIT.other),
);

try {
  const [first = '-'] = process.argv.slice(2);
  const names = program.commands.map((command) => command.name());
  if (!first.startsWith('-') && ![...names, 'help'].includes(first)) {
    throw new InputError(`There is no command called "${first}". The commands are ${names.join(', ')}.`);
  }
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode ? EXIT.badInput : EXIT.done;
  } else {
    const { message, badInput } = toFailure(error);
    tell(`budgetron: ${message}`);
    process.exitCode = badInput ? EXIT.badInput : EXIT.other;
  }
}
// An endless pipe would keep the process alive. The empty write waits for the output before it.
process.stdout.write('', () => process.exit());

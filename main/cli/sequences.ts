// The flags of data that runs in sequences, and what `train` reports of it.
import type { Command } from 'commander';
import { checked, InputError } from '../../app/core/errors.ts';
import { flagOf } from '../../app/core/message.ts';
import { findSample, SAMPLE_PREFIX } from '../../app/data/samples.ts';
import { SEQUENCE_PARAMETERS } from '../../app/learners/sequences/registry.ts';
import type { TestScore } from '../../app/models/history.ts';
import { type ComparisonConfig, sequencesSchema } from '../../app/studies/config.ts';
import { notApplicable } from '../../app/studies/sequences/settings.ts';
import type { ExperimentFlags } from './flags.ts';
import { toNumber } from './numbers.ts';
import { countAndShare } from './report-lines.ts';

export function withSequences(command: Command): Command {
  command
    .optionsGroup('With --sequence, where the learners are pa1 and perceptron, each with --budget and --eta:')
    .option('--passes <count>', 'go through the sequences this many times (default: 1)', toNumber)
    .option('--no-row-by-row', 'do not also run each learner row by row, to compare with');
  for (const [key, { help, default: usual }] of Object.entries(SEQUENCE_PARAMETERS))
    command.option(
      `--${flagOf(key)} <number>`,
      `${help[0].toLowerCase()}${help.slice(1, -1)} (default: ${usual})`,
      toNumber,
    );
  return command;
}

const sampleHasSequences = (data: string) =>
  data.startsWith(SAMPLE_PREFIX) && findSample(data.slice(SAMPLE_PREFIX.length)).sequence !== undefined;

/** The setting `sequences`, if the flags, a sample or the model that goes on say that the data has them. */
export function sequenceSettings(
  data: string,
  flags: ExperimentFlags,
  model?: { sequence?: string },
): Pick<ComparisonConfig, 'sequences'> {
  if (model ? model.sequence : flags.sequence !== undefined || sampleHasSequences(data)) {
    if (flags.log) throw notApplicable('log');
    return { sequences: checked(sequencesSchema, { passes: flags.passes, rowByRow: flags.rowByRow }) };
  }
  const stray = ['passes', ...Object.keys(SEQUENCE_PARAMETERS)].find((key) => key in flags);
  if (!stray) return {};
  throw new InputError(
    `--${flagOf(stray)} is for sequences${model ? ', and this model labels rows' : '. Name their column with --sequence'}.`,
  );
}

export const sequenceLines = ({ sequences, sequenceErrors = 0 }: Partial<TestScore>, title: string) =>
  sequences ? [[title, countAndShare(sequenceErrors, sequences)]] : [];

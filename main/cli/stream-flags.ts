import type { Command } from 'commander';
import { toNumber } from './numbers.ts';

export interface StreamFlags {
  delay?: number;
  labelShare?: number;
  testCurve?: boolean;
  log?: string;
}

export function withStream(command: Command): Command {
  return command
    .optionsGroup('The stream:')
    .option('--delay <rounds>', 'each label arrives this many examples late', toNumber)
    .option('--label-share <share>', 'the learner asks for about this share of the labels', toNumber)
    .option('--test-curve', 'also measure the test error during training')
    .option('--log <file>', 'write a CSV row for every example that is predicted and learned');
}

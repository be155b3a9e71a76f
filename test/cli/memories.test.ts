import { expect, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { fileWith } from '../support/files.ts';

const COUNTER = `
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, settings) {
      require('node:fs').writeSync(2, 'memory in thread ' + require('node:worker_threads').threadId + '\\n');
      return new Memory(...settings);
    },
  });`;

test('a tuned sweep makes one WebAssembly memory for each worker, since Electron holds only about 125', async () => {
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(fileWith('count.cjs', COUNTER))}` };
  const sweep = ['--learners', 'projectron,rbp', '--budgets', '5,10,20', '--tune', '--test-share', 0.2];
  const { status, stderr } = await cli(['compare', 'sample:rings:200', ...sweep, '--threads', 2], { env });
  const memories = stderr.match(/memory in thread \d+/g);
  expect([status, memories]).toEqual([0, [...new Set(memories)]]);
});

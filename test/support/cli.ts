import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { root } from './files.ts';

/** Starts the built command. `exited` gives its status and all that it printed. */
export function startCli(args, options = {}) {
  const child = spawn(process.execPath, [path.join(root, 'dist/main/cli.js'), ...args.map(String)], options);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {});
  return { child, output, exited: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

export function cli(args, { input, ...options } = {}) {
  const { child, exited } = startCli(args, options);
  child.stdin.end(input);
  return exited;
}

/** The JSON document of a command that must succeed. */
export async function cliJson(args, options) {
  const { status, stdout, stderr } = await cli([...args, '--json'], options);
  if (status !== 0) throw new Error(`budgetron ${args.join(' ')} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** Serves the workbench as `npm start` does without a display. */
export async function startServer(workspace, options, args = []) {
  const { child, output, exited } = startCli(
    ['--browser', '--no-open', '--workspace', workspace, ...args],
    options,
  );
  await Promise.race([once(child.stdout, 'data'), exited]);
  const url = /http:\S+/.exec(output.stdout)?.[0];
  if (!url) throw new Error(`The workbench did not start: ${output.stderr}`);
  const stop = (signal = 'SIGINT') => {
    child.kill(signal);
    return exited;
  };
  return { url, stop };
}

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { root } from './files.ts';

export const builtCli = path.join(root, 'dist/main/cli.js');

/** Starts the built command, or a packaged `script`. `exited` gives its status and all that it printed. */
export function startCli(args, { script = builtCli, ...options } = {}) {
  const child = spawn(process.execPath, [script, ...args.map(String)], options);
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

/** The arguments that a shell makes of a `budgetron` command line. */
export const argumentsOf = (command) =>
  execFileSync('sh', ['-c', command.replace('budgetron', "printf '%s\\n'")], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');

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

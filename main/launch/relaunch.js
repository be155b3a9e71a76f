import { spawn } from 'node:child_process';
import path from 'node:path';
import { fail, root } from './project.js';

/** Runs the command on another Node, and ends as it does. @param {string} node @param {string[]} args */
export function relaunch(node, args) {
  // Nothing is sent over the channel: it closes when this process dies, which tells the child to stop.
  const child = spawn(node, [path.join(root, 'main/launch/child.js'), ...args], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  let wasInterrupted = false;
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => {
      wasInterrupted = true;
      // Windows tells every process of the console itself, and `kill` would end the child before it has saved.
      if (process.platform !== 'win32') child.kill(signal);
    });
  }
  child.on('error', (error) => fail(`${node} could not be started: ${error.message}`));
  child.on('exit', (code, signal) => {
    if (!signal || wasInterrupted) process.exit(code ?? 1);
    const cause = signal === 'SIGKILL' ? ' The system does that when it runs out of memory.' : '';
    fail(`The command was killed by ${signal}.${cause}`);
  });
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DEFAULT_SETTINGS } from '../../app/studies/workspace-settings.ts';
import { startServer } from './cli.ts';
import { withTemporaryFolder } from './disk.ts';

/** The built program behind a window, with a workspace and a temporary folder of its own. */
export async function startProgram({ workspace, args = [] } = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'budgetron-test-'));
  workspace ??= path.join(folder, 'data', 'workspace.sqlite');
  const temporaryFolder = mkdtempSync(path.join(folder, 'temporary-'));
  let server;

  async function call(name, input = {}) {
    const { origin, searchParams } = new URL(server.url);
    const response = await fetch(`${origin}/api/call/${name}`, {
      method: 'POST',
      headers: { 'X-Budgetron-Token': searchParams.get('token') },
      body: JSON.stringify(input),
    });
    const outcome = await response.json();
    if (!outcome.ok) throw new Error(`${name} failed: ${outcome.failure.message}`);
    return outcome.value;
  }

  const program = {
    workspace,
    temporaryFolder,
    call,
    /** Starts the program if it is not running, and gives its address. */
    async start() {
      server ??= await startServer(workspace, { env: withTemporaryFolder(temporaryFolder) }, args);
      return server.url;
    },
    /** SIGKILL stands for a crash. */
    async stop(signal) {
      await server?.stop(signal);
      server = undefined;
    },
    /** Deletes all that is stored, and keeps the workers, which take long to start. */
    async empty() {
      await program.start();
      for (const list of ['datasets', 'experiments', 'models'])
        for (const { id } of await call(`${list}.list`)) await call(`${list}.delete`, { id });
      await call('settings.set', DEFAULT_SETTINGS);
    },
    async close() {
      await program.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await program.start();
  return program;
}

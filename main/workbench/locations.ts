import { homedir } from 'node:os';
import path from 'node:path';

export { defaultWorkerFile } from '../workers/threads.ts';

/** In the folder where the system keeps a user's application data, the same for every shell. */
export function defaultWorkspaceFile(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const folders: Partial<Record<NodeJS.Platform, string>> = {
    win32: APPDATA ?? path.join(homedir(), 'AppData', 'Roaming'),
    darwin: path.join(homedir(), 'Library', 'Application Support'),
  };
  const folder = folders[process.platform] ?? (XDG_CONFIG_HOME || path.join(homedir(), '.config'));
  return path.join(folder, 'Budgetron', 'workspace.sqlite');
}

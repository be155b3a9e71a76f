// The desktop app's life, from launch to quit.
import path from 'node:path';
import { app, type BrowserWindow, dialog, type MessageBoxOptions, shell } from 'electron';
import { defaultWorkerFile, defaultWorkspaceFile } from '../workbench/locations.ts';
import { attempt, Workbench } from '../workbench/workbench.ts';
import { Desktop } from './desktop.ts';
import { type Launch, launchSchema, readLaunch, unpacked } from './launch.ts';
import { Preferences } from './preferences.ts';
import { PAGE_URL, restrictApp, restrictSession } from './security.ts';
import { askBeforeClosing, bringForward, createWindow, describeApp, showProgress } from './window.ts';

/** Packaging leaves the workers' files outside the archive, where they load as they do under plain Node. */
const workerFile = new URL(unpacked(defaultWorkerFile().href));

async function refuseWorkspace(file: string, reason: string): Promise<void> {
  const box: MessageBoxOptions = {
    type: 'error',
    message: 'The workspace cannot be opened',
    detail: `${reason}\n\nTo start afresh, move that file elsewhere and open Budgetron again.`,
    buttons: ['Quit', 'Show the file'],
    cancelId: 0,
  };
  while ((await dialog.showMessageBox(box)).response === 1) shell.showItemInFolder(file);
  app.exit(2);
}

/** However the app is ended, runs under way save a checkpoint first. */
function saveBeforeExit(window: BrowserWindow, workbench: Workbench): void {
  const exit = () => void workbench.close().finally(() => app.exit());
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    exit();
  });
  // Windows shuts down without `will-quit`, and gives no time after `session-end`.
  window.on('query-session-end', () => void workbench.interrupt());
  window.on('session-end', exit);
  // Electron's own handlers would close the window, which waits for an answer while work is under way.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, exit);
}

/** Opens the window. Returns the handler of this launch and of later ones, or null if the workspace is refused. */
async function start(file: string): Promise<((launch: Launch) => void) | null> {
  const opened = await attempt(() => new Workbench({ file, workerFile }));
  if (!opened.ok) {
    await refuseWorkspace(file, opened.failure.message);
    return null;
  }
  const workbench = opened.value;
  restrictSession();
  describeApp();
  const preferences = new Preferences(path.join(app.getPath('userData'), 'desktop.json'));
  const window = createWindow();
  const desktop = new Desktop(window, workbench, preferences);
  showProgress(window, workbench);
  askBeforeClosing(window, workbench);
  saveBeforeExit(window, workbench);
  void window.loadURL(PAGE_URL);

  return ({ workspace, files, plugins }) => {
    if (window.isDestroyed()) return;
    bringForward(window);
    void desktop.loadPlugins(plugins);
    if (workspace === null || workspace === file) return files.forEach((own) => void desktop.open(own));
    void dialog.showMessageBox(window, {
      message: 'Budgetron is already open with another workspace',
      detail: `Quit it before you open ${workspace}.`,
    });
  };
}

const launch = readLaunch();
if (app.requestSingleInstanceLock(launch)) {
  restrictApp();
  // Electron is not ready until this module has ended, so a top-level await would hang.
  const started = app.whenReady().then(() => start(launch.workspace ?? defaultWorkspaceFile()));
  const handle = (request: Launch) => void started.then((take) => take?.(request));
  handle(launch);
  app.on('second-instance', (_event, _argv, _folder, request) => handle(launchSchema.parse(request)));
  app.on('open-file', (event, file) => {
    event.preventDefault();
    handle({ workspace: null, files: [file], plugins: [] });
  });
} else {
  app.quit();
}

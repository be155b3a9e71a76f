// Joins one window to the workbench: IPC, the menu, and files on their way in and out.
import { createReadStream } from 'node:fs';
import path from 'node:path';
import { app, type BrowserWindow, dialog, ipcMain, type OpenDialogOptions, type WebContents } from 'electron';
import type { PickedFile, WorkbenchEvent } from '../../app/contract.ts';
import { InputError } from '../../app/core/errors.ts';
import { writeAtomically } from '../disk.ts';
import { isProgress } from '../page.ts';
import { attempt, type Workbench } from '../workbench/workbench.ts';
import { CHANNELS } from './channels.ts';
import { installMenu } from './menu.ts';
import type { Preferences } from './preferences.ts';
import { askWhereToSave } from './save-dialog.ts';
import { isFromPage } from './security.ts';

const MOST_RECENT_FILES = 10;
/** IPC queues without limit, and a click would wait behind all of the queue. */
const MOST_UNHEARD_EVENTS = 16;
const PLUGIN_WARNING = 'Load a plug-in. It is a program, so load only one that you trust.';
const PLUGIN_DIALOG = {
  // macOS shows the message alone, and the other systems the title alone.
  title: PLUGIN_WARNING,
  message: PLUGIN_WARNING,
  filters: [{ name: 'JavaScript or TypeScript', extensions: ['js', 'mjs', 'cjs', 'ts', 'mts'] }],
};

export class Desktop {
  private readonly window: BrowserWindow;
  private readonly page: WebContents;
  private readonly workbench: Workbench;
  private readonly preferences: Preferences;
  /** A file that the system opens at launch must wait for the page. */
  private readonly listening = Promise.withResolvers<undefined>();
  private readonly events = { sent: 0, heard: 0 };

  constructor(window: BrowserWindow, workbench: Workbench, preferences: Preferences) {
    this.window = window;
    this.page = window.webContents;
    this.workbench = workbench;
    this.preferences = preferences;
    this.answer(CHANNELS.call, (name, input) => workbench.call(name, input));
    this.answer(CHANNELS.adoptFile, (file) => attempt(() => this.adopt(String(file))));
    this.answer(CHANNELS.saveFile, (token) =>
      attempt(() => this.save(String(token)).finally(() => workbench.files.release(String(token)))),
    );
    this.answer(CHANNELS.listen, () => {
      // What was sent during a reload is never heard.
      this.events.heard = this.events.sent;
      this.listening.resolve(undefined);
    });
    this.answer(CHANNELS.heard, (number) => void (this.events.heard = Number(number)));
    workbench.subscribe((event) => this.send(event));
    this.showRecent(preferences.values.recentFiles);
  }

  async open(file: string): Promise<void> {
    await this.listening.promise;
    const outcome = await attempt(() => this.adopt(file));
    if (outcome.ok) return this.workbench.emit({ type: 'file', file: outcome.value });
    this.showRecent(this.recentOtherThan(file));
    await this.showError(outcome.failure.message, file);
  }

  /** One after the other, so that each is checked against those before it. */
  async loadPlugins(files: string[]): Promise<void> {
    for (const file of files) {
      const { takenFlags } = await import('../cli/commands.ts');
      const outcome = await attempt(() => this.workbench.plugins.load(file, takenFlags()));
      if (!outcome.ok) await this.showError('The plug-in was not loaded', outcome.failure.message);
    }
  }

  private showError(message: string, detail: string) {
    return dialog.showMessageBox(this.window, { type: 'error', message, detail });
  }

  /** One file, or none if the user cancels. */
  private async pick(options?: OpenDialogOptions): Promise<string[]> {
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      ...options,
      defaultPath: this.preferences.values.openFolder ?? app.getPath('documents'),
      properties: ['openFile'],
    });
    return filePaths;
  }

  private send(event: WorkbenchEvent): void {
    const isBehind = this.events.sent - this.events.heard >= MOST_UNHEARD_EVENTS;
    if (this.page.isDestroyed() || (isBehind && isProgress(event))) return;
    this.page.send(CHANNELS.event, event, ++this.events.sent);
  }

  private answer(channel: string, reply: (...values: unknown[]) => unknown): void {
    ipcMain.handle(channel, (event, ...values: unknown[]) => {
      if (!isFromPage(event, this.page)) throw new Error('Budgetron answers its own page only.');
      return reply(...values);
    });
  }

  private async adopt(file: string): Promise<PickedFile> {
    if (!file) throw new InputError('That is not a file on this computer. Save it first, then open it.');
    const picked = await this.workbench.files.adopt(file);
    app.addRecentDocument(file);
    this.preferences.remember({ openFolder: path.dirname(file) });
    this.showRecent([file, ...this.recentOtherThan(file)].slice(0, MOST_RECENT_FILES));
    return picked;
  }

  private async save(token: string): Promise<string | null> {
    const source = this.workbench.files.pathOf(token);
    const folder = this.preferences.values.saveFolder ?? app.getPath('documents');
    const filePath = await askWhereToSave(this.window, path.join(folder, path.basename(source)));
    if (filePath === null) return null;
    await writeAtomically(filePath, createReadStream(source));
    this.preferences.remember({ saveFolder: path.dirname(filePath) });
    return path.basename(filePath);
  }

  private recentOtherThan(file: string): string[] {
    return this.preferences.values.recentFiles.filter((recent) => recent !== file);
  }

  private showRecent(recentFiles: string[]): void {
    this.preferences.remember({ recentFiles });
    installMenu(recentFiles, {
      send: (command) => this.workbench.emit({ type: 'menu', command }),
      pickFile: () => void this.pick().then((files) => files.forEach((file) => void this.open(file))),
      pickPlugin: () => void this.pick(PLUGIN_DIALOG).then((files) => this.loadPlugins(files)),
      openFile: (file) => void this.open(file),
      clearRecent: () => {
        app.clearRecentDocuments();
        this.showRecent([]);
      },
    });
  }
}

import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { DEFAULT_COMPARISON } from '../../app/studies/config.ts';
import { VERSION } from '../../main/version.ts';
import { fixture, scratchFile, scratchFolder } from '../support/files.ts';
import { launch, load } from './launch.ts';
import { isPrevented } from './stand-in.ts';

const openedNames = (events) => events.filter(({ type }) => type === 'file').map(({ file }) => file.name);
const dropped = (pathOnDisk) => ({ pathOnDisk });

async function startExperiment({ call }, settings = {}) {
  const { id: datasetId } = await call('datasets.addSample', { sample: 'spirals' });
  const learners = [{ name: 'perceptron', parameters: {} }];
  return call('experiments.start', { config: { ...DEFAULT_COMPARISON, datasetId, learners, ...settings } });
}

async function quit({ app, exited }) {
  app.quit();
  return exited;
}

test('the page trains through the bridge, hears of it, and saves the results', async () => {
  const desktop = await launch();
  const { bridge, call, dialog, folder } = desktop;
  const events = desktop.listen();
  const { id } = await startExperiment(desktop);
  await expect.poll(() => events.findLast(({ type }) => type === 'run')?.run.status).toBe('finished');
  const table = () => call('experiments.export', { id, format: 'table-csv' });

  dialog.showSaveDialog.mockResolvedValueOnce({ canceled: true, filePath: '' });
  expect(await bridge.saveFile(await table())).toEqual({ ok: true, value: false });
  dialog.showSaveDialog.mockResolvedValueOnce({
    canceled: false,
    filePath: path.join(folder, 'gone', 'a.csv'),
  });
  expect((await bridge.saveFile(await table())).failure.message).toMatch(/Cannot write/);
  dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: path.join(folder, 'a.csv') });
  expect(await bridge.saveFile(await table())).toEqual({ ok: true, value: true });
  expect(readFileSync(path.join(folder, 'a.csv'), 'utf8')).toMatch(/^learner,.*\nperceptron,/);
});

describe('files', () => {
  test('a dropped file can be imported, and its path stays in main', async () => {
    const { bridge, call } = await launch();
    const { value: picked } = await bridge.adoptFile(dropped(fixture('clean.csv')));
    expect(picked).toEqual({ token: expect.any(String), name: 'clean.csv', kind: 'data' });
    expect((await call('datasets.import', { file: picked.token, options: {} })).description.rows).toBe(60);
  });

  test('those that the system opens at launch wait for the page', async () => {
    const desktop = await launch({
      args: [pathToFileURL(fixture('clean.csv')).href],
      beforeReady: ({ app }) => expect(isPrevented(app, 'open-file', fixture('gaps.csv'))).toBe(true),
    });
    await desktop.call('datasets.addSample', { sample: 'spirals' });
    const events = desktop.listen();
    await expect.poll(() => openedNames(events).sort()).toEqual(['clean.csv', 'gaps.csv']);
  });

  test('the menu opens one, and offers it again after a restart until it is gone', async () => {
    const first = await launch();
    const file = scratchFile('R&D.csv');
    const label = file.replace('&', '&&');
    copyFileSync(fixture('clean.csv'), file);
    const events = first.listen();
    first.dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: [file] });
    first.menuItem('Open Data or Model…').click();
    await expect.poll(() => openedNames(events)).toEqual(['R&D.csv']);
    await quit(first);

    const second = await launch({ folder: first.folder });
    second.listen();
    second.dialog.showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] });
    second.menuItem('Open Data or Model…').click();
    expect(second.dialog.showOpenDialog.mock.lastCall[1].defaultPath).toBe(path.dirname(file));
    rmSync(file);
    second.menuItem(label).click();
    await expect.poll(() => second.dialog.showMessageBox.mock.lastCall?.[1].message).toMatch(/no such file/);
    expect(second.menuItem(label)).toBeUndefined();
  });
});

test('menu commands reach the page', async () => {
  const { listen, menuItem } = await launch();
  const events = listen();
  menuItem('New Experiment').click();
  expect(menuItem('New Experiment').accelerator).toBe('CmdOrCtrl+N');
  expect(events).toEqual([{ type: 'menu', command: 'new-experiment' }]);
});

describe('a second launch', () => {
  test('hands its files to the first and quits', async () => {
    const second = await load({ isFirst: false, args: [path.relative('.', fixture('clean.csv'))] });
    expect(await second.exited).toBe(0);
    const [request] = second.app.requestSingleInstanceLock.mock.lastCall;

    const first = await launch({ folder: second.folder });
    const events = first.listen();
    first.app.emit('second-instance', {}, [], '', request);
    await expect.poll(() => openedNames(events)).toEqual(['clean.csv']);
    expect([first.windows.length, second.windows.length]).toEqual([1, 0]);
  });

  test('with another workspace is told why it gets no window', async () => {
    const { app, dialog } = await launch();
    app.emit('second-instance', {}, [], '', { workspace: path.resolve('other.sqlite'), files: [] });
    await expect.poll(() => dialog.showMessageBox.mock.lastCall?.[1].detail).toContain('other.sqlite');
  });
});

describe('the window', () => {
  test('has Electron keep its place, and tells the About panel of the app', async () => {
    const { window, app } = await launch();
    expect(window.options).toMatchObject({ name: 'main', windowStatePersistence: true });
    expect(app.setAboutPanelOptions).toHaveBeenCalledWith(
      expect.objectContaining({ applicationName: 'Budgetron', applicationVersion: VERSION }),
    );
  });

  test('opens even if what it remembered is damaged', async () => {
    const folder = scratchFolder();
    writeFileSync(path.join(folder, 'desktop.json'), '{"recentFiles":');
    expect((await launch({ folder })).menuItem('Open Recent').enabled).toBe(false);
  });

  test.each([
    [
      'Windows shuts down',
      ({ window }) => ['query-session-end', 'session-end'].forEach((name) => window.emit(name)),
    ],
    ['it gets SIGTERM', ({ signals }) => signals.emit('SIGTERM')],
  ])('when %s, asks nothing and leaves the work to resume', async (_, end) => {
    const desktop = await launch();
    const { id } = await startExperiment(desktop, { slowMotion: true });
    end(desktop);
    expect(await desktop.exited).toBe(0);
    expect(desktop.dialog.showMessageBox).not.toHaveBeenCalled();
    const next = await launch({ folder: desktop.folder });
    expect((await next.call('experiments.get', { id })).status).toBe('interrupted');
  });

  test('shows work on the taskbar, asks before quitting, and leaves the work to resume', async () => {
    const desktop = await launch();
    const { app, dialog, window } = desktop;
    const { id } = await startExperiment(desktop, { slowMotion: true, repeats: 100 });
    await expect
      .poll(() => window.setProgressBar.mock.lastCall?.[0])
      .toSatisfy((shown) => shown > 0 && shown < 1);

    app.quit();
    await expect.poll(() => dialog.showMessageBox.mock.settledResults[0]?.type).toBe('fulfilled');
    expect(window.isDestroyed()).toBe(false);
    dialog.showMessageBox.mockResolvedValue({ response: 1 });
    expect(await quit(desktop)).toBe(0);

    const next = await launch({ folder: desktop.folder });
    expect((await next.call('experiments.get', { id })).status).toBe('interrupted');
    await expect.poll(() => next.window.setProgressBar.mock.lastCall).toEqual([-1]);
    await quit(next);
    expect(next.dialog.showMessageBox).not.toHaveBeenCalled();
  });
});

test.each([
  ['damaged', (file) => writeFileSync(file, 'not a database, but long enough to be read as one')],
  ['newer', (file) => new Sqlite(file).exec('PRAGMA user_version = 999').close()],
])('a %s workspace gets a dialog, and is left as it is', async (word, spoil) => {
  const first = await launch();
  await quit(first);
  spoil(first.workspace);
  const before = readFileSync(first.workspace);

  const { becomeReady, exited, dialog, shell, windows } = await load({ folder: first.folder });
  dialog.showMessageBox.mockResolvedValueOnce({ response: 1 });
  becomeReady();
  expect(await exited).toBe(2);
  expect(dialog.showMessageBox.mock.lastCall[0].detail).toContain(word);
  expect(shell.showItemInFolder).toHaveBeenCalledWith(first.workspace);
  expect(windows).toEqual([]);
  expect(readFileSync(first.workspace).equals(before)).toBe(true);
});

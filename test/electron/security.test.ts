import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { launch, load } from './launch.ts';
import { isPrevented } from './stand-in.ts';

const ELSEWHERE = [
  'https://example.test/',
  'file:///notes.txt',
  'budgetron://other/',
  'budgetron://app.test/',
];

test('the page is isolated and sandboxed, and gets the bridge alone', async () => {
  const { window, world } = await launch();
  expect(window.options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
  });
  expect(Object.keys(world)).toEqual(['budgetron']);
  expect(Object.keys(world.budgetron).sort()).toEqual(['adoptFile', 'call', 'saveFile', 'subscribe']);
});

test('the scheme is registered and name lookups are off before the app is ready', async () => {
  const { protocol, app } = await load();
  expect(protocol.registerSchemesAsPrivileged.mock.lastCall[0]).toEqual([
    { scheme: 'budgetron', privileges: { standard: true, secure: true } },
  ]);
  expect(app.commandLine.appendSwitch).toHaveBeenCalledWith('host-resolver-rules', 'MAP * ~NOTFOUND');
});

test('navigation, new windows, webviews and downloads are denied', async () => {
  const { window, session } = await launch();
  const { webContents } = window;
  expect(isPrevented(webContents, 'will-frame-navigate')).toBe(true);
  expect(isPrevented(webContents, 'will-attach-webview')).toBe(true);
  expect(isPrevented(session.defaultSession, 'will-download')).toBe(true);
  expect(webContents.setWindowOpenHandler.mock.lastCall[0]({})).toEqual({ action: 'deny' });
});

test('no permission is given but to copy text', async () => {
  const { defaultSession } = (await launch()).session;
  const asked = [
    'media',
    'geolocation',
    'notifications',
    'clipboard-read',
    'openExternal',
    'clipboard-sanitized-write',
  ];
  const answer = vi.fn();
  for (const permission of asked)
    defaultSession.setPermissionRequestHandler.mock.lastCall[0](null, permission, answer);
  const checks = asked.map((permission) =>
    defaultSession.setPermissionCheckHandler.mock.lastCall[0](null, permission),
  );
  expect(checks).toEqual([false, false, false, false, false, true]);
  expect(answer.mock.calls.flat()).toEqual(checks);
});

test("every request is cancelled but those for the page's own files", async () => {
  const { session, window } = await launch();
  const [filter] = session.defaultSession.webRequest.onBeforeRequest.mock.lastCall;
  const answer = vi.fn();
  for (const url of [window.url, ...ELSEWHERE]) filter({ url }, answer);
  expect(answer.mock.calls.map(([{ cancel }]) => cancel)).toEqual([false, ...ELSEWHERE.map(() => true)]);
});

test('the page is served with a strict content security policy', async () => {
  const page = await vi.importActual('../../main/page.ts');
  const folder = scratchFolder();
  writeFileSync(path.join(folder, 'index.html'), '<title>Budgetron</title>');
  vi.doMock('../../main/page.ts', () => ({
    ...page,
    readPageFile: (name) => page.readPageFile(name, folder),
  }));
  const { protocol, window } = await launch();
  const [, serve] = protocol.handle.mock.lastCall;
  const response = await serve({ url: window.url });
  expect(await response.text()).toContain('<title>Budgetron</title>');
  expect(response.headers.get('Content-Security-Policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  for (const url of [`${window.url}missing.js`, 'budgetron://other/'])
    expect((await serve({ url })).status).toBe(404);
});

test('every channel refuses any sender but the top frame of the page', async () => {
  const { handlers, window } = await launch();
  const own = { sender: window.webContents, senderFrame: { parent: null, url: window.url } };
  const strangers = [
    { ...own, sender: {} },
    { ...own, senderFrame: null },
    { ...own, senderFrame: { parent: own.senderFrame, url: window.url } },
    ...ELSEWHERE.map((url) => ({ ...own, senderFrame: { parent: null, url } })),
  ];
  expect(handlers.size).toBe(4);
  for (const handler of handlers.values()) {
    for (const event of strangers) expect(() => handler(event)).toThrow('its own page only');
  }
});

test('the page can name no path', async () => {
  const { bridge, workspace, dialog } = await launch();
  const outcomes = [
    await bridge.adoptFile(new File([], workspace)),
    await bridge.call('datasets.preview', { file: workspace, options: {} }),
    await bridge.saveFile({ token: workspace, name: 'copy' }),
  ];
  expect(outcomes).toMatchObject(Array(3).fill({ ok: false, failure: { badInput: true } }));
  expect(dialog.showSaveDialog).not.toHaveBeenCalled();
});

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

/** In order of preference. The headless shell opens a page for less work than a whole browser. */
const COMMANDS = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
];
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_APPS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

export function findChromium() {
  const { CHROMIUM, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  const windowsFolders = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].filter(Boolean);
  return [
    CHROMIUM,
    ...COMMANDS.flatMap((command) => PATH.split(path.delimiter).map((folder) => path.join(folder, command))),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...windowsFolders.flatMap((folder) => WINDOWS_APPS.map((app) => path.join(folder, app))),
    chromium.executablePath(),
  ].find((file) => file && existsSync(file));
}

/** The window tests are never skipped: without a browser, the whole run fails. */
export function ensureChromium(root) {
  if (findChromium()) return;
  console.error('Installing Chromium for the window tests…');
  const run = (command, ...args) =>
    spawnSync(command, args, {
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get', 'update', '-qq');
    run(
      'apt-get',
      'install',
      '-y',
      '-qq',
      '--no-install-recommends',
      'chromium-headless-shell',
      'fonts-dejavu-core',
    );
  }
  if (!findChromium())
    run(process.execPath, path.join(root, 'node_modules/playwright-core/cli.js'), 'install', 'chromium');
  if (!findChromium())
    throw new Error(
      'The window tests need Chromium, Chrome or Edge. Install one, or set CHROMIUM to its path.',
    );
}

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { root } from '../../main/launch/project.js';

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

function findInSystem() {
  const { CHROMIUM, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  const windowsFolders = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].filter(Boolean);
  return [
    CHROMIUM,
    ...COMMANDS.flatMap((command) => PATH.split(path.delimiter).map((folder) => path.join(folder, command))),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...windowsFolders.flatMap((folder) => WINDOWS_APPS.map((app) => path.join(folder, app))),
  ].find((file) => file && existsSync(file));
}

export async function findChromium() {
  // Imported late, since this file is loaded before the packages are installed.
  return findInSystem() ?? [(await import('playwright-core')).chromium.executablePath()].find(existsSync);
}

/** Installs Debian's package in the background, if there is no browser and this user may. */
export function installChromiumPackage() {
  if (findInSystem() || process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  console.error('Installing Chromium for the window tests…');
  const script =
    'apt-get update -qq; apt-get install -y -qq --no-install-recommends chromium-headless-shell fonts-dejavu-core';
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return once(spawn('sh', ['-c', script], { stdio: ['ignore', 'ignore', 'inherit'], env }), 'close');
}

/** The window tests are never skipped: without a browser, the whole run fails. */
export async function ensureChromium() {
  if (await findChromium()) return;
  const playwright = path.join(root, 'node_modules/playwright-core/cli.js');
  spawnSync(process.execPath, [playwright, 'install', 'chromium'], { stdio: 'inherit' });
  if (!(await findChromium()))
    throw new Error(
      'The window tests need Chromium, Chrome or Edge. Install one, or set CHROMIUM to its path.',
    );
}

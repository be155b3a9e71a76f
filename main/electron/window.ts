import path from 'node:path';
import { app, BrowserWindow, dialog, nativeTheme, screen } from 'electron';
import { RENDERER_FOLDER } from '../page.ts';
import { VERSION } from '../version.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { unpacked } from './launch.ts';
import { WEB_PREFERENCES } from './security.ts';

const FIRST_SIZE = { width: 1440, height: 900 };
const SMALLEST = { width: 1100, height: 700 };
/** The About panel reads it itself, so it cannot come from the archive. */
const ICON = unpacked(path.join(RENDERER_FOLDER, 'icon.png'));
const PROGRESS_INTERVAL_MS = 500;
const PROGRESS = { none: -1, unknown: 2 };

export function createWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  return new BrowserWindow({
    // Electron keeps the window's place, size and mode under this name, and fits them to the screens that are there.
    name: 'main',
    windowStatePersistence: true,
    width: Math.min(FIRST_SIZE.width, room.width),
    height: Math.min(FIRST_SIZE.height, room.height),
    minWidth: Math.min(SMALLEST.width, room.width),
    minHeight: Math.min(SMALLEST.height, room.height),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#121419' : '#f5f6f8',
    icon: ICON,
    webPreferences: { ...WEB_PREFERENCES, preload: path.join(import.meta.dirname, 'preload.cjs') },
  });
}

/** On Linux the panel knows nothing of the app unless it is told. */
export function describeApp(): void {
  app.setAboutPanelOptions({ applicationName: 'Budgetron', applicationVersion: VERSION, iconPath: ICON });
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}

export function showProgress(window: BrowserWindow, workbench: Workbench): void {
  const timer = setInterval(() => {
    const { busy, fraction } = workbench.activity;
    window.setProgressBar(fraction ?? (busy ? PROGRESS.unknown : PROGRESS.none));
  }, PROGRESS_INTERVAL_MS);
  window.on('closed', () => clearInterval(timer));
}

/** Quitting closes the window first, so this covers both. */
export function askBeforeClosing(window: BrowserWindow, workbench: Workbench): void {
  let isAsking = false;

  async function ask(): Promise<void> {
    isAsking = true;
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      message: 'Quit with work under way?',
      detail:
        'Experiments are saved, and can be resumed next time. An import or a prediction will have to start again.',
      buttons: ['Keep working', 'Quit'],
      defaultId: 0,
      cancelId: 0,
    });
    isAsking = false;
    if (response === 1) window.destroy();
  }

  window.on('close', (event) => {
    if (!workbench.activity.busy) return;
    event.preventDefault();
    if (!isAsking) void ask();
  });
}

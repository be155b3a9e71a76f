import path from 'node:path';
import { BrowserWindow, dialog, nativeTheme, screen } from 'electron';
import { RENDERER_FOLDER } from '../page.ts';
import type { Workbench } from '../workbench/workbench.ts';
import type { Preferences } from './preferences.ts';
import { WEB_PREFERENCES } from './security.ts';

const SMALLEST = { width: 1100, height: 700 };
const PROGRESS_INTERVAL_MS = 500;
const PROGRESS = { none: -1, unknown: 2 };

export function createWindow(preferences: Preferences): BrowserWindow {
  const { size, maximized } = preferences.values;
  // The screen may have shrunk since the last launch.
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    width: Math.min(size.width, room.width),
    height: Math.min(size.height, room.height),
    minWidth: Math.min(SMALLEST.width, room.width),
    minHeight: Math.min(SMALLEST.height, room.height),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#121419' : '#f5f6f8',
    icon: path.join(RENDERER_FOLDER, 'icon.png'),
    webPreferences: { ...WEB_PREFERENCES, preload: path.join(import.meta.dirname, 'preload.cjs') },
  });
  if (maximized) window.maximize();
  window.on('close', () => {
    const { width, height } = window.getNormalBounds();
    preferences.remember({ size: { width, height }, maximized: window.isMaximized() });
  });
  return window;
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

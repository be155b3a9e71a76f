// A stand-in for the `electron` module, which must never be imported under Node: that starts a download.
// It follows Electron's documented order of events, and proves the wiring only.
import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

/** Emits an event that a listener can prevent. True if one did. */
export function isPrevented(emitter, name, ...values) {
  const event = { preventDefault: vi.fn() };
  emitter.emit(name, event, ...values);
  return event.preventDefault.mock.calls.length > 0;
}

const spies = (...names) => Object.fromEntries(names.map((name) => [name, vi.fn()]));

export function standIn(folder, { isFirst = true } = {}) {
  const windows = [];
  const handlers = new Map();
  const ready = Promise.withResolvers();
  const exited = Promise.withResolvers();
  const world = {};

  const app = Object.assign(
    new EventEmitter(),
    spies('addRecentDocument', 'clearRecentDocuments', 'setAboutPanelOptions'),
    {
      commandLine: spies('appendSwitch'),
      requestSingleInstanceLock: vi.fn(() => isFirst),
      whenReady: () => ready.promise,
      getPath: () => folder,
      exit: (code = 0) => exited.resolve(code),
      quit() {
        const open = windows.filter((window) => !window.isDestroyed());
        if (open.length) open.forEach((window) => window.close());
        else if (!isPrevented(app, 'will-quit')) app.exit();
      },
    },
  );

  /** IPC copies what it carries, and refuses what cannot be copied. */
  const ipcRenderer = Object.assign(new EventEmitter(), {
    async invoke(channel, ...values) {
      const [{ webContents: sender, url }] = windows;
      const event = { sender, senderFrame: { parent: null, url: `${url}#/experiments` } };
      return structuredClone(await handlers.get(channel)(event, ...structuredClone(values)));
    },
  });

  class BrowserWindow extends EventEmitter {
    destroyed = false;
    focus = vi.fn();
    setProgressBar = vi.fn();
    isMinimized = () => false;
    isDestroyed = () => this.destroyed;
    loadURL = async (url) => void (this.url = url);
    webContents = Object.assign(new EventEmitter(), spies('setWindowOpenHandler'), {
      isDestroyed: this.isDestroyed,
      send: (channel, value) => {
        if (this.destroyed) throw new Error('Object has been destroyed');
        ipcRenderer.emit(channel, {}, structuredClone(value));
      },
    });

    constructor(options) {
      super();
      this.options = options;
      windows.push(this);
      app.emit('web-contents-created', {}, this.webContents);
    }

    close() {
      if (!isPrevented(this, 'close')) this.destroy();
    }

    destroy() {
      this.destroyed = true;
      this.emit('closed');
      app.emit('window-all-closed');
    }
  }

  const defaultSession = Object.assign(
    new EventEmitter(),
    spies('setPermissionCheckHandler', 'setPermissionRequestHandler', 'setSpellCheckerEnabled'),
    { webRequest: spies('onBeforeRequest') },
  );

  const electron = {
    app,
    BrowserWindow,
    ipcRenderer,
    ipcMain: { handle: (channel, handler) => handlers.set(channel, handler) },
    contextBridge: { exposeInMainWorld: (name, api) => (world[name] = api) },
    webUtils: { getPathForFile: (file) => file.pathOnDisk ?? '' },
    dialog: {
      ...spies('showOpenDialog', 'showSaveDialog'),
      showMessageBox: vi.fn(async () => ({ response: 0 })),
    },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() },
    nativeTheme: { shouldUseDarkColors: false },
    protocol: spies('registerSchemesAsPrivileged', 'handle'),
    screen: { getPrimaryDisplay: () => ({ workAreaSize: { width: 1920, height: 1080 } }) },
    session: { defaultSession },
    shell: spies('showItemInFolder'),
  };
  return { electron, windows, handlers, world, becomeReady: ready.resolve, exited: exited.promise };
}

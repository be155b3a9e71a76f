import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../../app/contract.ts';

export interface MenuActions {
  send(command: MenuCommand): void;
  pickFile(): void;
  pickPlugin(): void;
  openFile(file: string): void;
  clearRecent(): void;
}

export function installMenu(recentFiles: string[], actions: MenuActions): void {
  const isMac = process.platform === 'darwin';
  const separator: Item = { type: 'separator' };
  const command = (label: string, key: string, name: MenuCommand): Item => ({
    label,
    accelerator: `CmdOrCtrl+${key}`,
    click: () => actions.send(name),
  });
  // A single & would mark a mnemonic.
  const recent = recentFiles.map((file): Item => ({
    label: file.replaceAll('&', '&&'),
    click: () => actions.openFile(file),
  }));

  const file: Item[] = [
    command('New Experiment', 'N', 'new-experiment'),
    { label: 'Open Data or Model…', accelerator: 'CmdOrCtrl+O', click: () => actions.pickFile() },
    {
      label: 'Open Recent',
      enabled: recent.length > 0,
      submenu: [...recent, separator, { label: 'Clear the List', click: () => actions.clearRecent() }],
    },
    { label: 'Load a Plug-in…', click: () => actions.pickPlugin() },
    separator,
    command('Settings', ',', 'show-settings'),
    separator,
    isMac ? { role: 'close' } : { role: 'quit' },
  ];
  const view: Item[] = [
    command('Datasets', '1', 'show-datasets'),
    command('Experiments', '2', 'show-experiments'),
    command('Models', '3', 'show-models'),
    separator,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    separator,
    { role: 'reload' },
    { role: 'togglefullscreen' },
  ];
  const shared: Item[] = [
    { label: '&File', submenu: file },
    { role: 'editMenu' },
    { label: '&View', submenu: view },
  ];
  const template: Item[] = isMac
    ? [{ role: 'appMenu' }, ...shared, { role: 'windowMenu' }]
    : [...shared, { label: '&Help', submenu: [{ role: 'about' }] }];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

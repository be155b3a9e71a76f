// The one test that runs the real Electron. `npx install-electron` fetches the binary that it needs.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { _electron } from 'playwright-core';
import { onTestFinished, test } from 'vitest';
import { hasDisplay } from '../../main/cli/desktop.ts';
import { findElectron } from '../../main/cli/electron-binary.ts';
import { root, scratchFolder } from '../support/files.ts';
import { userOf } from '../window/user.ts';
import { importTrainExportRestart } from './tour.ts';

const { ELECTRON_OVERRIDE_DIST_PATH, REQUIRE_ELECTRON } = process.env;
const isInstalled =
  ELECTRON_OVERRIDE_DIST_PATH || existsSync(path.join(root, 'node_modules/electron/path.txt'));

test.runIf(REQUIRE_ELECTRON || (isInstalled && hasDisplay()))(
  'under Electron, the app imports, trains, exports a chart, and has it all after a restart',
  async ({ expect }) => {
    const folder = scratchFolder();
    const filePath = path.join(folder, 'saved');
    let electron;
    onTestFinished(() => electron?.close());

    async function open() {
      await electron?.close();
      electron = await _electron.launch({
        executablePath: findElectron().binary,
        args: [root, `--workspace=${path.join(folder, 'workspace.sqlite')}`, `--user-data-dir=${folder}`],
        chromiumSandbox: true,
      });
      await electron.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
        dialog.showMessageBox = async () => ({ response: 1 });
      }, filePath);
      const page = await electron.firstWindow();
      expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
      const user = userOf(page);
      user.saved = async (act) => {
        await act();
        await page.getByText(/^Saved/).waitFor();
        return { bytes: readFileSync(filePath) };
      };
      return user;
    }

    await importTrainExportRestart(await open(), open);
  },
);

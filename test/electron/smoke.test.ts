// The one test that runs the real Electron. `npx install-electron` fetches the binary that it needs.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { _electron } from 'playwright-core';
import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../app/studies/config.ts';
import { hasDisplay } from '../../main/cli/desktop.ts';
import { root, scratchFolder } from '../support/files.ts';

const pointer = path.join(root, 'node_modules/electron/path.txt');

test.skipIf(!existsSync(pointer) || !hasDisplay())(
  'under Electron, the app opens, trains and saves a report',
  async () => {
    const folder = scratchFolder();
    const electron = await _electron.launch({
      executablePath: path.join(pointer, '../dist', readFileSync(pointer, 'utf8').trim()),
      args: [root, `--workspace=${path.join(folder, 'workspace.sqlite')}`, `--user-data-dir=${folder}`],
    });
    try {
      const filePath = path.join(folder, 'report.html');
      await electron.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
        dialog.showMessageBox = async () => ({ response: 1 });
      }, filePath);
      const page = await electron.firstWindow();
      await page.getByRole('heading', { name: 'Welcome to Budgetron' }).waitFor();
      expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);

      const call = async (name, input) => {
        const outcome = await page.evaluate(
          (request) => globalThis.budgetron.call(...request),
          [name, input],
        );
        if (!outcome.ok) throw new Error(outcome.failure.message);
        return outcome.value;
      };
      const { id: datasetId } = await call('datasets.addSample', { sample: 'spirals' });
      const learners = [{ name: 'newton', parameters: {} }];
      const { id } = await call('experiments.start', { config: { ...DEFAULT_CONFIG, datasetId, learners } });
      await expect
        .poll(async () => (await call('experiments.get', { id })).status, { timeout: 60_000 })
        .toBe('finished');
      const report = await call('experiments.export', { id, format: 'report' });
      await page.evaluate((file) => globalThis.budgetron.saveFile(file), report);
      expect(readFileSync(filePath, 'utf8')).toContain('Online mistakes');
    } finally {
      await electron.close();
    }
  },
);

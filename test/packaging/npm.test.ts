import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { root, scratchFolder } from '../support/files.ts';
import { expectTraining, expectWorkbench, run } from './product.ts';

const OFFLINE = /\b(ENOTCACHED|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|ETIMEDOUT)\b/;

const npm = (args, cwd) => run('npm', args, { cwd, shell: process.platform === 'win32' });

test('the packed package, installed elsewhere, opens the workbench and trains', async ({ skip }) => {
  const folder = scratchFolder();
  const { stdout } = await npm(['pack', '--silent', '--pack-destination', folder], root);
  writeFileSync(path.join(folder, 'package.json'), '{}');
  const flags = ['--prefer-offline', '--fetch-retries=0', '--ignore-scripts', '--no-audit'];
  await npm(['install', `./${stdout.trim()}`, ...flags], folder).catch((error) => {
    skip(OFFLINE.test(error.stderr), 'the registry cannot be reached');
    throw error;
  });
  const script = path.join(folder, 'node_modules/budgetron/main/launch/budgetron.js');
  await expectTraining(script, folder);
  await expectWorkbench(script, folder);
});

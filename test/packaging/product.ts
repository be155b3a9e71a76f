// What any packaged copy of the product must be able to do, away from the checkout.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { cliJson, startServer } from '../support/cli.ts';

export const run = promisify(execFile);

/** It takes SQLite, a worker, the engine, Skia and, with the system's fonts off, the packaged font. */
export async function expectTraining(script, cwd) {
  const args = ['compare', 'sample:spirals:2000', '--learners', 'newton', '--chart', 'chart.svg'];
  const env = { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: '1' };
  const { results } = await cliJson(args, { script, cwd, env });
  // Guessing among three classes would make two mistakes in three.
  expect(results[0].mistakeRate.mean).toBeLessThan(0.5);
  expect(readFileSync(path.join(cwd, 'chart.svg'), 'utf8')).toContain('Online mistakes');
}

export async function expectWorkbench(script, cwd) {
  const { url, stop } = await startServer('workspace.sqlite', { script, cwd });
  try {
    const page = await (await fetch(url)).text();
    const code = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
    expect(await code.text()).toContain('Welcome to Budgetron');
  } finally {
    await stop();
  }
}

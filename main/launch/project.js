// These scripts run before anything is installed or built, on Node 20: plain JavaScript, with no packages.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Where Node keeps the compiled code of the build, if it may write there. */
export const compileCache = path.join(root, 'node_modules/.cache/budgetron');

/** False in an installed package, which holds the build and no source. */
export const isCheckout = existsSync(path.join(root, 'app'));

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(`budgetron: ${message}`);
  process.exit(1);
}

/**
 * Runs a set-up step, whose output must not mix with a command's.
 * @param {string} command @param {string[]} args
 */
export function succeeds(command, args) {
  const shell = process.platform === 'win32' && command === 'npm';
  return spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], shell }).status === 0;
}

/** @param {string} folder @returns {{ version?: string, bin?: Record<string, string>, dependencies?: object, devDependencies?: object }} */
export function manifestIn(folder) {
  const file = path.join(folder, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** The Node to run on: this one, or else the one that npm installed with the project. */
export function modernNode() {
  // SQLite's binding crashes below N-API 10, and the product uses what Node 24 brought.
  if (Number(process.versions.napi) >= 10 && parseInt(process.versions.node) >= 24) return process.execPath;
  try {
    const folder = path.dirname(createRequire(import.meta.url).resolve('node/package.json'));
    const binary = path.join(folder, manifestIn(folder).bin?.node ?? 'bin/node');
    if (existsSync(binary)) return binary;
  } catch {
    // The optional package is absent.
  }
  return fail(
    `Node ${process.versions.node} is too old, and npm did not install the optional package "node". Install Node 24 or later.`,
  );
}

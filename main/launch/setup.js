// Installs and builds a checkout, as far as that is needed.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fail, isCheckout, manifestIn, modernNode, root, succeeds } from './project.js';

/** @typedef {'main' | 'renderer' | 'library'} Target */

const dist = path.join(root, 'dist');
const LOCK_EXPIRY_MS = 300_000;

function install() {
  const { dependencies, devDependencies } = manifestIn(root);
  const wanted = Object.entries({ ...dependencies, ...devDependencies });
  if (
    wanted.every(([name, version]) => manifestIn(path.join(root, 'node_modules', name)).version === version)
  )
    return;
  console.error('Installing packages…');
  // A global install from a git address runs this too, and passes its own settings on.
  const flags = [
    '--include=dev',
    '--global=false',
    '--no-save',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  if (!succeeds('npm', ['install', ...flags])) fail('npm could not install the packages.');
}

/** @param {string} folder @returns {string[]} */
function describeFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return describeFiles(file);
    if (entry.name.includes('.generated.')) return [];
    const { size, mtimeMs } = statSync(file);
    return `${entry.name} ${size} ${mtimeMs}`;
  });
}

/** Changes whenever a source of the target does. @param {Target} target */
function stampOf(target) {
  const folders = ['app', target === 'library' ? 'main' : target].map((folder) => path.join(root, folder));
  return [readFileSync(path.join(root, 'package.json'), 'utf8'), ...folders.flatMap(describeFiles)].join(
    '\n',
  );
}

/** @param {Target} target */
const stampFile = (target) => path.join(dist, `.${target}.stamp`);

/** @param {Target} target */
const isStale = (target) =>
  !existsSync(stampFile(target)) || readFileSync(stampFile(target), 'utf8') !== stampOf(target);

/** Lets one of several commands that start together build, while the others wait. @param {() => void} work */
function exclusively(work) {
  const lock = path.join(dist, '.lock');
  mkdirSync(dist, { recursive: true });
  for (;;) {
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
      if (isAbandoned(lock)) rmSync(lock, { force: true });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    }
  }
  try {
    work();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    process.kill(Number(readFileSync(lock, 'utf8')) || process.pid, 0);
    return Date.now() - statSync(lock).mtimeMs > LOCK_EXPIRY_MS;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}

/** @param {Target[]} targets */
export function setUp(targets = ['main', 'renderer', 'library']) {
  if (!isCheckout || (existsSync(path.join(root, 'node_modules')) && !targets.some(isStale))) return;
  // Outside the lock, since npm ends by running this script again.
  install();
  exclusively(() => {
    const stale = targets.filter(isStale).map((target) => ({ target, stamp: stampOf(target) }));
    if (!stale.length) return;
    if (process.stderr.isTTY) console.error('Building…');
    for (const { target } of stale) rmSync(stampFile(target), { force: true });
    const build = [path.join(root, 'main/launch/build.js'), ...stale.map(({ target }) => target)];
    if (!succeeds(modernNode(), build)) fail('The build failed.');
    for (const { target, stamp } of stale) writeFileSync(stampFile(target), stamp);
  });
}

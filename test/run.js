// `npm test`: installs, builds and finds a browser as needed, then runs Vitest with any further arguments.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { compileCache, modernNode, root } from '../main/launch/project.js';
import { setUp } from '../main/launch/setup.js';
import { ensureChromium, installChromiumPackage } from './support/chromium.js';

const installing = installChromiumPackage();
setUp();
await installing;
await ensureChromium();

const vitest = path.join(root, 'node_modules/vitest/vitest.mjs');
const { status } = spawnSync(modernNode(), [vitest, 'run', ...process.argv.slice(2)], {
  cwd: root,
  stdio: 'inherit',
  // As under the launcher. The tests start hundreds of processes and threads, which all load the same code.
  env: { NODE_COMPILE_CACHE: compileCache, ...process.env },
});
process.exit(status ?? 1);

// `npm test`: installs, builds and finds a browser as needed, then runs Vitest with any further arguments.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { modernNode, root } from '../main/launch/project.js';
import { setUp } from '../main/launch/setup.js';

setUp();
const { ensureChromium } = await import('./support/chromium.js');
ensureChromium(root);

const vitest = path.join(root, 'node_modules/vitest/vitest.mjs');
const { status } = spawnSync(modernNode(), [vitest, 'run', ...process.argv.slice(2)], {
  cwd: root,
  stdio: 'inherit',
});
process.exit(status ?? 1);

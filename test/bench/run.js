// `npm run bench`: installs and builds as needed, then runs the benchmark on a Node that reads TypeScript.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { modernNode, root } from '../../main/launch/project.js';
import { setUp } from '../../main/launch/setup.js';

setUp();
const { status } = spawnSync(
  modernNode(),
  [path.join(root, 'test/bench/main.ts'), ...process.argv.slice(2)],
  { stdio: 'inherit' },
);
process.exit(status ?? 1);

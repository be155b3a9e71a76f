// Builds the named targets into dist/. All packages but the native ones are bundled.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import './build-engine.js';
import { drawIcon } from './build-icon.js';
import { compileCache, root } from './project.js';

/** @param {string} file */
const at = (file) => path.join(root, file);

/** @type {import('vite').InlineConfig} */
const shared = { configFile: false, logLevel: 'warn', publicDir: false };

/**
 * Each entry is bundled apart. Chunks that entries shared would be many and small, and slow to load.
 * @param {string} name @param {string} file @param {'es' | 'cjs'} format @returns {import('vite').InlineConfig}
 */
function forNode(name, file, format = 'es') {
  return {
    ...shared,
    root,
    ssr: { noExternal: true, external: ['better-sqlite3', '@napi-rs/canvas', 'electron'] },
    build: {
      ssr: true,
      target: 'node24',
      outDir: at('dist/main'),
      emptyOutDir: false,
      rolldownOptions: {
        input: { [name]: at(file) },
        // One flat folder, so that every chunk finds the workers and the renderer by the same relative path.
        output: {
          format,
          entryFileNames: `[name].${format === 'es' ? 'js' : 'cjs'}`,
          chunkFileNames: `${name}-[name]-[hash].js`,
        },
      },
    },
  };
}

/** @param {string} folder */
const empty = (folder) => rmSync(folder, { recursive: true, force: true });

/** Sets the exit code if it fails. */
async function writeLibraryTypes() {
  empty(at('dist/types'));
  const tsc = [at('node_modules/typescript/bin/tsc'), '-p', at('tsconfig.library.json')];
  const [status] = await once(spawn(process.execPath, tsc, { stdio: 'inherit' }), 'close');
  if (status !== 0) process.exitCode = 1;
}

const targets = process.argv.slice(2);
// On another core, while the bundles are made.
if (targets.includes('library')) void writeLibraryTypes();
if (targets.includes('main')) {
  empty(at('dist/main'));
  empty(compileCache);
  await Promise.all([
    build(forNode('cli', 'main/cli/main.ts')),
    build(forNode('worker', 'main/workers/worker.ts')),
    build(forNode('helper', 'main/workers/helper.ts')),
    build(forNode('electron', 'main/electron/main.ts')),
    // A sandboxed preload must be one CommonJS file.
    build(forNode('preload', 'main/electron/preload.ts', 'cjs')),
  ]);
}
if (targets.includes('library')) {
  const config = forNode('index', 'main/library.ts');
  empty(at('dist/library'));
  await build({ ...config, build: { ...config.build, target: 'node20', outDir: at('dist/library') } });
}
if (targets.includes('renderer')) {
  const { svelte } = await import('@sveltejs/vite-plugin-svelte');
  await build({
    ...shared,
    root: at('renderer'),
    plugins: [svelte({ configFile: false })],
    build: {
      outDir: at('dist/renderer'),
      emptyOutDir: true,
      chunkSizeWarningLimit: 2000,
      modulePreload: false,
    },
  });
  await drawIcon(at('renderer/shell/logo.svg'), at('dist/renderer/icon.png'));
}

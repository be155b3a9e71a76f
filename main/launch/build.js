// Builds the named targets into dist/. All packages but the native ones are bundled.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import './build-engine.js';
import { drawIcon } from './build-icon.js';
import { root } from './project.js';

/** @param {string} file */
const at = (file) => path.join(root, file);

/** @type {import('vite').InlineConfig} */
const shared = { configFile: false, logLevel: 'warn', publicDir: false };

/** @param {Record<string, string>} entries @param {'es' | 'cjs'} format @returns {import('vite').InlineConfig} */
function forNode(entries, format) {
  return {
    ...shared,
    root,
    define: { WORKER_FILE: JSON.stringify('./worker.js') },
    ssr: { noExternal: true, external: ['better-sqlite3', '@napi-rs/canvas', 'electron'] },
    build: {
      ssr: true,
      target: 'node24',
      outDir: at('dist/main'),
      emptyOutDir: format === 'es',
      rolldownOptions: {
        input: Object.fromEntries(
          Object.entries(entries)
            .map(([name, file]) => [name, at(file)])
            .filter(([, file]) => existsSync(file)),
        ),
        // One flat folder, so that every chunk finds the worker and the renderer by the same relative path.
        output: {
          format,
          entryFileNames: `[name].${format === 'es' ? 'js' : 'cjs'}`,
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  };
}

const targets = process.argv.slice(2);
if (targets.includes('main')) {
  await build(
    forNode(
      { cli: 'main/cli/main.ts', worker: 'main/workers/worker.ts', electron: 'main/electron/main.ts' },
      'es',
    ),
  );
  // A sandboxed preload must be one CommonJS file.
  if (existsSync(at('main/electron/preload.ts')))
    await build(forNode({ preload: 'main/electron/preload.ts' }, 'cjs'));
}
if (targets.includes('library')) {
  const config = forNode({ index: 'main/library.ts' }, 'es');
  await build({ ...config, build: { ...config.build, target: 'node20', outDir: at('dist/library') } });
  rmSync(at('dist/types'), { recursive: true, force: true });
  execFileSync(process.execPath, [at('node_modules/typescript/bin/tsc'), '-p', at('tsconfig.library.json')], {
    stdio: 'inherit',
  });
}
if (targets.includes('renderer') && existsSync(at('renderer/index.html'))) {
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

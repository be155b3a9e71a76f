// Packs the desktop app around a stand-in for Electron's binary, and runs what was packed under Node.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { extractAll, extractFile, listPackage } from '@electron/asar';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { root, scratchFolder } from '../support/files.ts';
import { expectTraining, expectWorkbench, run } from './product.ts';

/** All that electron-builder needs of the binary: the mark that it looks for, a version, and nine fuses. */
const FUSE_WIRE = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09101100011';

describe.skipIf(process.platform !== 'linux')('the dir target', () => {
  let folder, archive;

  beforeAll(async () => {
    folder = mkdtempSync(path.join(tmpdir(), 'budgetron-test-'));
    const [electron, output] = ['electron', 'release'].map((name) => path.join(folder, name));
    mkdirSync(electron);
    writeFileSync(path.join(electron, 'electron'), FUSE_WIRE);
    const settings = [`-c.electronDist=${electron}`, `-c.directories.output=${output}`];
    const builder = path.join(root, 'node_modules/electron-builder/cli.js');
    await run(process.execPath, [builder, '--linux', 'dir', ...settings], {
      cwd: root,
      env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
    });
    const unpacked = readdirSync(output).find((name) => name.endsWith('-unpacked'));
    archive = path.join(output, unpacked, 'resources/app.asar');
  });

  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('holds what Electron starts from, and neither sources nor a second Node', () => {
    const files = listPackage(archive, { isPack: false });
    const { main } = JSON.parse(extractFile(archive, 'package.json'));
    expect(files).toEqual(
      expect.arrayContaining([`/${main}`, '/dist/main/preload.cjs', '/dist/renderer/icon.png']),
    );
    expect(
      files.filter((file) => /^\/(app|main|test|node_modules\/(node|electron))\/|bin\/node$/.test(file)),
    ).toEqual([]);
  });

  test('has a binary that loads the archive alone, and is neither a Node nor a debugger', () => {
    const wire = readFileSync(path.join(archive, '../../budgetron-desktop'), 'latin1').slice(-9);
    const [runAsNode, , nodeOptions, inspect, checksArchive, onlyArchive] = [...wire].map(Number);
    expect([runAsNode, nodeOptions, inspect, checksArchive, onlyArchive]).toEqual([0, 0, 0, 1, 1]);
  });

  test('has a preload that asks for nothing that the sandbox lacks', () => {
    const preload = extractFile(archive, 'dist/main/preload.cjs').toString();
    expect(preload.match(/\brequire\(.*?\)|^import /gm)).toEqual(['require("electron")']);
  });

  test('trains from the files outside the archive alone, as its workers must', async () => {
    expect(existsSync(`${archive}.unpacked/dist/main/worker.js`)).toBe(true);
    await expectTraining(`${archive}.unpacked/dist/main/cli.js`, scratchFolder());
  });

  test('serves its page', async () => {
    const extracted = scratchFolder();
    extractAll(archive, extracted);
    await expectWorkbench(path.join(extracted, 'dist/main/cli.js'), extracted);
  });
});

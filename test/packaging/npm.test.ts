import { copyFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fixture, root, scratchFolder } from '../support/files.ts';
import { marginPerceptron } from '../support/plugins.ts';
import { expectTraining, expectWorkbench, run } from './product.ts';

const OFFLINE = /\b(ENOTCACHED|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|ETIMEDOUT)\b/;

const npm = (args, cwd) => run('npm', args, { cwd, shell: process.platform === 'win32' });

const PROGRAM = `
import { createModel, readData } from 'budgetron';

const [training, test] = await Promise.all([readData('checker.svm'), readData('checker.test.svm')]);
const model = createModel({ learner: 'perceptron', gamma: 4, classes: training.classes });
for (const { features, label } of training) model.learn(features, label);
const errors: number = [...test].filter(({ features, label }) => model.predict(features) !== label).length;
// @ts-expect-error A class's name is text.
const wrong: number = model.predict([0, 0]);
console.log(JSON.stringify({ supportSize: model.size, test: { errors } }));
`;

/** A program and a plug-in get what the command gets, and both pass the type check. */
async function expectLibrary(script, cwd) {
  const node = async (...args) => (await run(process.execPath, args, { cwd })).stdout;
  for (const name of ['checker.svm', 'checker.test.svm']) copyFileSync(fixture(name), path.join(cwd, name));
  copyFileSync(marginPerceptron, path.join(cwd, 'mine.ts'));
  writeFileSync(path.join(cwd, 'program.mts'), PROGRAM);
  const fromProgram = JSON.parse(await node('--no-addons', 'program.mts'));
  const train = [
    script,
    'train',
    'checker.svm',
    '--test',
    'checker.test.svm',
    '--order',
    'file',
    '--gamma',
    '4',
    '--json',
  ];
  for (const learner of [['perceptron'], ['margin-perceptron', '--plugin', 'mine.ts']]) {
    expect(JSON.parse(await node(...train, '--learner', ...learner))).toMatchObject(fromProgram);
  }
  const strictly = [
    '--noEmit',
    '--strict',
    '--skipDefaultLibCheck',
    '--module',
    'nodenext',
    '--target',
    'es2023',
  ];
  expect(
    await node(path.join(root, 'node_modules/typescript/bin/tsc'), ...strictly, 'program.mts', 'mine.ts'),
  ).toBe('');
}

test(
  'the packed package, installed elsewhere, opens the workbench, trains, and is a typed library',
  { timeout: 300_000 },
  async ({ skip }) => {
    const folder = scratchFolder();
    const { stdout } = await npm(['pack', '--silent', '--pack-destination', folder], root);
    writeFileSync(path.join(folder, 'package.json'), '{ "type": "commonjs" }');
    const flags = ['--prefer-offline', '--fetch-retries=0', '--ignore-scripts', '--no-audit'];
    await npm(['install', `./${stdout.trim()}`, ...flags], folder).catch((error) => {
      skip(OFFLINE.test(error.stderr), 'the registry cannot be reached');
      throw error;
    });
    const script = path.join(folder, 'node_modules/budgetron/main/launch/budgetron.js');
    await expectTraining(script, folder);
    await expectWorkbench(script, folder);
    await expectLibrary(script, folder);
  },
);

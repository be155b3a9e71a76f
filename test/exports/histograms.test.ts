// With the χ² kernel, every export refuses just the rows that Budgetron does.
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { exportModel } from '../../app/models/exports/export.ts';
import { predictorBytes } from '../../app/models/predictor-bytes.ts';
import { tableOf } from '../numbers/tables.ts';
import { scratchFolder } from '../support/files.ts';
import { cellsOf, compiledBytes, runC, writeC } from './compiled.ts';
import { allLanguages, learn, near, ourAnswers } from './languages.ts';
import { calibrated, once } from './models.ts';

env.wasm.numThreads = 1;

/** As a float or to 15 digits, it is lower still. */
const LOWEST = 0.7000000000000004;

const table = (labelOf) =>
  tableOf(40, (random, row) => ({ a: LOWEST + (row % 5), b: random.below(9) - 4, y: labelOf(row % 5) }));
const SCALED = { kernel: 'chi2', scale: 'minmax' };
const OF_TABLE = {
  // Scaling makes the lowest values 0, be they above or below 0 themselves.
  rows: [
    { a: LOWEST, b: -4 },
    { a: 0.69, b: 1 },
    { a: 2, b: -4.01 },
    { a: 3, b: 2 },
  ],
  faults: [null, 'a', 'b', null],
  textOf: (row) => Papa.unparse([row]),
};

const CASES = [
  {
    name: 'classes',
    made: once(() =>
      learn(
        table((a) => (a > 1 ? 'high' : 'low')),
        SCALED,
      ).then(calibrated),
    ),
    ...OF_TABLE,
  },
  {
    name: 'a number',
    made: once(() =>
      learn(
        table((a) => a * a),
        { ...SCALED, learner: 'krls' },
        { target: 'number' },
      ),
    ),
    ...OF_TABLE,
  },
  {
    name: 'LIBSVM data, where no vector has feature 2',
    made: once(() => {
      const lines = Array.from({ length: 30 }, (_, row) => `${row % 3} 1:${1 + (row % 3)} 3:${row}`);
      return learn(lines.join('\n'), { kernel: 'chi2', learner: 'svm' }).then(calibrated);
    }),
    rows: [
      { 1: 1, 2: 0.5, 3: 0 },
      { 1: -1e-9, 2: 0, 3: 1 },
      { 1: 1, 2: -1, 3: 1 },
    ],
    faults: [null, 'feature 1', 'feature 2'],
    textOf: (row) => ['0', ...Object.entries(row).map((entry) => entry.join(':'))].join(' '),
  },
];

const languages = allLanguages();

describe.each(CASES)('for $name', ({ made, rows, faults, textOf }) => {
  /** Our answer to each row, or else what `refusal` makes of its fault. */
  async function expected(refusal, digits = 6) {
    const answers = [];
    for (const [at, row] of rows.entries()) {
      const ours = ourAnswers(await made(), textOf(row));
      if (faults[at]) await expect(ours).rejects.toThrow(/no feature may be negative/);
      answers.push(faults[at] ? refusal(faults[at]) : near(await ours, digits)[0]);
    }
    return answers;
  }
  const gapsFor = ({ head, encoding }) =>
    Array(head.target === 'number' ? 2 : encoding.classes.length).fill(NaN);

  for (const { name, run, isThere } of languages) {
    test.skipIf(!isThere)(`${name} names the column of a negative feature`, async () => {
      const named = (fault) => expect.stringMatching(new RegExp(`^${fault}($| is negative)`, 'i'));
      expect(await run(await made(), rows)).toEqual(await expected(named));
    });
  }

  test('C gives -1 or NAN, within its bytes', async () => {
    const [model, folder] = [await made(), scratchFolder()];
    const isNumber = model.head.target === 'number';
    writeC(model, folder);
    const cells = cellsOf(
      model,
      rows.map((features) => ({ features })),
    );
    const answers = runC(folder, cells).map(([answer, ...more]) => [
      isNumber ? answer : (model.encoding.classes[answer] ?? answer),
      ...more.slice(0, -1),
    ]);
    expect(answers).toEqual(await expected(() => [isNumber ? NaN : -1, ...gapsFor(model)], 3));
    expect(compiledBytes(folder)).toBeLessThanOrEqual(predictorBytes(model));
  });

  test('ONNX gives an empty label and NaN', async () => {
    const model = await made();
    const { bytes, notes } = exportModel(model, 'onnx');
    const session = await InferenceSession.create(bytes);
    const cells = rows.map((row) => Object.values(row));
    const features = new Tensor('float64', cells.flat(), [rows.length, cells[0].length]);
    const { label, value, probabilities, interval } = await session.run({ features });
    await session.release();
    const [more, width] = [[...(interval ?? probabilities).data], gapsFor(model).length];
    const answers = [...(label ?? value).data].map((own, at) => [
      own,
      ...more.slice(at * width, (at + 1) * width),
    ]);
    expect(answers).toEqual(await expected(() => [label ? '' : NaN, ...gapsFor(model)]));
    expect(notes.at(-1)).toMatch(/is negative.*NaN/);
  });
});

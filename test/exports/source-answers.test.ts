// The JavaScript, Python and SQL exports give the answers of every kind of predictor.
import { describe, expect, test } from 'vitest';
import { Random } from '../../app/core/random.ts';
import { KERNEL_TYPES } from '../../app/engine/kernel.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import { fit } from '../../main/library.ts';
import { dataOf, stone, tableOf } from '../numbers/tables.ts';
import {
  allLanguages,
  inJavaScript,
  inSqlite,
  learn,
  near,
  ourAnswers,
  predictorOf,
  sourceOf,
} from './languages.ts';
import {
  CALIBRATION,
  DECISIONS,
  firstRows,
  fixtureText,
  once,
  parseCsv,
  shopsTable,
  TABLE,
  THRESHOLDS,
  trainOn,
} from './models.ts';

const rowsOf = ({ encoding }, text) =>
  encoding.columns.length
    ? parseCsv(text)
    : text
        .trim()
        .split('\n')
        .map((line) =>
          Object.fromEntries(
            [...line.matchAll(/ (\d+):(\S+)/g)].map(([, index, value]) => [index, Number(value)]),
          ),
        );
const lastRows = (text, count) => text.trim().split('\n').slice(-count).join('\n');

const trained = (text, how, asked = text) => once(async () => [(await trainOn(text, how)).model, asked]);
const learned = (text, how, asked = firstRows(text, 30)) => once(async () => [await learn(text, how), asked]);

const [BLOBS, CHECKER] = [fixtureText('blobs.svm', 80), fixtureText('checker.svm', 80)];
const STONES = tableOf(200, stone);
const wide = (offset) =>
  Array.from(
    { length: 60 },
    (_, row) =>
      `${row % 3} 1:${offset + (row % 3) / 2} ${2 + (row % 7)}:1 ${10 + 15 * row}:0.5 ${11 + 15 * row}:0.3`,
  ).join('\n');
const calibration = CALIBRATION;

const PREDICTORS = {
  ...Object.fromEntries([
    ...KERNEL_TYPES.flatMap((kernel) => [
      [
        `the ${kernel} kernel on a table`,
        trained(
          TABLE,
          { kernel, scale: kernel === 'chi2' ? 'minmax' : 'robust', calibration },
          firstRows(TABLE, 40),
        ),
      ],
      [
        `the ${kernel} kernel on sparse rows`,
        trained(wide(0), { kernel, calibration }, lastRows(wide(0), 34)),
      ],
    ]),
    ...DECISIONS.flatMap(({ learner, file }) => [
      [`${learner} on ${file}`, trained(fixtureText(file, 60), { learner })],
      [`${learner} on ${file}, calibrated`, trained(fixtureText(file, 60), { learner, calibration })],
    ]),
    ...THRESHOLDS.slice(1).map((decision) => [
      `the decision ${JSON.stringify(decision)}`,
      trained(CHECKER, { calibration, decision }),
    ]),
    ...['Selective', 'Mixed'].map((recipe) => [
      `a ${recipe} fit`,
      trained(TABLE, { recipe, scale: 'robust', calibration }),
    ]),
    ...[
      ['Smooth', 'two classes'],
      ['Smooth', 'three classes'],
      ['Logistic regression', 'three classes'],
    ].map(([recipe, kind]) => [
      `the linear term of ${recipe} for ${kind}`,
      trained(shopsTable(kind), { recipe, scale: 'robust', calibration }, firstRows(shopsTable(kind), 30)),
    ]),
  ]),
  'logistic regression': trained(BLOBS, { learner: 'logistic', calibration }),
  'random features': trained(BLOBS, { learner: 'fogd', calibration }, firstRows(BLOBS, 10)),
  'low precision': trained(BLOBS, { learner: 'newton', lowPrecision: true, calibration }),
  'an empty model': trained(BLOBS, { share: 0 }),
  'an empty linear model': trained(TABLE, { share: 0, kernel: 'linear' }),
  'a sparse feature far from 0': trained(wide(1.7e9), { calibration }, lastRows(wide(1.7e9), 10)),
  'a large bin of a histogram': trained(
    wide(1.7e9),
    { kernel: 'chi2', calibration },
    lastRows(wide(1.7e9), 10),
  ),
  'rows so far off that their scores are faint': trained(
    CHECKER,
    {},
    [5, 10, 15, 20, 23, 1000].flatMap((far) => [`1 1:${far} 2:0`, `1 1:0 2:${-far}`]).join('\n'),
  ),
  'a number': learned(STONES, { learner: 'krls' }),
  'a fitted number, past its training range too': once(async () => [
    await predictorOf(await fit(await dataOf(STONES), { budget: 6 })),
    'carat,cut,depth\n0.01,Fair,60\n1,Good,\n4,Ideal,70\n',
  ]),
  'a fit to a size in bytes': once(async () => [
    await predictorOf(await fit(await dataOf(TABLE), { size: 600 })),
    TABLE,
  ]),
  '200 vectors of 100 features': once(async () => {
    const random = new Random(1);
    const text = Array.from(
      { length: 210 },
      (_, row) =>
        `${row % 2} ${Array.from({ length: 100 }, (_, at) => `${at + 1}:${(random.normal() / 8).toFixed(3)}`).join(' ')}`,
    ).join('\n');
    const { model } = await trainOn(text, { learner: 'pa1', calibration, share: 1 });
    expect(model.hypothesis.vectors.length).toBeGreaterThanOrEqual(200);
    return [model, firstRows(text, 5)];
  }),
};

describe.each(allLanguages())('$name', ({ run, isThere }) => {
  const check = test.skipIf(!isThere);

  check.each(Object.keys(PREDICTORS))('answers as we do for %s', async (kind) => {
    const [model, text] = await PREDICTORS[kind]();
    expect(await run(model, rowsOf(model, text))).toEqual(near(await ourAnswers(model, text)));
  });
});

test.each(LEARNERS.flatMap(({ name, targets = ['classes'] }) => targets.map((target) => [name, target])))(
  'JavaScript and SQLite answer as %s does for %s',
  async (learner, target) => {
    const text = target === 'number' ? firstRows(STONES, 60) : firstRows(CHECKER, 60);
    const model = await learn(text, { learner }, { target });
    const asked = firstRows(text, 8);
    const ours = near(await ourAnswers(model, asked));
    for (const run of [inJavaScript, inSqlite]) expect(await run(model, rowsOf(model, asked))).toEqual(ours);
  },
);

test('hashed indices run as scripts, and are refused as SQL', async () => {
  const text = `${fixtureText('hashed-indices.svm').trim()}\n-1 7:0.5 2147483647:2`;
  const { model } = await trainOn(text, { calibration });
  expect(await inJavaScript(model, rowsOf(model, text))).toEqual(near(await ourAnswers(model, text)));
  expect(() => sourceOf(model, 'sql')).toThrow(/columns for this model/);
});

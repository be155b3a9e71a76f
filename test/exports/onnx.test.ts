import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { describe, expect, test } from 'vitest';
import { ruleOf } from '../../app/core/hypothesis.ts';
import { Random } from '../../app/core/random.ts';
import { KERNEL_TYPES } from '../../app/engine/kernel.ts';
import { exportModel } from '../../app/models/exports/export.ts';
import { tableOf } from '../numbers/tables.ts';
import { learn, near, ourAnswers, typed } from './languages.ts';
import {
  CALIBRATION,
  DECISIONS,
  fixtureText,
  parseCsv,
  rawFeatures,
  shopsTable,
  TABLE,
  THRESHOLDS,
  trainOn,
} from './models.ts';

env.wasm.numThreads = 1;

const matrix = (type, rows) => new Tensor(type, rows.flat(), [rows.length, rows[0].length]);

const entriesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) =>
      [...line.matchAll(/ (\d+):(\S+)/g)].map(([, index, value]) => [Number(index), Number(value)]),
    )
    .filter((entries) => entries.length);

function denseFeeds(text, first = 1) {
  const rows = entriesOf(text).map((entries) => new Map(entries));
  const length = Math.max(...rows.flatMap((row) => [...row.keys()])) + 1 - first;
  return {
    features: matrix(
      'float64',
      rows.map((row) => Array.from({ length }, (_, i) => row.get(first + i) ?? 0)),
    ),
  };
}

function sparseFeeds(text) {
  const rows = entriesOf(text);
  const length = 1 + Math.max(...rows.map((row) => row.length));
  const padded = (part) => rows.map((row) => Array.from({ length }, (_, i) => row[i]?.[part] ?? 0));
  return { indices: matrix('int64', padded(0)), values: matrix('float64', padded(1)) };
}

async function expectOurPredictions({ model, labels, scores, probabilities }, feeds, format = 'onnx') {
  const session = await InferenceSession.create(exportModel(model, format).bytes);
  const outputs = await session.run(feeds);
  await session.release();
  expect(outputs.label.data).toEqual(labels);
  expect([...(outputs.probabilities?.data ?? [])]).toEqual(
    probabilities.map((own) => expect.closeTo(own, 9)),
  );
  const errors = scores.map((score, i) => Math.abs(outputs.scores.data[i] - score) / (1 + Math.abs(score)));
  expect(Math.max(...errors)).toBeLessThan(1e-9);
}

describe.each([{ recipe: 'Selective' }, { recipe: 'Mixed' }, { learner: 'logistic' }])(
  'ONNX Runtime gives our labels and scores for %j',
  (how) => {
    test('on four classes', async () => {
      const text = fixtureText('blobs.svm', 100);
      await expectOurPredictions(await trainOn(text, how), denseFeeds(text));
    });

    test('on wide, sparse rows', async () => {
      const lines = Array.from(
        { length: 80 },
        (_, row) =>
          `${row % 2} ${1 + (row % 2)}:1 ${Array.from({ length: 3 }, (_, at) => `${9000 + 3 * row + at}:0.5`).join(' ')}`,
      );
      const text = lines.join('\n');
      await expectOurPredictions(await trainOn(text, how), sparseFeeds(text));
    });
  },
);

test.each(['Smooth', 'Logistic regression'])('ONNX Runtime adds the linear term of %s', async (recipe) => {
  const table = shopsTable('three classes');
  const trained = await trainOn(table, { recipe });
  expect(trained.model.hypothesis.embedding.state.linear.values.length).toBeGreaterThan(60);
  const { rows } = rawFeatures(table, exportModel(trained.model, 'onnx').featureMap, 'y');
  await expectOurPredictions(trained, { features: matrix('float64', rows) });
});

test('ONNX Runtime gives our labels and scores at low precision, for features never seen too', async () => {
  const how = { learner: 'newton', lowPrecision: true };
  const text = fixtureText('blobs.svm');
  await expectOurPredictions(await trainOn(text, how), denseFeeds(text));
  const sparse = text.replace(/\n/g, (_, at) => ` ${9000 + at}:0.123456\n`);
  await expectOurPredictions(await trainOn(sparse, how), sparseFeeds(sparse));
});

test('ONNX Runtime gives our labels and scores for histograms', async () => {
  for (const large of [1, 1e9]) {
    const data = Array.from(
      { length: 40 },
      (_, row) => `${row % 2} 1:${large + (row % 2)} ${2 + (row % 5)}:${1 + row} ${8 + row}:0.5`,
    ).join('\n');
    const trained = await trainOn(data, { kernel: 'chi2' });
    await expectOurPredictions(trained, denseFeeds(data));
    expect(() => exportModel(trained.model, 'libsvm')).toThrow(/no Exponential χ² kernel/);
  }
});

const SIGNED_KERNELS = KERNEL_TYPES.filter((type) => type !== 'chi2');

describe.each(SIGNED_KERNELS)('ONNX Runtime gives our labels and scores with the %s kernel', (kernel) => {
  test.each(DECISIONS)('for $learner on $file', async ({ decision, learner, file }) => {
    const trained = await trainOn(fixtureText(file), { learner, kernel, scale: 'standard' });
    expect(ruleOf(trained.model.hypothesis).decision).toBe(decision);
    await expectOurPredictions(trained, denseFeeds(fixtureText(file)));
  });

  test.each(['none', 'minmax', 'robust'])(
    'for hashed indices, some never seen, scaled by %s',
    async (scale) => {
      const data = `${fixtureText('hashed-indices.svm').trim()}\n-1 7:0.5 2147483647:2`;
      const trained = await trainOn(data, { kernel, scale });
      expect(exportModel(trained.model, 'onnx').bytes.length).toBeLessThan(60_000);
      await expectOurPredictions(trained, sparseFeeds(data));
    },
  );

  test.each(['auto', 'robust'])(
    'for a table scaled by %s, laid out as the feature map says',
    async (scale) => {
      const trained = await trainOn(TABLE, { kernel, scale });
      const { featureMap, notes } = exportModel(trained.model, 'onnx');
      expect(notes[0]).toMatch(/feature map/);
      await expectOurPredictions(trained, {
        features: matrix('float64', rawFeatures(TABLE, featureMap, 'kind').rows),
      });
    },
  );

  test('for an empty model', async () => {
    const data = fixtureText('blobs.svm');
    await expectOurPredictions(await trainOn(data, { kernel, share: 0 }), denseFeeds(data));
  });
});

describe('the form that takes a table’s own columns', () => {
  function columnFeeds(table, [size, colour, weight, seen]) {
    const rows = parseCsv(table).map(Object.values);
    const column = (type, read) => new Tensor(type, rows.map(read));
    return {
      [size]: column('float64', (row) => Number(row[0])),
      [colour]: column('string', (row) => row[1]),
      [weight]: column('float64', (row) => parseFloat(row[2])),
      [seen]: column('float64', (row) => Date.parse(row[3]) / 86_400_000),
    };
  }

  test.each(['auto', 'robust'])(
    'predicts as we do under %s scaling, with gaps and other spellings',
    async (scale) => {
      const table = TABLE.replace(',red,', ',RED,').replace(',grün,', ',,');
      const feeds = columnFeeds(table, ['size', 'colour', 'weight', 'seen']);
      await expectOurPredictions(
        await trainOn(table, { scale, calibration: CALIBRATION }),
        feeds,
        'onnx-columns',
      );
    },
  );

  test.each([false, true])(
    'matches categories as we do after a data frame, with exact names %s',
    async (exactNames) => {
      const table = tableOf(60, (random, row) => ({
        zip: ['02134', '10001', '00501'][row % 3],
        rooms: 1 + random.below(3),
        town: ['Malmö', 'New York'][random.below(2)],
        depth: row % 7 ? random.below(9) : -999,
        kind: 'ab'[random.below(2)],
      }));
      const types = typed({ zip: 'category', rooms: 'category' });
      const model = await learn(table, {}, { types, exactNames, missing: '-999' });
      const calibrated = { ...model, head: { ...model.head, calibration: CALIBRATION } };
      const rows = [
        ['2134', '3.0', 'Malmö ', -999],
        ['501.0', '1', 'NEW YORK', 2],
        ['02134 ', '2.0', 'new york ', 3],
      ];
      const session = await InferenceSession.create(exportModel(calibrated, 'onnx-columns').bytes);
      const names = ['zip', 'rooms', 'town', 'depth'];
      const feeds = names.map((name, at) => [
        name,
        new Tensor(
          at < 3 ? 'string' : 'float64',
          rows.map((row) => row[at]),
        ),
      ]);
      const { probabilities } = await session.run(Object.fromEntries(feeds));
      const ours = await ourAnswers(calibrated, [names, ...rows, ['10001', '1', 'Malmö', 1]].join('\n'));
      expect([...probabilities.data]).toEqual(near(ours.slice(0, 3), 9).flatMap((answer) => answer.slice(1)));
    },
  );

  test('takes columns that are named like its other tensors', async () => {
    const table = TABLE.replace('size,colour,weight,seen', 'scores,constant_0,scores_,größe');
    const trained = await trainOn(table);
    expect(exportModel(trained.model, 'onnx-columns').notes[0]).toMatch(
      /"größe" as days.*input is "scores__"/,
    );
    await expectOurPredictions(
      trained,
      columnFeeds(table, ['scores__', 'constant_0', 'scores_', 'größe']),
      'onnx-columns',
    );
  });

  test('is refused for LIBSVM data', async () => {
    const { model } = await trainOn(fixtureText('blobs.svm'));
    expect(() => exportModel(model, 'onnx-columns')).toThrow(/no named columns/);
  });
});

describe('random features', () => {
  test.each(['gaussian', 'laplacian'])('give our labels and scores for the %s kernel', async (kernel) => {
    const data = fixtureText('blobs.svm');
    await expectOurPredictions(await trainOn(data, { learner: 'fogd', kernel }), denseFeeds(data));
  });

  test('are refused where a format cannot hold them', async () => {
    const { model } = await trainOn(fixtureText('hashed-indices.svm'), { learner: 'fogd' });
    expect(() => exportModel(model, 'onnx')).toThrow(/frequencies of every feature/);
    expect(() => exportModel(model, 'libsvm')).toThrow(/only stored vectors/);
  });
});

test.each(['bsgd', 'lasvm'])('ONNX Runtime gives the labels and scores of %s', async (learner) => {
  const data = fixtureText('blobs.svm');
  await expectOurPredictions(await trainOn(data, { learner }), denseFeeds(data));
});

describe('a calibrated model keeps', () => {
  test.each(DECISIONS)('its probabilities, for $learner on $file', async ({ learner, file }) => {
    const trained = await trainOn(fixtureText(file), { learner, calibration: CALIBRATION });
    await expectOurPredictions(trained, denseFeeds(fixtureText(file)));
  });

  test.each(THRESHOLDS)('its decision %j', async (decision) => {
    const data = fixtureText('checker.svm');
    await expectOurPredictions(await trainOn(data, { calibration: CALIBRATION, decision }), denseFeeds(data));
  });
});

test('the optimiser rounds no factor of a polynomial kernel, or of a single feature', async () => {
  const data = fixtureText('checker.svm').replace(/ 2:\S+/g, '');
  const trained = await trainOn(data, { kernel: 'polynomial', gamma: 1 / 3, scale: 'standard' });
  await expectOurPredictions(trained, denseFeeds(data));
});

test('a feature near 1.7e9 keeps its digits', async () => {
  const data = fixtureText('checker.svm').replace(/ 1:(\S+)/g, (_, value) => ` 1:${1.7e9 + Number(value)}`);
  await expectOurPredictions(await trainOn(data), denseFeeds(data));
});

test('data that counts from 0 starts at column 0', async () => {
  const data = fixtureText('index-zero-unsorted.svm');
  await expectOurPredictions(await trainOn(data), denseFeeds(data, 0));
});

test('many wide vectors take room for their entries alone', async () => {
  const random = new Random(1, 0);
  const row = (_, i) => {
    const rare = Array.from({ length: 40 }, () => 10 + random.below(2 ** 31 - 10)).sort((a, b) => a - b);
    return `${i % 2} ${1 + (i % 2)}:0.1 ${rare.map((index) => `${index}:0.2`).join(' ')}`;
  };
  const data = Array.from({ length: 440 }, row).join('\n');
  const trained = await trainOn(data, { share: 0.9 });
  const entries = trained.model.hypothesis.vectors.flatMap(({ indices }) => [...indices]).length;
  expect(exportModel(trained.model, 'onnx').bytes.length).toBeLessThan(50 * entries);
  await expectOurPredictions(trained, sparseFeeds(data));
});

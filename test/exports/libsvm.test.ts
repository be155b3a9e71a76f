import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../app/core/errors.ts';
import { ruleOf } from '../../app/core/hypothesis.ts';
import { exportModel } from '../../app/models/exports/export.ts';
import { scratchFolder } from '../support/files.ts';
import {
  CALIBRATION,
  DECISIONS,
  fixtureText,
  parseCsv,
  rawFeatures,
  TABLE,
  THRESHOLDS,
  trainOn,
} from './models.ts';

const hasLibsvm = !spawnSync('svm-predict').error;

function svmPredict(bytes, data, ...flags) {
  const folder = scratchFolder();
  const files = ['data', 'model', 'labels'].map((name) => path.join(folder, name));
  writeFileSync(files[0], `${data.trim()}\n`);
  writeFileSync(files[1], bytes);
  execFileSync('svm-predict', ['-q', ...flags, ...files]);
  return readFileSync(files[2], 'utf8').trim().split('\n');
}

/** Under a header, each line has the label and then the classes in reverse. */
const svmProbabilities = (bytes, data) =>
  svmPredict(bytes, data, '-b', '1')
    .slice(1)
    .flatMap((line) => line.split(' ').slice(1).reverse().map(Number));

describe.skipIf(!hasLibsvm)('svm-predict gives our labels', () => {
  describe.each(['gaussian', 'polynomial', 'linear'])('with the %s kernel', (kernel) => {
    test.each(DECISIONS)('for $learner on $file', async ({ decision, learner, file }) => {
      const { model, labels } = await trainOn(fixtureText(file), { learner, kernel });
      const { bytes, featureMap } = exportModel(model, 'libsvm');
      expect(ruleOf(model.hypothesis).decision).toBe(decision);
      expect(featureMap).toBeUndefined();
      expect(svmPredict(bytes, fixtureText(file))).toEqual(labels);
    });
  });

  test('and probabilities at low precision, for rows that are rounded as the note says', async () => {
    const data = fixtureText('checker.svm');
    const how = {
      learner: 'projectron++',
      lowPrecision: true,
      calibration: CALIBRATION,
      decision: THRESHOLDS[0],
    };
    const { model, probabilities } = await trainOn(data, how);
    const { bytes, notes } = exportModel(model, 'libsvm');
    const step = Number(/nearest multiple of ([^,]+),/.exec(notes.join())[1]);
    const rounded = data.replace(/(?<=:)\S+/g, (value) => Math.round(value / step) * step);
    const given = svmProbabilities(bytes, rounded);
    expect(given).toEqual(probabilities.map((own) => expect.closeTo(own, 5)));
  });

  describe.each(['pa1', 'svm'])('and probabilities, for a calibrated %s', (learner) => {
    test.each(THRESHOLDS)('that decides by %j', async (decision) => {
      const data = fixtureText('checker.svm');
      const { model, labels, probabilities } = await trainOn(data, {
        learner,
        calibration: CALIBRATION,
        decision,
      });
      const { bytes } = exportModel(model, 'libsvm');
      expect(svmPredict(bytes, data)).toEqual(labels);
      const given = svmProbabilities(bytes, data);
      expect(given).toEqual(probabilities.map((own) => expect.closeTo(own, 5)));
    });
  });

  test.each([{ recipe: 'Selective' }, { learner: 'logistic' }])(
    'for %j on features that are 0 or 1',
    async (how) => {
      const data = Array.from({ length: 256 }, (_, row) => {
        const bits = [1, 2, 3, 4, 5, 6].filter((bit) => ((row * 37) >> bit) & 1);
        const label = bits.filter((bit) => bit < 3).length;
        return [label, ...bits.map((bit) => `${bit}:1`)].join(' ');
      }).join('\n');
      const { model, labels } = await trainOn(data, how);
      expect(svmPredict(exportModel(model, 'libsvm').bytes, data)).toEqual(labels);
    },
  );

  test('with hashed indices', async () => {
    const data = fixtureText('hashed-indices.svm');
    const { model, labels } = await trainOn(data);
    expect(svmPredict(exportModel(model, 'libsvm').bytes, data)).toEqual(labels);
  });

  test.each(['checker.svm', 'blobs.svm'])(
    'where every score ties, as in an empty model of %s',
    async (file) => {
      const { model, labels } = await trainOn(fixtureText(file), { share: 0 });
      expect(svmPredict(exportModel(model, 'libsvm').bytes, fixtureText(file))).toEqual(labels);
    },
  );

  test.each(['standard', 'robust'])(
    'for a table under %s scaling, prepared from the feature map alone',
    async (scale) => {
      const { model, labels } = await trainOn(TABLE, { scale });
      const { bytes, featureMap, notes } = exportModel(model, 'libsvm');
      const { features, rows } = rawFeatures(TABLE, featureMap, 'kind');
      const cell = (value, feature) => `${feature.index}:${prepared(value, feature)}`;
      const data = rows
        .map((row) => `0 ${row.map((value, i) => cell(value, features[i])).join(' ')}`)
        .join('\n');
      const classes = parseCsv(featureMap).filter(({ kind }) => kind === 'class');
      expect(
        svmPredict(bytes, data).map((label) => classes.find(({ index }) => index === label).name),
      ).toEqual(labels);
      expect(notes.join(' ')).toMatch(/cannot carry the encoding.*gives the class of each/);
    },
  );
});

test('an SVM takes one line for each support vector', async () => {
  const { model } = await trainOn(fixtureText('blobs.svm'), { learner: 'svm' });
  const { bytes, notes } = exportModel(model, 'libsvm');
  expect(new TextDecoder().decode(bytes)).toContain(`total_sv ${model.hypothesis.vectors.length}\n`);
  expect(notes).toEqual([]);
});

test('probabilities for more than two classes are said to be left out', async () => {
  const { model } = await trainOn(fixtureText('blobs.svm'), { calibration: CALIBRATION });
  expect(exportModel(model, 'libsvm').notes.join()).toMatch(/cannot give this model’s probabilities/);
});

test('scaled LIBSVM data gets a feature map', async () => {
  const { model } = await trainOn(fixtureText('checker.svm'), { scale: 'standard' });
  const features = parseCsv(exportModel(model, 'libsvm').featureMap).filter(({ kind }) => kind === 'feature');
  expect(features.map(({ factor }) => Number(factor))).toEqual(model.encoding.scaling.factors);
});

test('a kernel that LIBSVM lacks is refused, with a way out', async () => {
  const { model } = await trainOn(fixtureText('checker.svm'), { kernel: 'laplacian' });
  expect(() => exportModel(model, 'libsvm')).toThrow(InputError);
  expect(() => exportModel(model, 'libsvm')).toThrow(/no Laplacian kernel.*ONNX/);
});

/** A feature by the recipe in the export's notes. */
function prepared(value, { offset, factor, fill, aspect, curve }) {
  if (aspect === 'missing' || (aspect && Number.isNaN(value)))
    return Number(aspect === 'missing' && Number.isNaN(value));
  if (aspect?.includes('sine')) {
    const angle = (2 * Math.PI * value) / (aspect.endsWith('year') ? 365.2425 : 1);
    return aspect.startsWith('sine') ? Math.sin(angle) : Math.cos(angle);
  }
  if (aspect) return Number(new Date(value * 86_400_000).toUTCString().startsWith(aspect.slice(0, 3)));
  let x = Number.isNaN(value) ? Number(fill) : value;
  if (curve) {
    const points = curve
      .slice(1, -1)
      .split(') (')
      .map((point) => point.split(' ').map(Number));
    const next = points.findIndex(([own]) => own > x);
    const [[x0, y0], [x1, y1]] = [points[next - 1], points[next]];
    x = y0 + ((x - x0) * (y1 - y0)) / (x1 - x0);
  }
  return (x - offset) * factor;
}

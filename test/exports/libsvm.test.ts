import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../app/core/errors.ts';
import { exportModel } from '../../app/models/exports/export.ts';
import { ruleOf } from '../../app/core/hypothesis.ts';
import { scratchFolder } from '../support/files.ts';
import { DECISIONS, fixtureText, parseCsv, rawFeatures, TABLE, trainOn } from './models.ts';

const hasLibsvm = !spawnSync('svm-predict').error;

function svmPredict(bytes, data) {
  const folder = scratchFolder();
  const files = ['data', 'model', 'labels'].map((name) => path.join(folder, name));
  writeFileSync(files[0], `${data.trim()}\n`);
  writeFileSync(files[1], bytes);
  execFileSync('svm-predict', ['-q', ...files]);
  return readFileSync(files[2], 'utf8').trim().split('\n');
}

describe.skipIf(!hasLibsvm)('svm-predict gives our labels', () => {
  describe.each(['gaussian', 'polynomial', 'linear'])('with the %s kernel', (kernel) => {
    test.each(DECISIONS)('for $learner on $file', async ({ decision, learner, file }) => {
      const { model, labels } = await trainOn(fixtureText(file), { learner, kernel });
      const { bytes, featureMap } = exportModel(model, 'libsvm');
      expect(ruleOf(model.hypothesis).decision).toBe(decision);
      expect(featureMap).toBeNull();
      expect(svmPredict(bytes, fixtureText(file))).toEqual(labels);
    });
  });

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

  test('for a table that is prepared from the feature map alone', async () => {
    const { model, labels } = await trainOn(TABLE);
    const { bytes, featureMap, notes } = exportModel(model, 'libsvm');
    const { features, rows } = rawFeatures(TABLE, featureMap, 'kind');
    const cell = (value, { index, offset, factor, fill }) =>
      `${index}:${((Number.isNaN(value) ? fill : value) - offset) * factor}`;
    const data = rows
      .map((row) => `0 ${row.map((value, i) => cell(value, features[i])).join(' ')}`)
      .join('\n');
    const classes = parseCsv(featureMap).filter(({ kind }) => kind === 'class');
    expect(svmPredict(bytes, data).map((label) => classes.find(({ index }) => index === label).name)).toEqual(
      labels,
    );
    expect(notes.join(' ')).toMatch(/cannot carry the encoding.*gives the class of each/);
  });
});

test('an SVM takes one line for each support vector', async () => {
  const { model } = await trainOn(fixtureText('blobs.svm'), { learner: 'svm' });
  const { bytes, notes } = exportModel(model, 'libsvm');
  expect(new TextDecoder().decode(bytes)).toContain(`total_sv ${model.hypothesis.vectors.length}\n`);
  expect(notes).toEqual([]);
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

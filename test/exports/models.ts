// Models trained on files through the product's own reader and encoding.
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { detach } from '../../app/core/example.ts';
import { Random } from '../../app/core/random.ts';
import { finishSteps } from '../../app/core/steps.ts';
import { Encoder, fitEncoding } from '../../app/data/encoding.ts';
import { openData } from '../../app/data/read.ts';
import { PLAIN_HEAD } from '../../app/models/head.ts';
import { LoadedPredictor } from '../../app/models/predictor.ts';
import { candidateCalled } from '../../app/studies/fit/rivals.ts';
import { feed, kernelOf, newTrainer } from '../support/examples.ts';
import { fixture } from '../support/files.ts';
import { SHOP_LABELS, shops } from '../support/tables.ts';

export const firstRows = (text, count) => text.split('\n').slice(0, count).join('\n');

export const fixtureText = (name, lines = 300) => firstRows(readFileSync(fixture(name), 'utf8'), lines);

/** Made once, for all the tests that ask. */
export function once(make) {
  let made;
  return () => (made ??= make());
}

export const parseCsv = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

/** It learns the first half of the rows, so that the second half holds features that it has never stored. */
export async function trainOn(
  text,
  {
    learner = 'pa1',
    recipe = null,
    kernel = 'gaussian',
    gamma = null,
    lowPrecision = false,
    scale = 'auto',
    share = 0.5,
    calibration = null,
    decision = null,
  } = {},
) {
  const reading = await openData({ name: 'data', bytes: new Blob([text]).stream() }, {});
  const chunks = await Array.fromAsync(reading.chunks);
  const encoding = fitEncoding(reading.describe(), chunks, scale);
  const encoder = new Encoder(encoding, reading.describe());
  const examples = chunks.flatMap((chunk) =>
    Array.from(chunk.labels, (label, row) => ({
      ...detach(encoder.encode(chunk, row)),
      label: encoder.classOf(label),
    })),
  );
  const own = kernelOf(kernel, { ...(gamma && { gamma }), ...(lowPrecision && { lowPrecision }) });
  const trainer = newTrainer(learner, { kernel: own, classes: encoding.classes });
  const sample = examples.slice(0, share * examples.length);
  const set = { sample, rows: sample.length, classes: encoding.classes.length };
  const hypothesis = recipe
    ? finishSteps(
        candidateCalled(recipe).train(set, { budget: 8, seed: 1, encoding, head: PLAIN_HEAD }, 'final'),
      ).predictor.hypothesis
    : feed(trainer, sample).hypothesis();
  return withPredictions(
    { kernel: own, encoding, hypothesis, head: { target: 'classes', calibration, decision } },
    examples,
  );
}

function withPredictions(model, examples) {
  const predicted = new LoadedPredictor(model).predict(examples);
  return {
    model,
    examples,
    labels: predicted.map(({ label }) => model.encoding.classes[label]),
    scores: predicted.flatMap(({ scores }) => [...scores]),
    probabilities: predicted.flatMap(({ probabilities = [] }) => [...probabilities]),
  };
}

/** A learner and a file for each way of deciding. */
export const DECISIONS = [
  { decision: 'sign', learner: 'pa1', file: 'checker.svm' },
  { decision: 'top', learner: 'pa1', file: 'blobs.svm' },
  { decision: 'top', learner: 'newton', file: 'blobs.svm' },
  { decision: 'vote', learner: 'svm', file: 'checker.svm' },
  { decision: 'vote', learner: 'svm', file: 'blobs.svm' },
];

export const CALIBRATION = { slope: 1.3, bias: -0.4 };
export const calibrated = (model) => ({ ...model, head: { ...model.head, calibration: CALIBRATION } });
export const THRESHOLDS = [
  { positive: 1, missCost: null, threshold: null },
  { positive: 1, missCost: 4, threshold: null },
  { positive: 0, missCost: null, threshold: 0.8 },
];

/** The rows of a table that have a label, as a user of the feature map would lay them out, before scaling. */
export function rawFeatures(table, featureMap, label) {
  const features = parseCsv(featureMap).filter(({ kind }) => kind === 'feature');
  const numberOf = (cell) => (cell.endsWith('Z') ? Date.parse(cell) / 86_400_000 : parseFloat(cell));
  const valueOf = (cell, category) => (category ? Number(cell === category) : numberOf(cell));
  const rows = parseCsv(table)
    .filter((row) => row[label])
    .map((row) => features.map(({ column, category }) => valueOf(row[column], category)));
  return { features, rows };
}

/** A fit gives its shops a linear term. */
export const shopsTable = (kind) =>
  Papa.unparse(shops(new Random(1), SHOP_LABELS[kind], { length: 400 }), { newline: '\n' });

export const TABLE = [
  'size,colour,weight,seen,kind',
  ...Array.from({ length: 120 }, (_, i) => {
    const [size, colour] = [(i * 37) % 101, ['red', 'deep blue', 'grün'][i % 3]];
    const kind = size > 60 ? 'large one' : colour === 'red' ? 'red one' : 'other';
    const weight = i === 7 ? 999_999 : 1000 + 7.5 * ((i * 13) % 47);
    const seen = new Date(Date.UTC(1969, 10, 3 * i, 5 * i)).toISOString();
    return [size + 0.5, colour, i % 11 ? weight : '', i % 13 ? seen : '', kind].join(',');
  }),
].join('\n');

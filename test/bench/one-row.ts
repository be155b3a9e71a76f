// Predicting one row at a time: a fitted model through the library, against boosted trees in Python.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fit, readData } from '../../dist/library/index.js';
import { available, dataFile, inTurn, percent, scratch, table, timed, times } from './measure.ts';

const PYTHON = process.env.PYTHON ?? 'python3';
const TABLES = ['churn', 'adult', 'pendigits'];
/** Each contender warms up for this long, and is then timed for as long again. */
const SECONDS = 0.5;

/** Each makes `predict`, with the package's default settings. LightGBM's Booster skips its wrapper's checks. */
const PEERS = {
  lightgbm: `
from lightgbm import LGBMClassifier
model = LGBMClassifier(n_jobs=1, verbose=-1).fit(X, y, categorical_feature=categories)
predict = model.booster_.predict`,
  sklearn: `
from sklearn.ensemble import HistGradientBoostingClassifier
model = HistGradientBoostingClassifier(categorical_features=categories or None, random_state=1).fit(X, y)
predict = model.predict_proba`,
};

const script = (peer) => `
import itertools, json, sys, time, numpy as np
categories, (X, y), (T, labels) = json.load(open(sys.argv[1]))
X, T = np.array(X, float), np.array(T, float)
${PEERS[peer]}
rows = itertools.cycle([T[i:i + 1] for i in range(len(T))])
for _ in range(2):
    start, calls = time.perf_counter(), 0
    while time.perf_counter() - start < ${SECONDS}:
        for row in itertools.islice(rows, 100): predict(row)
        calls += 100
    each = (time.perf_counter() - start) / calls
print(json.dumps({'each': each, 'error': np.mean(model.predict(T) != labels)}))`;

/** The peers get rows that are ready: numbers, with a code for each category. */
function writeForPeers(training, test, names) {
  const columns = names.map((name) => training.description.columns.find((column) => column.name === name));
  const numbersOf = ({ features }) =>
    columns.map(({ name, categories }) => {
      const code = categories?.indexOf(features[name]);
      return code < 0 ? null : (code ?? features[name]);
    });
  const sets = [training, test].map((data) => [
    Array.from(data, numbersOf),
    Array.from(data, ({ label }) => label),
  ]);
  const categories = columns.flatMap(({ categories }, at) => (categories ? [at] : []));
  writeFileSync(scratch('rows.json'), JSON.stringify([categories, ...sets]));
}

async function theirs(peer) {
  const env = { ...process.env, OMP_NUM_THREADS: '1' };
  return JSON.parse((await timed(PYTHON, ['-c', script(peer), scratch('rows.json')], { env })).text);
}

function secondsEach(predict, rows) {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < 1000 * SECONDS; calls += rows.length)
    for (const row of rows) predict(row);
  return (performance.now() - start) / 1000 / calls;
}

function ours(predict, rows) {
  secondsEach(predict, rows);
  return { each: secondsEach(predict, rows) };
}

const microseconds = (result) => (result ? `${Number((1e6 * result.each).toPrecision(3))} µs` : '–');

export async function oneRow() {
  const peers = Object.keys(PEERS).map((peer) => {
    const isThere = spawnSync(PYTHON, ['-c', `import ${peer}`]).status === 0;
    return available(isThere, `${peer} is not installed for ${PYTHON} (the variable PYTHON)`) && peer;
  });
  const row = table(
    ...['Table', 'predict', 'probabilities', 'Test error'],
    ...['LightGBM', 'scikit-learn'].flatMap((peer) => [peer, 'Ratio to probabilities', 'Test error']),
  );
  for (const name of TABLES) {
    const [trainingFile, testFile] = ['', '.test'].map((part) => dataFile(`../tables/${name}${part}.csv.gz`));
    if (!trainingFile || !testFile) continue;
    const training = await readData(trainingFile);
    const test = await readData(testFile, { like: training });
    const model = await fit(training);
    const rows = Array.from(test, ({ features }) => features);
    writeForPeers(training, test, model.columns);
    const [label, probabilities, ...others] = await inTurn([
      () => ours((features) => model.predict(features), rows),
      () => ours((features) => model.probabilities(features), rows),
      ...peers.map((peer) => peer && (() => theirs(peer))),
    ]);
    row(
      ...[
        name,
        microseconds(label),
        microseconds(probabilities),
        percent(model.evaluate(test).metrics.error),
      ],
      ...others.flatMap((peer) => [
        microseconds(peer),
        times(peer?.each / probabilities.each),
        percent(peer?.error),
      ]),
    );
  }
}

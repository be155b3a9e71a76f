// Runs an export in its own language. Each row gives its answer as a flat list, or the name of a column that was refused.
import { execFileSync, spawnSync } from 'node:child_process';
import Database from 'better-sqlite3';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect } from 'vitest';
import { Encoder, trainingColumnsOf } from '../../app/data/encoding.ts';
import { openData } from '../../app/data/read.ts';
import { exportModel } from '../../app/models/exports/export.ts';
import { decodeModel } from '../../app/models/model-file.ts';
import { LoadedPredictor } from '../../app/models/predictor.ts';
import { createModel, readData } from '../../main/library.ts';
import { fileWith } from '../support/files.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';

export const hasPython = !spawnSync('python3', ['-V']).error;
export const sourceOf = (model, format) => new TextDecoder().decode(exportModel(model, format).bytes);

export const predictorOf = async (model) => (await decodeModel(await model.toBytes(), 'model')).predictor;

export const typed = (types) => Object.entries(types).map(([column, type]) => ({ column, type }));

export async function learn(text, options = {}, reading = {}) {
  const data = await readData(fileWith('data', text), reading);
  const model = createModel({ data, ...options });
  model.train(data);
  return predictorOf(model);
}

/** What `predict` makes of the file. */
export async function ourAnswers(model, text) {
  const { encoding } = model;
  const source = { name: 'data', bytes: new Blob([text]).stream() };
  const reading = await openData(source, {}, { labels: 'optional', like: trainingColumnsOf(encoding) });
  const chunks = await Array.fromAsync(reading.chunks);
  const encoder = new Encoder(encoding, reading.describe());
  const loaded = new LoadedPredictor(model);
  return chunks.flatMap((chunk) =>
    Array.from(chunk.labels, (_, row) => {
      const { label, interval, probabilities = [] } = loaded.predict([encoder.encode(chunk, row)])[0];
      return interval ? [label, ...interval] : [encoding.classes[label], ...probabilities];
    }),
  );
}

export const near = (answers, digits = 6) =>
  answers.map((answer) =>
    Array.isArray(answer)
      ? answer.map((own) => (typeof own === 'number' ? expect.closeTo(own, digits) : own))
      : answer,
  );

function flat({ encoding }, { label, probabilities, value, interval, error }) {
  if (error)
    return (
      encoding.columns.find(({ name }) =>
        [`"${name}"`, `'${name}'`].some((own) => error.startsWith(`Column ${own}`)),
      )?.name ?? error
    );
  return interval
    ? [value, ...interval]
    : [label, ...(probabilities ? encoding.classes.map((name) => probabilities[name]) : [])];
}

export async function inJavaScript(model, rows) {
  const { predict } = await import(`data:text/javascript,${encodeURIComponent(sourceOf(model, 'js'))}`);
  return rows.map((row) => {
    try {
      return flat(model, predict(row));
    } catch (error) {
      return flat(model, { error: error.message });
    }
  });
}

const DRIVER = `
import datetime, json, math, runpy, sys
predict = runpy.run_path(sys.argv[1])["predict"]
def answer(row):
    try:
        return predict(row)
    except ValueError as error:
        return {"error": str(error)}
print(json.dumps([answer(row) for row in eval(sys.stdin.read(), {"null": None, "true": True, "false": False, **globals()})]))`;

/** The rows may be Python source. */
export function inPython(model, rows) {
  const input = typeof rows === 'string' ? rows : JSON.stringify(rows);
  const file = fileWith('model.py', sourceOf(model, 'python'));
  const output = execFileSync('python3', ['-I', '-S', '-X', 'utf8', '-W', 'error', '-c', DRIVER, file], {
    input,
    encoding: 'utf8',
  });
  return JSON.parse(output).map((answer) => flat(model, answer));
}

/** A column is of the type that its cells have. Features that go by number are columns too. */
function tableOf({ encoding }, rows) {
  const first = encoding.usesIndexZero ? 0 : 1;
  const named = encoding.columns.length
    ? rows
    : rows.map((row) =>
        Object.fromEntries(
          Array.from({ length: encoding.features + 1 - first }, (_, at) => [
            `feature ${first + at}`,
            row[first + at] ?? null,
          ]),
        ),
      );
  const names = Object.keys(named[0]);
  const typeOf = (name) =>
    ({ number: 'DOUBLE PRECISION', boolean: 'BOOLEAN' })[
      typeof named.find((row) => row[name] !== null)?.[name]
    ] ?? 'TEXT';
  const literal = (cell) => (typeof cell === 'string' ? `'${cell.replaceAll("'", "''")}'` : String(cell));
  const columns = names.map((name) => `"${name.replaceAll('"', '""')}" ${typeOf(name)}`);
  const values = named.map((row) => `(${names.map((name) => literal(row[name])).join()})`);
  return {
    width: names.length,
    setup: `CREATE TEMP TABLE new_rows (${columns.join()});\nINSERT INTO new_rows VALUES ${values.join(',\n')};\n`,
  };
}

function answersIn({ head }, rows, width) {
  return rows.map((row) => {
    const [prediction, ...figures] = row.slice(1 + width, -1);
    if (!row.at(-1))
      return [head.target === 'number' ? Number(prediction) : prediction, ...figures.map(Number)];
    expect([prediction, ...figures].filter((cell) => cell !== null && cell !== '')).toEqual([]);
    return row.at(-1);
  });
}

export function inSqlite(model, rows) {
  const { width, setup } = tableOf(model, rows);
  const database = new Database(':memory:').exec(setup);
  const results = database.prepare(sourceOf(model, 'sql')).raw().all();
  database.close();
  return answersIn(model, results, width);
}

function inPostgres(server, model, rows) {
  const { width, setup } = tableOf(model, rows);
  const csv = server.run(setup + sourceOf(model, 'sql'));
  return answersIn(model, Papa.parse(csv, { delimiter: ',', skipEmptyLines: true }).data.slice(1), width);
}

/** The test file that calls this gets a PostgreSQL server of its own. */
export function allLanguages() {
  let server;
  beforeAll(async () => void (server = hasPostgres && (await startPostgres())));
  afterAll(() => server && server.stop());
  const inOwnPostgres = (model, rows) => inPostgres(server, model, rows);
  return [
    { name: 'JavaScript', run: inJavaScript, isThere: true },
    { name: 'Python', run: inPython, isThere: hasPython },
    { name: 'SQLite', run: inSqlite, isThere: true, isSql: true },
    { name: 'PostgreSQL', run: inOwnPostgres, isThere: hasPostgres, isSql: true },
  ];
}

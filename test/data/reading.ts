import { readFileSync } from 'node:fs';
import { spellAll } from '../../app/core/message.ts';
import { Encoder, fitEncoding, trainingColumnsOf } from '../../app/data/encoding.ts';
import { openData } from '../../app/data/read.ts';
import { fixture } from '../support/files.ts';

export const fixtureBytes = (name) => readFileSync(fixture(name));

/** Text or bytes as a source that comes in pieces of the given size. */
export function sourceOf(content, pieceBytes = 65_536) {
  const whole = Buffer.from(content);
  async function* bytes() {
    for (let at = 0; at < whole.length; at += pieceBytes) yield whole.subarray(at, at + pieceBytes);
  }
  return { name: 'input', bytes: bytes() };
}

/** Reads everything. `table` has each row as the user would write it, with null for a missing value and the label last. */
export async function read(content, options = {}, purpose = {}, pieceBytes = undefined) {
  const reading = await openData(sourceOf(content, pieceBytes), options, purpose);
  const chunks = await Array.fromAsync(reading.chunks);
  const description = reading.describe();
  const stored = chunks.flatMap(({ labels, lines, starts, indices, values }) =>
    Array.from(labels, (label, row) => ({
      label: description.classes[label]?.name ?? null,
      line: lines[row],
      pairs: Array.from(indices.subarray(starts[row], starts[row + 1]), (index, at) => [
        index,
        values[starts[row] + at],
      ]),
    })),
  );
  const table = stored.map(({ label, pairs }) => {
    const values = new Map(pairs);
    const cells = description.columns.flatMap(({ type, categories }, index) => {
      const value = values.get(index) ?? 0;
      return type === 'ignored' ? [] : [Number.isNaN(value) ? null : (categories?.[value] ?? value)];
    });
    return [...cells, label];
  });
  return {
    ...description,
    description,
    chunks,
    stored,
    table,
    header: reading.header,
    types: description.columns.map(({ type }) => type),
    notes: spellAll(description.warnings).join('\n'),
  };
}

/** A table with one column under test, a second of plain numbers, and a label. */
export function tableWith(name, cells, separator = ',') {
  const quoted = (cell) => (String(cell).includes(separator) ? `"${cell}"` : cell);
  const rows = cells.map((cell, row) => [quoted(cell), (row * 7) % 5, row % 2 ? 'yes' : 'no']);
  return [[name, 'other', 'class'], ...rows].map((row) => `${row.join(separator)}\n`).join('');
}

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

export const dayOf = (iso) => Date.parse(iso) / 86_400_000;

export function encodeAll(encoding, { description, chunks }) {
  const encoder = new Encoder(encoding, description);
  const examples = chunks.flatMap((chunk) =>
    Array.from(chunk.labels, (label, row) => ({
      ...encoder.encode(chunk, row),
      label: encoder.classOf(label),
    })),
  );
  const rows = examples.map(({ indices, values }) =>
    Object.fromEntries(Array.from(indices, (index, at) => [index, values[at]])),
  );
  return {
    examples,
    rows,
    labels: examples.map(({ label }) => label),
    warnings: spellAll(encoder.warnings()).join('\n'),
  };
}

/** Fits an encoding, and gives the means to read and encode other files with it. */
export async function trainOn(content, scale = 'auto', options = {}) {
  const data = await read(content, options);
  const encoding = fitEncoding(data.description, data.chunks, scale);
  const apply = async (other, labels = 'required') =>
    encodeAll(encoding, await read(other, {}, { like: trainingColumnsOf(encoding), labels }));
  return { data, encoding, apply, ...encodeAll(encoding, data) };
}

export async function column(name, cells, options = {}) {
  const { columns, table, notes } = await read(tableWith(name, cells, options.separator), options);
  return { ...columns[0], values: table.map(([value]) => value), notes };
}

import { describe, expect, test } from 'vitest';
import {
  decode,
  decodedColumns,
  encodingSchema,
  featureMap,
  growEncoding,
  growthNotes,
} from '../../app/data/encoding.ts';
import { encodeAll, read, times, trainOn } from './reading.ts';

const table = (row) => `month,days,size,note,class\n${times(12, (at) => `${row(at)}\n`).join('')}`;
const MAY = table((at) => `may,-1,${(at * 7) % 5},,${'ab'[at % 2]}`);
const LATER = table(
  (at) =>
    `${['May', 'jun', 'jul'][at % 3]},${(at * 370) % 900},${at % 4 ? 3 : ''},${(at * 5) % 7},${'abc'[at % 3]}`,
);

async function grow(first, second, scale, options) {
  const trained = await trainOn(first, scale);
  const data = await read(second, options);
  const encoding = growEncoding(trained.encoding, data.description, data.chunks, () => trained.examples);
  return { trained, encoding, notes: growthNotes(trained.encoding, encoding), ...encodeAll(encoding, data) };
}

describe.each(['auto', 'minmax', 'robust'])('under %s scaling', (scale) => {
  test('a table takes in new classes, categories and columns that were constant or empty', async () => {
    const { encoding, examples, warnings, notes } = await grow(MAY, LATER, scale);
    expect(decode(encoding, examples[1])).toEqual(['jun', '370', '3', '5']);
    expect(Math.max(...examples.flatMap(({ values }) => [...values].map(Math.abs)))).toBeLessThan(4);
    expect(
      examples.every(({ indices }) => indices.every((index, at) => !at || index > indices[at - 1])),
    ).toBe(true);
    expect(warnings).toBe('');
    expect(notes).toEqual([
      'Added 1 class to the model: "c".',
      'Added 2 categories to column "month": "jul", "jun".',
      'Took in 2 columns that used to be constant or empty: "days", "note".',
    ]);
    expect(encodingSchema.parse(JSON.parse(JSON.stringify(encoding)))).toEqual(encoding);
  });

  test('the earlier rows keep their features', async () => {
    const { trained, encoding } = await grow(MAY.replace(/,,/g, ',1,'), LATER, scale);
    expect(encodeAll(encoding, trained.data).rows).toEqual(trained.rows);
    const names = (own) => featureMap(own).map(({ index, name }) => `${index} ${name}`);
    expect(names(encoding).slice(0, trained.encoding.features)).toEqual(names(trained.encoding));
  });

  test.each([MAY, '1 1:1 2:1 3:5\n0 1:-1 3:5\n'])(
    'data with nothing new changes only the summaries',
    async (text) => {
      const { trained, encoding, notes } = await grow(text, text, scale);
      expect([encoding, notes]).toEqual([{ ...trained.encoding, summaries: encoding.summaries }, []]);
    },
  );
});

test('a column whose spread happens to be 1 is not taken for a constant one', async () => {
  const { trained, encoding } = await grow('x,class\n-1,a\n1,b\n', 'x,class\n-500,a\n500,b\n');
  expect(encoding.columns).toEqual(trained.encoding.columns);
});

test('robust scaling marks the first gap in a column', async () => {
  const { encoding, examples } = await grow(MAY, LATER, 'robust');
  expect(decode(encoding, examples[0])[2]).toBe('');
});

test('new LIBSVM features are shown, and scaled like the others', async () => {
  const { encoding, examples, rows, notes } = await grow(
    '1 1:2\n0 1:4\n',
    '1 1:2 3:4000\n0 1:4 3:4000\n',
    'standard',
  );
  expect(decodedColumns(encoding)).toEqual(['feature 1', 'feature 2', 'feature 3']);
  expect([rows[0], decode(encoding, examples[0])]).toEqual([{ 1: -1, 3: 2 }, ['2', '0', '4000']]);
  expect(notes).toEqual([expect.stringMatching(/highest was 1, and is now 3/)]);
});

describe('the label column', () => {
  const FRUIT = 'size,fruit\n1.5,lemon\n9.5,melon\n';

  test('must be the model’s', async () => {
    const withSupplier = 'size,fruit,supplier\n1.5,lemon,Acme\n9.5,melon,Bolt\n';
    await expect(grow(FRUIT, withSupplier, 'auto', { label: 'supplier' })).rejects.toThrow(
      /predicts "fruit".*"supplier".*--label fruit/,
    );
    await expect(grow(FRUIT, 'size,supplier\n1.5,Acme\n9.5,Bolt\n')).rejects.toThrow(
      /none of the model’s classes/,
    );
  });

  test('is checked before its classes are taken for respelled ones', async () => {
    const { encoding } = await trainOn('size,price\n1.5,2\n9.5,7\n', 'auto', { target: 'number' });
    const { description, chunks } = await read('size,price\n1.5,low\n9.5,high\n');
    expect(() => growEncoding(encoding, description, chunks, () => [], {})).toThrow(
      /predicts a number.*read as classes/,
    );
  });

  test('may be renamed', async () => {
    expect((await grow(FRUIT, 'size,kind\n1.5,lemon\n4.5,apple\n')).labels).toEqual([0, 2]);
  });
});

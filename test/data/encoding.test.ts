import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  decode,
  decodedColumns,
  Encoder,
  encodeTyped,
  encodingSchema,
  featureMap,
  fitEncoding,
  growEncoding,
  inputFields,
} from '../../app/data/encoding.ts';
import { publicData } from '../support/files.ts';
import { encodeAll, fixtureBytes, read, times, trainOn } from './reading.ts';

const TABLE = 'size,colour,fixed,class\n0,red,5,b\n4,blue,5,a\n,red,5,b\n4,?,5,a\n0,red,5,a\n';

describe('a table', () => {
  test('is standardised, filled and one-hot encoded from index 1', async () => {
    const { rows, labels, encoding } = await trainOn(TABLE);
    expect(rows).toEqual([{ 1: -1, 3: 1 }, { 1: 1, 2: 1 }, { 3: 1 }, { 1: 1 }, { 1: -1, 3: 1 }]);
    expect([encoding.classes, labels]).toEqual([
      ['a', 'b'],
      [1, 0, 1, 0, 0],
    ]);
    expect(encodingSchema.parse(JSON.parse(JSON.stringify(encoding)))).toEqual(encoding);
  });

  test('can be left as it is, or put between 0 and 1', async () => {
    expect((await trainOn(TABLE, 'none')).rows[2]).toEqual({ 1: 2, 3: 1, 4: 5 });
    expect((await trainOn(TABLE, 'minmax')).rows.map((row) => row[1] ?? 0)).toEqual([0, 1, 0.5, 1, 0]);
  });

  test('is fitted on the training rows alone', async () => {
    const { description, chunks } = await read(
      `x,kind,class\n${times(300, (row) => (row < 256 ? `${row % 2},p,${row % 2}\n` : '99,q,2\n')).join('')}`,
    );
    const encoding = fitEncoding(description, chunks.slice(0, 1), 'auto');
    expect(encoding).toMatchObject({
      classes: ['0', '1'],
      columns: [{ offset: expect.closeTo(0.5, 12) }, { categories: ['p'] }],
    });
  });

  test('with nothing to learn from is refused', async () => {
    await expect(trainOn(`id,class\n${times(30, (row) => `k${row},${row % 2}\n`).join('')}`)).rejects.toThrow(
      /No column is left/,
    );
  });

  test('goes back to its own columns and units', async () => {
    const { encoding, examples } = await trainOn(
      'price,day,kind,class\n1234.56,2024-03-25,a,x\n0,2020-01-01 06:30,b,y\n0.1,1999-12-31,,y\n',
    );
    expect(decodedColumns(encoding)).toEqual(['price', 'day', 'kind']);
    expect(examples.map((example) => decode(encoding, example))).toEqual([
      ['1234.56', '2024-03-25', 'a'],
      ['0', '2020-01-01 06:30:00', 'b'],
      ['0.1', '1999-12-31', ''],
    ]);
  });

  test('has a map of its features', async () => {
    const { encoding } = await trainOn(TABLE);
    expect(featureMap(encoding).slice(0, 2)).toEqual([
      { index: 1, name: 'size', column: 'size', category: null, offset: 2, factor: 0.5, fill: 2 },
      { index: 2, name: 'colour=blue', column: 'colour', category: 'blue', offset: 0, factor: 1, fill: 0 },
    ]);
  });
});

describe('another file', () => {
  test('is matched by column name, in any order and case', async () => {
    const { apply, rows, labels } = await trainOn(fixtureBytes('clean.csv'));
    const reordered = await apply(fixtureBytes('reordered.test.csv'));
    expect([reordered.rows.slice(0, 5), reordered.labels]).toEqual([rows.slice(0, 5), labels]);
    expect(await apply(fixtureBytes('excel-european.csv'))).toMatchObject({ rows, labels });
    await expect(apply(fixtureBytes('missing-column.test.csv'))).rejects.toThrow(
      /column "humidity" is missing/,
    );
  });

  test('is matched by position where either has no header', async () => {
    const { apply, rows } = await trainOn('class,size,colour\nb,0,red\na,4,blue\n');
    expect(await apply('a,4,blue\n')).toMatchObject({ rows: [rows[1]], labels: [0] });
    expect(await apply('4,blue\n', 'optional')).toMatchObject({ rows: [rows[1]], labels: [-1] });
    await expect(apply('a,4,blue,7\n')).rejects.toThrow(
      /3 columns beside the label, but the training data has 2/,
    );
  });

  test('takes its types from training, whatever its own cells suggest', async () => {
    const { apply } = await trainOn(
      `n,doors,class\n${times(40, (row) => `${row % 7},${['2', '4', '5more'][row % 3]},${row % 2}\n`).join('')}`,
      'none',
    );
    const { rows } = await apply(`n,doors\n${times(30, (row) => `${row + 1},4.0\n`).join('')}`, 'optional');
    expect(rows[29]).toEqual({ 1: 30, 3: 1 });
  });

  test('takes the order of its dates from training', async () => {
    const { apply, rows } = await trainOn('day,class\n01/02/2024,a\n13/02/2024,b\n');
    expect((await apply('day,class\n01/02/2024,a\n')).rows).toEqual([rows[0]]);
  });

  test('of text alone needs no header, even for one row', async () => {
    const { apply, rows } = await trainOn(`colour,size,class\n${'red,big,a\nblue,small,b\n'.repeat(4)}`);
    expect((await apply('blue,small\n', 'optional')).rows).toEqual([rows[1]]);
  });

  test('may have unseen categories and labels, which are reported', async () => {
    const { apply } = await trainOn(TABLE);
    const { rows, labels, warnings } = await apply('size,colour,fixed,class\n4,green,5,A.\n4,RED,5,c\n');
    expect([rows, labels]).toEqual([
      [{ 1: 1 }, { 1: 1, 3: 1 }],
      [0, -1],
    ]);
    expect(warnings).toMatch(
      /"A\." .* final full stop\.\n.*does not know "c", the label of 1 row.*\n.*"green"/,
    );
  });

  test('read on its own is matched where its types allow', async () => {
    const { encoding } = await trainOn(
      `n,doors,class\n${times(9, (row) => `${row},${['2', '4', '5more'][row % 3]},${row % 2}\n`).join('')}`,
      'none',
    );
    expect(encodeAll(encoding, await read('doors,n,class\n4,,0\n')).rows).toEqual([{ 1: 4, 3: 1 }]);
    await expect(read('doors,n,class\n4,few,0\n').then((data) => encodeAll(encoding, data))).rejects.toThrow(
      /--type n=number/,
    );
  });

  test('must be of the same kind', async () => {
    await expect((await trainOn(TABLE)).apply('1 1:2\n')).rejects.toThrow(
      /LIBSVM text, but the training data was a table/,
    );
  });

  test('can bring new classes, and new categories through a pipe', async () => {
    const { encoding } = await trainOn(TABLE);
    const early = await read('size,colour,fixed,class\n4,red,5,b\n');
    const later = await read('size,colour,fixed,class\n4,red,5,b\n4,blue,5,0\n');
    const grown = growEncoding(encoding, later.description, later.chunks, () => []);
    const encoder = new Encoder(grown, early.description);
    encoder.update(later.description);
    expect([grown.classes, encoder.classOf(1), [...encoder.encode(later.chunks[0], 1).indices]]).toEqual([
      ['a', 'b', '0'],
      2,
      [1, 2],
    ]);
  });

  test.skipIf(!publicData('adult.test'))('adult.test matches adult.data', async () => {
    const { apply, data } = await trainOn(readFileSync(publicData('adult.data')));
    const { labels } = await apply(readFileSync(publicData('adult.test')));
    expect([
      data.rows,
      data.columns[1].missing,
      labels.length,
      labels.filter((label) => label === 1).length,
    ]).toEqual([32_561, 1836, 16_281, 3846]);
  });
});

describe('LIBSVM data', () => {
  test('is left alone, unread and uncopied, with its classes in numeric order', async () => {
    const { description, chunks } = await read('10 0:1 7:2\n9 3:4\n-1\n');
    const untouched = { [Symbol.iterator]: () => expect.unreachable() };
    const encoding = fitEncoding(description, untouched, 'auto');
    const example = new Encoder(encoding, description).encode(chunks[0], 0);
    expect([encoding.classes, [...example.indices]]).toEqual([
      ['-1', '9', '10'],
      [0, 7],
    ]);
    expect(example.values.buffer).toBe(chunks[0].values.buffer);
  });

  test('is scaled with its absent cells counted as 0', async () => {
    const { rows, apply } = await trainOn('1 2:4\n0 5:1\n', 'standard');
    expect(rows).toEqual([
      { 2: 1, 5: -1 },
      { 2: -1, 5: 1 },
    ]);
    expect(await apply('1 0:3 3:7 9:8\n')).toMatchObject({
      rows: [{ 0: 3, 2: -1, 3: 7, 5: -1, 9: 8 }],
      warnings: expect.stringMatching(/index 0/),
    });
  });

  test.each(['standard', 'minmax'])('stays sparse under %s scaling if it is wide', async (scale) => {
    const { examples, encoding } = await trainOn(
      times(600, (row) => `${row % 2} 1:${1 + row} ${1e6 * (row + 1)}:3\n`).join(''),
      scale,
    );
    expect(examples.every(({ indices }) => indices.length === 2)).toBe(true);
    expect([decodedColumns(encoding), decode(encoding, examples[4])]).toEqual([
      ['features'],
      ['1:5 5000000:3'],
    ]);
    expect(encodeTyped(encoding, { features: '5000000:3 1:5' }).values).toEqual(examples[4].values);
    expect(() => encodeTyped(encoding, { features: '5' })).toThrow(/index:value/);
  });
});

describe('a typed example', () => {
  test('is encoded as the same row of a file', async () => {
    const { encoding, examples } = await trainOn(TABLE);
    expect(inputFields(encoding).slice(0, 2)).toEqual([
      { name: 'size', type: 'number', typical: '2' },
      { name: 'colour', type: 'category', categories: ['blue', 'red'], typical: 'red' },
    ]);
    const { indices, values } = examples[1];
    expect(encodeTyped(encoding, { size: '4,0', colour: 'Blue', fixed: '' })).toEqual({
      indices,
      values,
      line: 0,
    });
  });

  test.each(['big', '1,234'])('with %s for a number is refused beside its field', async (size) => {
    const { encoding } = await trainOn(TABLE);
    expect(() => encodeTyped(encoding, { size })).toThrow(expect.objectContaining({ field: 'size' }));
  });

  test('has a field for each feature of narrow LIBSVM data', async () => {
    const { encoding } = await trainOn('1 2:4\n0 1:1\n');
    expect(inputFields(encoding).map(({ name }) => name)).toEqual(['feature 1', 'feature 2']);
    expect([...encodeTyped(encoding, { 'feature 2': '3' }).indices]).toEqual([2]);
  });
});

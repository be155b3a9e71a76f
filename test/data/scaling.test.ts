import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { spell } from '../../app/core/message.ts';
import { Random } from '../../app/core/random.ts';
import {
  decode,
  encodeTyped,
  encodingSchema,
  featureMap,
  fitEncoding,
  inputFields,
  wildCellWarnings,
} from '../../app/data/encoding.ts';
import { scaled } from '../../app/data/encoding/transform.ts';
import { read, tableWith, times, trainOn } from './reading.ts';

const named = (encoding, row) =>
  Object.fromEntries(
    featureMap(encoding).flatMap(({ index, name }) => (row[index] ? [[name, row[index]]] : [])),
  );

describe('robust scaling', () => {
  test('gives the normal score of the rank, however skewed the column is', async () => {
    const { rows } = await trainOn(
      tableWith(
        'x',
        times(1000, (row) => (1.02 ** row).toFixed(3)),
      ),
      'robust',
    );
    // Φ⁻¹ of 0.0005, 0.1585, 0.4995 and 0.9745.
    [-3.29, -1, 0, 1.95].forEach((score, at) =>
      expect(rows[[0, 158, 499, 974][at]][1] ?? 0).toBeCloseTo(score, 1),
    );
  });

  test('gives equal values their middle rank, and says where one was missing', async () => {
    const { rows, encoding, examples } = await trainOn(tableWith('x', [0, 0, 0, 7, '']), 'robust');
    expect([0, 3, 4].map((row) => named(encoding, rows[row]))).toMatchObject([
      { x: expect.closeTo(-0.319, 2) },
      { x: expect.closeTo(1.15, 2) },
      { x: rows[0][1], 'x: missing': 1 },
    ]);
    expect(decode(encoding, examples[4])[0]).toBe('');
    expect(inputFields(encoding)[0].typical).toBe('0');
    expect(encodeTyped(encoding, { other: '3' }).values).toEqual(examples[4].values);
  });

  test('gives a date its weekday, time of year and time of day', async () => {
    const { rows, encoding } = await trainOn(
      tableWith('at', ['2024-07-01 06:00', '1969-12-28 00:00']),
      'robust',
    );
    expect(rows.map((row) => named(encoding, row))).toMatchObject([
      { 'at: Monday': 1, 'at: cosine of the year': expect.closeTo(-1, 2), 'at: sine of the day': 1 },
      { 'at: Sunday': 1, 'at: cosine of the year': expect.closeTo(1, 2), 'at: cosine of the day': 1 },
    ]);
  });

  test('can be read back, also beyond the training range', () =>
    fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(fc.integer({ min: -1e7, max: 1e7 }), { minLength: 4 }),
        async (cents) => {
          const cells = cents.map((cent) => String(cent / 100));
          const { encoding, examples } = await trainOn(tableWith('x', cells), 'robust', { headerRow: 1 });
          expect(examples.map((example) => decode(encoding, example)[0])).toEqual(cells);
          expect(encodingSchema.parse(JSON.parse(JSON.stringify(encoding)))).toEqual(encoding);
          const beyond = String((2 * Math.max(...cents) - Math.min(...cents)) / 100);
          expect(decode(encoding, { ...encodeTyped(encoding, { x: beyond }), line: 1 })[0]).toBe(beyond);
        },
      ),
      { numRuns: 30 },
    ));

  test('takes the ranks of a long sorted column from a sample', async () => {
    const { description } = await read('x,class\n1.5,a\n2.5,b\n');
    const length = 1000;
    function* chunks() {
      const zeros = new Int32Array(length);
      const starts = Int32Array.from({ length: length + 1 }, (_, row) => row);
      for (let chunk = 0; chunk < 1500; chunk++) {
        const values = new Float64Array(length).map((_, row) => 1 + chunk * length + row);
        yield { labels: zeros, lines: zeros, starts, indices: zeros, values };
      }
    }
    const [column] = fitEncoding(description, chunks(), 'robust').columns;
    expect(column.curve.values.length).toBeLessThan(100);
    expect([238_000, 750_000].map((x) => scaled(column, x))).toEqual([
      expect.closeTo(-1, 1),
      expect.closeTo(0, 1),
    ]);
  });

  test('keeps wide LIBSVM data sparse', async () => {
    const text = times(600, (row) => `${row % 2} 1:${1 + row} ${1e6 * (row + 1)}:3\n`).join('');
    const { examples, encoding } = await trainOn(text, 'robust');
    expect(examples.every(({ indices }) => indices.length === 2)).toBe(true);
    expect(decode(encoding, examples[4])).toEqual(['1:5 5000000:3']);
  });
});

describe('wild cells', () => {
  const random = new Random(1);
  const normal = times(2000, () => (50 + random.normal()).toFixed(3));
  const spoiled = (cells) =>
    tableWith(
      'x',
      normal.map((cell, row) => cells[row] ?? cell),
    );

  test.each([
    [{ 100: 9999 }, /"x" has 1 value far .*: 9999 on line 102/],
    [{ 5: 999, 6: -1e300, 700: 99_999 }, /3 values .* -1e\+300 on line 8/],
    [Object.fromEntries(times(15, (at) => [9 + 90 * at, -999])), /15 values .* -999 on line 11/],
  ])('%j do not flatten the column', async (cells, warning) => {
    const { encoding, rows } = await trainOn(spoiled(cells));
    expect(encoding.columns[0]).toMatchObject({
      offset: expect.closeTo(50, 1),
      factor: expect.closeTo(1, 1),
    });
    expect(Math.max(...rows.map((row) => Math.abs(row[1])))).toBeLessThan(12);
    expect(wildCellWarnings(encoding)).toEqual([expect.stringMatching(warning)]);
  });

  test('show as lying beyond their limit', async () => {
    const { encoding, examples } = await trainOn(spoiled({ 0: 9999 }));
    expect(examples.slice(0, 2).map((example) => decode(encoding, example)[0])).toEqual([
      expect.stringMatching(/^≥ [56]\d\.\d{1,3}$/),
      String(Number(normal[1])),
    ]);
  });

  test('are only reported under a scaling that was asked for by name', async () => {
    const { encoding } = await trainOn(spoiled({ 100: 9999 }), 'standard');
    expect(encoding.columns[0].factor).toBeLessThan(0.01);
    expect(spell(wildCellWarnings(encoding)[0])).toMatch(/line 102.*flattened.*--scale robust/);
  });

  test.each([
    ['a long tail', times(2000, () => Math.exp(1.5 * random.normal()).toFixed(3))],
    ['a rare flag', times(2000, (row) => (row === 7 ? 5000 : 0))],
    ['two clusters', times(2000, (row) => Number(normal[row]) + (row % 20 ? 0 : 9000))],
  ])('are not seen in %s', async (_, cells) => {
    expect(wildCellWarnings((await trainOn(tableWith('x', cells))).encoding)).toEqual([]);
  });
});

import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvLine } from '../../app/data/csv-writer.ts';

const readBack = (cells) => Papa.parse(csvLine(cells), { delimiter: ',', newline: '\n' }).data[0];

test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', '\t=1', ' =1', '=1\n+2', '-1\n=2', '＝1', '-1e3*2'])(
  '%j cannot become a formula',
  (cell) => expect(readBack([cell])).toEqual([`'${cell}`]),
);

test('numbers stay numbers, whether they come as text or not', () => {
  expect(csvLine([-1.5, '-1.5', '+1', '-2e-3', '-.5', '-12%', '-', '-1,5'])).toBe(
    '-1.5,-1.5,+1,-2e-3,-.5,-12%,-,"-1,5"\n',
  );
});

test('a semicolon does not start a cell of its own', () => {
  expect(csvLine(['a;=1'])).toBe('"a;=1"\n');
});

test('any text comes back as it was, but for the apostrophe', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1,;"\n\r =-é') });
  fc.assert(
    fc.property(fc.array(cell, { minLength: 2 }), (cells) => {
      expect(readBack(cells).map((text) => text.replace(/^'/, ''))).toEqual(cells);
    }),
  );
});

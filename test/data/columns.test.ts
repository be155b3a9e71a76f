import { describe, expect, test } from 'vitest';
import { dayOf, fixtureBytes, read, tableWith, times } from './reading.ts';

async function column(name, cells, options = {}) {
  const { columns, table, notes } = await read(tableWith(name, cells, options.separator), options);
  return { ...columns[0], values: table.map(([value]) => value), notes };
}

describe('numbers', () => {
  test.each([
    [
      ['1,234.5', '12', '1,000,000'],
      [1234.5, 12, 1e6],
    ],
    [
      ['1.234,5', '2.000', '0,25'],
      [1234.5, 2000, 0.25],
    ],
    [
      ['1 234,5', '1\u202f000', "2'500,5"],
      [1234.5, 1000, 2500.5],
    ],
    [
      ['12,34,567.5', '1e3', '１２'],
      [1234567.5, 1000, 12],
    ],
    [
      ['$1,200.50', '-$3', '$-4', '($5)', '$ (6)'],
      [1200.5, -3, -4, -5, -6],
    ],
    [
      ['3,5 €', '4 €'],
      [3.5, 4],
    ],
    [
      ['12.5%', '7 %'],
      [12.5, 7],
    ],
    [
      ['−2', '3-', '+4'],
      [-2, -3, 4],
    ],
    [
      ['12.5 kg', '7kg'],
      [12.5, 7],
    ],
  ])('%j', async (cells, values) => {
    expect(await column('x', cells)).toMatchObject({ type: 'number', values, notes: '' });
  });

  test('that can be read in two ways get a warning, and an option settles them', async () => {
    const cells = ['1,234', '999', '2,500'];
    expect(await column('x', cells)).toMatchObject({
      values: [1234, 999, 2500],
      notes: expect.stringMatching(/"1,234".*--decimal/),
    });
    expect(await column('x', cells, { separator: ';' })).toMatchObject({
      values: [1.234, 999, 2.5],
      notes: expect.stringMatching(/two ways/),
    });
    expect(await column('x', cells, { decimal: ',' })).toMatchObject({
      values: [1.234, 999, 2.5],
      notes: '',
    });
  });

  test('follow the other columns where their own cells give no clue', async () => {
    expect(await read('a;b;class\n1.234;0,5;x\n2.500;1,5;y\n')).toMatchObject({
      table: [
        [1234, 0.5, 'x'],
        [2500, 1.5, 'y'],
      ],
      notes: '',
    });
    expect((await read('a,b,class\n1.234,"1,2",x\n2.500,"1,3",y\n')).table[0][0]).toBe(1.234);
  });

  test('are not settled in silence by a column of versions', async () => {
    expect(await read('amount;version;class\n12.500;2.0;x\n950;1.10;y\n')).toMatchObject({
      table: [
        [12_500, 2, 'x'],
        [950, 1.1, 'y'],
      ],
      notes: expect.stringMatching(/"amount" has numbers such as "12.500"/),
    });
    expect(await read('rate;size;class\n4.857;2.5;x\n4.856;1.5;y\n')).toMatchObject({
      table: [
        [4.857, 2.5, 'x'],
        [4.856, 1.5, 'y'],
      ],
      notes: expect.stringMatching(/"rate" has numbers/),
    });
  });

  test('are read as their training data was, where the other columns agree', async () => {
    const content = 'amount;version;class\n12.500;2.0;x\n950;1.10;y\n';
    const like = (await read(content, { decimal: '.' })).description;
    const { table, notes } = await read(content, {}, { like });
    expect([table[0][0], notes]).toEqual([12.5, expect.stringMatching(/two ways/)]);
  });

  test('keep their unit', async () => {
    expect(await column('x', ['12 kg', '7 kg'])).toMatchObject({ unit: 'kg' });
    expect(await column('x', ['6:00:00', '36:00:00'])).toMatchObject({ unit: 'days', values: [0.25, 1.5] });
  });

  test.each([
    [['1.5', '2.5', '3,5'], /mixes decimal points and decimal commas, as in "3,5" \(line 4\)/],
    [['$1', '€2'], /mixes "\$" with other units/],
    [['0.35', '40%', '0.2'], /both with and without "%"/],
    [['12k', '15k', '900'], /both with and without "k"/],
  ])('%j are reported as mixed', async (cells, warning) => {
    expect((await column('x', cells)).notes).toMatch(warning);
  });

  test.each([3, 7000])(
    'a stray word in row %i is reported with its line, and the type stays',
    async (row) => {
      const found = await column(
        'x',
        times(8000, (at) => (at === row ? 'broken' : at / 8)),
      );
      expect(found).toMatchObject({ type: 'number', missing: 1 });
      expect(found.notes).toContain(`"broken" (line ${row + 2})`);
    },
  );

  test('every usual mark for a gap is missing, with no warning', async () => {
    const gaps = ['', '?', 'NA', 'n/a', 'NaN', 'null', 'None', '-', '.', '#N/A', '#DIV/0!'];
    expect(await column('x', [1, ...gaps, 2])).toMatchObject({
      type: 'number',
      missing: gaps.length,
      notes: '',
    });
  });
});

describe('dates', () => {
  test.each([
    ['2024-03-25', '2024-03-25'],
    ['2024/3/25', '2024-03-25'],
    ['25.03.2024', '2024-03-25'],
    ['3/25/24', '2024-03-25'],
    ['25-Mar-24', '2024-03-25'],
    ['Monday, March 25th, 2024', '2024-03-25'],
    ['2024-03', '2024-03-01'],
    ['2024-03-25T23:30:00+05:30', '2024-03-25T18:00Z'],
    ['25/03/2024 6:00 PM', '2024-03-25T18:00Z'],
    ['06:00', '1970-01-01T06:00Z'],
  ])('%s', async (cell, iso) => {
    expect(await column('when', [cell, cell])).toMatchObject({
      type: 'date',
      values: [dayOf(iso), dayOf(iso)],
      notes: '',
    });
  });

  test('one clear date settles the order for all', async () => {
    expect(await column('when', ['01/02/2024', '13/02/2024'])).toMatchObject({
      values: ['2024-02-01', '2024-02-13'].map(dayOf),
      notes: '',
    });
  });

  test('an order that is only a guess is reported, and refused once it proves wrong', async () => {
    const unclear = times(6000, () => '01/02/2024');
    expect((await column('when', unclear)).notes).toMatch(/month first; --date-order/);
    await expect(column('when', [...unclear, '13/02/2024'])).rejects.toThrow(/line 6002.*--date-order dmy/);
    expect((await column('when', [...unclear, '13/02/2024'], { dateOrder: 'dmy' })).values[0]).toBe(
      dayOf('2024-02-01'),
    );
  });

  test('30 February is reported', async () => {
    expect((await column('when', ['2024-02-28', '2024-02-30', '2024-03-01'])).notes).toMatch(
      /"2024-02-30" \(line 3\)/,
    );
  });
});

describe('types', () => {
  const scattered = (row) => 100_000 + ((row * 7919) % 9973);
  test.each([
    ['PassengerId', scattered, 'ignored', /an ID/],
    ['order no.', scattered, 'ignored', /an ID/],
    ['n', (row) => row + 1, 'ignored', /row numbers/],
    ['key', (row) => `k-${row}`, 'ignored', /an ID/],
    ['remark', (row) => `seen on day ${row}`, 'ignored', /free text/],
    ['store_id', (row) => row % 4, 'category', /codes/],
    ['zip', (row) => 94_100 + (row % 6), 'category', /codes/],
    ['area', (row) => `0213${row % 6}`, 'category', /codes/],
    ['children', (row) => ['0', '1', '2', '3+'][row % 4], 'category', /"3\+" on line 5/],
    ['lead', (row) => (row % 4 ? row / 8 : '<LOD'), 'number', /"<LOD"/],
    ['weight', (row) => (row % 5 ? 'unknown' : 50 + row / 4), 'number', /48 cells with no number/],
    ['dose', (row) => (row % 5 < 3 ? 'unknown' : (row % 7) / 4), 'number', /36 cells/],
    ['rooms', (row) => (row % 5 < 3 ? 'many' : row % 7), 'category', /mixes numbers with text/],
    ['X', (row) => 1 + ((row * 37) % 71), 'ignored', /row numbers/],
    ['X', (row) => row % 9, 'number', /^$/],
    ['salary', scattered, 'number', /^$/],
    ['paid', scattered, 'number', /^$/],
    ['year', (row) => 1950 + row, 'number', /^$/],
    ['hour', (row) => String(row % 24).padStart(2, '0'), 'number', /^$/],
    ['constant', () => 5, 'number', /^$/],
    ['flag', (row) => row % 3 === 0, 'category', /^$/],
    ['grade', (row) => `${9 + (row % 3)}th`, 'category', /^$/],
    ['ages', (row) => `${row % 5}0-${row % 5}9`, 'category', /^$/],
  ])('%s', async (name, cell, type, warning) => {
    expect(await column(name, times(60, cell))).toMatchObject({
      type,
      notes: expect.stringMatching(warning),
    });
  });

  test('can be chosen by name or position', async () => {
    const ids = times(30, (row) => row);
    expect(await column('id', ids, { types: [{ column: 'ID', type: 'number' }] })).toMatchObject({
      values: ids,
      notes: '',
    });
    expect((await column('id', ids, { types: [{ column: '1', type: 'category' }] })).categories).toHaveLength(
      30,
    );
    await expect(column('id', ids, { types: [{ column: 'di', type: 'number' }] })).rejects.toThrow(
      /no column "di"/,
    );
  });

  test('a column that starts empty takes the type of its first value', async () => {
    expect(
      await column(
        'x',
        times(6000, (row) => (row < 5998 ? '' : 2.5)),
      ),
    ).toMatchObject({ type: 'number', missing: 5998 });
    expect(await column('x', ['', '', ''])).toMatchObject({
      type: 'ignored',
      reason: 'no values',
      missing: 3,
    });
  });

  test('numbers that come after a head of words are reported', async () => {
    const { notes } = await column(
      'x',
      times(5100, (row) => (row < 5000 ? 'unknown' : row / 4)),
    );
    expect(notes).toMatch(/later numbers are read as categories.*--type x=number/);
  });

  test('NA is a value among codes, and None among words', async () => {
    expect((await column('country', ['DE', 'NA', 'FR', ''])).values).toEqual(['DE', 'NA', 'FR', null]);
    expect((await column('garage', ['Attached', 'None', 'NA'])).values).toEqual(['Attached', 'None', null]);
    expect((await column('smokes', ['YES', 'NO', 'NA'])).values).toEqual(['YES', 'NO', null]);
  });

  test('case joins words, but not short codes', async () => {
    expect((await column('city', ['Bern', 'BERN', 'Bern '])).categories).toEqual(['Bern']);
    expect((await column('genotype', ['AA', 'Aa', 'aa'])).categories).toHaveLength(3);
  });
});

describe('labels', () => {
  const labelled = (labels, options) =>
    read(`x,outcome\n${labels.map((label, row) => `${row % 7},${label}\n`).join('')}`, options);

  test('are found by name, then last, unless chosen', async () => {
    const content = 'y,Class,z\n1,a,p\n2,b,q\n';
    expect(await read(content)).toMatchObject({ label: 'Class', labelPosition: 1 });
    expect((await read(content, { label: '3' })).label).toBe('z');
    await expect(read(content, { label: 'kind' })).rejects.toThrow(
      /no column "kind". The columns are "y", "Class", "z"/,
    );
  });

  const columnsOf = (makers) =>
    [Object.keys(makers), ...times(40, (row) => Object.values(makers).map((make) => make(row)))].join('\n');
  const [size, two, three] = [(row) => (row * 7) / 4, (row) => row % 2, (row) => 'QCS'[row % 3]];

  test.each([
    [{ x: size, y: (row) => row % 5, kind: three }, 'kind'],
    [{ x: size, y: two, weight: size }, 'y'],
    [{ y: two, x1: size, site: three }, 'y'],
  ])('y is the label unless it is a coordinate (%#)', async (makers, label) => {
    expect((await read(columnsOf(makers))).label).toBe(label);
  });

  test.each([
    [{ id: (row) => row, sex: two, age: size, Survived: two, port: three }, 'Survived'],
    [{ edible: two, ring: three, habitat: three }, 'edible'],
    [{ letter: (row) => 'ABCDEFGH'[row % 8], width: size, edges: (row) => row % 4 }, 'letter'],
    [{ sex: two, age: size, churn: two }, undefined],
    [{ site: three, age: size, state: two }, undefined],
  ])('a column as likely as the last is named (%#)', async (makers, rival) => {
    expect(/--label (\w+)/.exec((await read(columnsOf(makers))).notes)?.[1]).toBe(rival);
    expect((await read(columnsOf(makers), { label: Object.keys(makers).at(-1) })).notes).not.toMatch(
      /likely/,
    );
  });

  test('past the limit of classes, insisting is not advised', async () => {
    const insist = { types: [{ column: 'outcome', type: 'category' }] };
    for (const options of [{}, insist]) {
      await expect(
        labelled(
          times(1200, (row) => `c${row}`),
          options,
        ),
      ).rejects.toThrow(/, or group the values into fewer classes\.$/);
    }
  });

  test('are named by their commonest spelling, in lower case on a tie', async () => {
    const { classes } = await labelled(['YES', 'Yes', 'Yes ', 'NO', 'no', '1', '1.0', '+1', '1']);
    expect(classes).toEqual([
      { name: 'Yes', count: 3 },
      { name: 'no', count: 2 },
      { name: '1', count: 4 },
    ]);
  });

  test('that are missing leave their rows out', async () => {
    expect(await read(fixtureBytes('gaps.csv'))).toMatchObject({
      rows: 58,
      notes: 'Left out 2 rows without a label (lines 3, 4).',
    });
    await expect(labelled(['', '?'])).rejects.toThrow(/no rows have a label in column "outcome"/);
  });

  test.each([
    ['0 and 1', times(200, (row) => row % 2)],
    ['half stars', times(200, (row) => (1 + (row % 10)) / 2)],
    ['a hundred numbered classes', times(300, (row) => row % 100)],
    ['status codes', times(200, (row) => [200, 301, 404, 500][row % 4])],
  ])('%s are classes', async (_, labels) => {
    expect((await labelled(labels)).classes).toHaveLength(new Set(labels).size);
  });

  test.each([
    ['temperatures', times(60, (row) => 20 + row / 7)],
    ['prices', times(300, (row) => 1000 * Math.round(1.02 ** row))],
    ['ages', times(2000, (row) => 18 + (row % 60))],
    ['names', times(60, (row) => `person ${row}`)],
  ])('%s are refused by name, unless the user insists', async (_, labels) => {
    await expect(labelled(labels)).rejects.toThrow(/label column "outcome" looks like/);
    expect((await labelled(labels, { types: [{ column: 'outcome', type: 'category' }] })).rows).toBe(
      labels.length,
    );
  });

  test.each([
    [times(40, () => 'ok'), /Every row has the class "ok"/],
    [[...times(40, (row) => ['ok', 'bad'][row % 2]), 'bda'], /"bda" \(line 42\) has a single row/],
    [['ok', 'bad', 'ok.'], /"ok\." \(line 4\) differs from another only by its full stop/],
    [
      times(160, (row) => row % 16),
      /Each of the 16 numbers in the label column "outcome" is read as a class/,
    ],
    [['EU', 'NA', 'EU', 'NA'], /NA is read as a class/],
  ])('doubtful ones get a warning (%#)', async (labels, warning) => {
    expect((await labelled(labels)).notes).toMatch(warning);
  });
});

import { describe, expect, test } from 'vitest';
import { dayOf, fixtureBytes, read, times } from './reading.ts';
import { STYLE, styled, workbookOf, zipOf } from './workbooks.ts';

describe('ARFF', () => {
  const header =
    "@relation r\n@attribute x numeric\n@attribute 'the kind' {1, 'a, b', NA}\n@attribute class {no,yes}\n@data\n";

  test('a sparse row leaves out zeros and first categories', async () => {
    const { table, header: names } = await read(fixtureBytes('sparse-quoted.arff'));
    expect(names).toEqual(['air temperature', 'place', 'state']);
    expect(table.slice(0, 2)).toEqual([
      [24.22, 'north wall', 'faulty'],
      [18.47, 'roof, east', 'fine'],
    ]);
  });

  test('dense rows have declared types, quotes, comments, gaps and weights', async () => {
    const { table, notes } = await read(
      `${header}1.5, 1, no % first\n% aside\n?,"a, b",yes,{2}\n3\tNA\t'no'\n{}\n`,
    );
    expect(table).toEqual([
      [1.5, '1', 'no'],
      [null, 'a, b', 'yes'],
      [3, 'NA', 'no'],
      [0, '1', 'no'],
    ]);
    expect(notes).toMatch(/weights \(line 8\)/);
  });

  test('dates follow their declared format', async () => {
    const content =
      '@relation r\n@attribute d date "dd/MM/yyyy"\n@attribute c {a,b}\n@data\n01/02/2024,a\n02/02/2024,b\n';
    expect(await read(content)).toMatchObject({
      notes: '',
      table: [
        [dayOf('2024-02-01'), 'a'],
        [dayOf('2024-02-02'), 'b'],
      ],
    });
  });

  const arff = (attributes, rows) =>
    `@relation r\n${attributes.map((line) => `@attribute ${line}\n`).join('')}@data\n${rows.join('\n')}\n`;

  test('declared values are taken as declared', async () => {
    const { table } = await read(
      arff(
        ["v {Null,'?',Abc,abc}", 'c {hid,hId,Null}'],
        ['Null,hid', "'?',hId", '?,Null', 'Abc,?', 'Abc,hid', 'abc,NULL'],
      ),
    );
    expect(table).toEqual([
      ['Null', 'hid'],
      ['?', 'hId'],
      [null, 'Null'],
      ['Abc', 'hid'],
    ]);
  });

  test('blanks part values as commas do, and a comment needs none before it', async () => {
    const rows = ['1 2,no% why', '3,4 yes%', '{0 5}', '{0 6 1 7 2 no}'];
    expect((await read(arff(['x real', 'z real', 'c {yes no}% two'], rows))).table).toEqual([
      [1, 2, 'no'],
      [3, 4, 'yes'],
      [5, 0, 'yes'],
      [6, 7, 'no'],
    ]);
  });

  test('a percent sign is part of a value that was declared with one', async () => {
    const { table } = await read(arff(['x {10%,20%}', 'c {5%,6%}'], ['10%,5% % why', '20%,6%']));
    expect(table).toEqual([
      ['10%', '5%'],
      ['20%', '6%'],
    ]);
  });

  test('each date attribute has its own pattern', async () => {
    const dates = [
      ['yyyyMMdd', '20200201', '2020-02-01'],
      ['dd/MM/yy', '01/02/20', '2020-02-01'],
      ['MM/dd/yyyy', '01/02/2020', '2020-01-02'],
      ['yyyy', '1999', '1999-01-01'],
      ["yyyy-MM-dd'T'HH:mm:ssZ", '2020-02-01T07:00:00+0100', '2020-02-01T06:00Z'],
      ['yyyy-mm-dd', '2020-02-03', '2020-02-03'],
      ['yyyy-MM-dd hh:mm', '2020-02-03 12:00', '2020-02-03T12:00Z'],
    ];
    const attributes = [...dates.map(([pattern], at) => `d${at} date "${pattern}"`), 'c {a,b}'];
    const cells = dates.map(([, cell]) => `"${cell}"`);
    const { table, notes } = await read(arff(attributes, [`${cells},a`, `${cells},b`]));
    expect([table[0], notes]).toEqual([[...dates.map(([, , iso]) => dayOf(iso)), 'a'], '']);
  });

  test.each([
    [`${header}1,no\n`, /line 6 has 2 values, but there are 3 attributes/],
    [`${header}{3 1}\n`, /line 6: "3 1" should be an index from 0 to 2/],
    [`${header}{0 1, 0 2}\n`, /index 0 twice/],
    [`${header}{0 1\n`, /no closing brace/],
    [header, /no rows/],
    ['@relation r\n@attribute x numeric\n', /no @data/],
    ['@relation r\n@attribute bag relational\n', /line 2: attribute "bag"/],
  ])('refuses a fault (%#)', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

describe('xlsx', () => {
  const rows = times(30, (row) => [row / 4, ['a & b', 'c 🙂'][row % 2], row % 3 ? 'no' : 'yes']);
  const data = [['x', 'kind', 'class'], ...rows];

  test('a table is found below a title and beside an empty column', async () => {
    const placed = [[null, 'Survey'], [], ...data.map((row) => [null, ...row])];
    const { table, stored, format } = await read(await workbookOf({ data: placed }));
    expect([format, table, stored[0].line]).toEqual(['xlsx', rows, 4]);
  });

  test('the sheet is the first real table, unless chosen', async () => {
    const other = [['z', 'class'], ...times(40, (row) => [row % 3, row % 2])];
    const workbook = await workbookOf({ cover: [['About']], _lookup: other, data, other });
    expect(await read(workbook)).toMatchObject({
      table: rows,
      notes: expect.stringMatching(/Read the sheet "data"/),
    });
    expect((await read(workbook, { sheet: 'Other' })).rows).toBe(40);
    expect((await read(workbook, { sheet: '4' })).rows).toBe(40);
    await expect(read(workbook, { sheet: 'x' })).rejects.toThrow(/no sheet "x". The sheets are "cover"/);
  });

  test.each([
    [styled(45_376, STYLE.date), dayOf('2024-03-25')],
    [styled(45_376.75, STYLE.dateTime), dayOf('2024-03-25T18:00Z')],
    [styled(0.07, STYLE.percent), 7],
    [styled(2.5, STYLE.days), 2.5],
    [styled(2134, STYLE.postcode), '02134'],
    [{ attributes: 't="b"', xml: '<v>1</v>' }, 'TRUE'],
    [{ xml: '<f>1+1</f><v>2</v>' }, 2],
    [
      { attributes: 't="inlineStr"', xml: '<is><r><t>ri</t></r><r><t>ch</t></r><rPh><t>x</t></rPh></is>' },
      'rich',
    ],
  ])('a cell %j is %j', async (cell, value) => {
    const { table } = await read(
      await workbookOf({
        data: [
          ['x', 'class'],
          [cell, 'a'],
          [cell, 'b'],
        ],
      }),
    );
    expect(table[0][0]).toBe(value);
  });

  test('a sheet is chosen by its exact name, and named in the description', async () => {
    const workbook = await workbookOf({ 'Data ': data.slice(0, 11), Data: data });
    expect(await read(workbook, { sheet: 'Data ' })).toMatchObject({ rows: 10, sheet: 'Data ' });
    expect(await read(workbook, { sheet: 'Data' })).toMatchObject({ rows: 30, sheet: 'Data' });
  });

  test('its parts are found through their relations', async () => {
    const { rows, classes } = await read(fixtureBytes('parts-at-root.xlsx'));
    expect([rows, classes.length]).toEqual([8, 2]);
  });

  test.each([
    ['duration', 'number', [0.25, 1, 1.5, 400, -0.5]],
    ['time', 'number', [0.25, 1, 1.5]],
    ['time', 'date', [0, 0.25, 0.75]],
  ])('spans in the style of a %s are days, past 24 hours too', async (style, type, days) => {
    const sheet = [['x', 'class'], ...days.map((span, row) => [styled(span, STYLE[style]), 'ab'[row % 2]])];
    const { table, types } = await read(await workbookOf({ sheet }));
    expect([types, table.map(([span]) => span)]).toEqual([[type], days]);
  });

  test('dates may count from 1904', async () => {
    const sheet = [
      ['x', 'class'],
      [styled(43_914, STYLE.date), 'a'],
    ];
    expect((await read(await workbookOf({ sheet }, { date1904: true }))).table[0][0]).toBe(
      dayOf('2024-03-25'),
    );
  });

  test('errors and formulas with no result are missing', async () => {
    const gaps = [
      [{ attributes: 't="e"', xml: '<v>#SPILL!</v>' }, 'a', 'no'],
      [{ xml: '<f>A2</f><v/>' }, 'a', 'no'],
    ];
    const { columns, notes } = await read(await workbookOf({ data: [...data, ...gaps] }));
    expect(columns[0].missing).toBe(2);
    expect(notes).toMatch(/no saved result for 1 formula \(line 33\)/);
  });

  test('a workbook that is damaged, too large or something else is refused', async () => {
    const workbook = await workbookOf({ data });
    await expect(read(workbook.subarray(0, -40))).rejects.toThrow(/damaged/);
    const stating = (size) => {
      const copy = Buffer.from(workbook);
      copy.writeUInt32LE(size, copy.lastIndexOf('xl/worksheets/0.xml') - 22);
      return copy;
    };
    await expect(read(stating(2 ** 30 + 1))).rejects.toThrow(/limit of 1 GB/);
    await expect(read(stating(100))).rejects.toThrow(/damaged/);
    await expect(read(await zipOf({ mimetype: 'x', 'content.xml': '<a/>' }))).rejects.toThrow(
      /neither an xlsx workbook/,
    );
  });
});

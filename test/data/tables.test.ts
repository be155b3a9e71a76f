import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { fixtureBytes, read, times } from './reading.ts';
import { zipOf } from './workbooks.ts';

const text = fixtureBytes('clean.csv').toString();
const [names, ...rows] = text.trimEnd().split('\n');
const body = `${rows.join('\n')}\n`;
const eachLine = (change) => [names, ...rows].map((line, at) => `${change(line, at)}\n`).join('');
const clean = await read(text);

test('a clean file is read with no warning', () => {
  expect(clean).toMatchObject({
    rows: 60,
    label: 'state',
    types: ['number', 'number', 'category'],
    notes: '',
  });
  expect(clean.table[0]).toEqual([24.22, 35.1, 'Zürich', 'faulty']);
});

describe('gives the same rows as the clean file', () => {
  test.each([
    'clean.csv.gz',
    'excel-european.csv',
    'excel-unicode.txt',
    'typed-labels.csv',
    'r-row-names.csv',
  ])('%s', async (name) => {
    expect((await read(fixtureBytes(name))).table).toEqual(clean.table);
  });

  test.each([
    ['UTF-16 without a mark', Buffer.from(text, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(text, 'latin1')],
    ['gzip files joined', Buffer.concat([gzipSync(text.slice(0, 500)), gzipSync(text.slice(500))])],
    ['decomposed accents', text.normalize('NFD')],
    ['a sep line', `sep=;\n${text.replaceAll(',', ';')}`],
    ['a title with a comma', `Sensors, hall 2\n\n${text}`],
    ['a title with a stray quote', `"Sensors\n${text.replaceAll(/Z\S+h/g, '"$&"')}`],
    ['export details', `Exported,2024-03-01,,\nRows,60,,\nBy,Sensor hub,,\n,,,\n${text}`],
    ['unpadded export details', `Exported,2024-03-01\nRows,60\n${text}`],
    [
      'comments above and between',
      `# one, two, three, four\n${eachLine((line, at) => (at === 9 ? `# moved\n#1,2,x,y\n${line}` : line))}`,
    ],
    ['group names above', `Climate,,Place,\n${text}`],
    ['repeated group names above', `Climate,Climate,Place,Place\n${text}`],
    ['units below', `${names}\n°C,%,,\n${body}`],
    ['types below', `${names}\nfloat,float,string,string\n${body}`],
    ['a header as a comment', `# ${text}`],
    ['a header again in the middle', eachLine((line, at) => (at === 30 ? `\ufeff${names}\n${line}` : line))],
    ['a header three times', eachLine((line, at) => (at % 20 === 10 ? `${names}\n${line}` : line))],
    ['trailing separators', eachLine((line) => `${line},,`)],
    ['trailing separators below the header only', eachLine((line, at) => (at ? `${line},` : line))],
    ['a trailing separator in the header only', eachLine((line, at) => (at ? line : `${line},`))],
    ['an empty first column', eachLine((line) => `,${line}`)],
    ['row names with no name above them', eachLine((line, at) => (at ? `"${at}",${line}` : line))],
    ['a totals row', `${text}Total,3000,,\n`],
    ['notes below', `${text}\nSource: the sensor hub\n(60 rows)\n`],
    [
      'aligned columns',
      eachLine((line) =>
        line
          .split(',')
          .map((cell) => cell.padStart(12))
          .join(''),
      ),
    ],
    ['blanks before quotes', eachLine((line) => `"${line.replaceAll(',', '", "')}"`)],
    ['single quotes', eachLine((line) => `'${line.replaceAll(',', "','")}'`)],
    [
      'a Markdown table',
      eachLine((line, at) => `| ${line.replaceAll(',', ' | ')} |${at ? '' : '\n|---|--:|:---|---|'}`),
    ],
    ['a code fence', `\`\`\`csv\n${text}\`\`\`\n`],
  ])('%s', async (_, content) => {
    const { table, label, columns } = await read(content);
    expect(table).toEqual(clean.table);
    expect([columns.at(-3).name, label]).toEqual(['temperature', 'state']);
  });

  test.each([
    ['plain', body],
    ['below a title', `|1x3 Cross validator\n${body}`],
    ['below a comment', `# logged on Monday, by the hub\n${body}`],
    ['with semicolons and decimal commas', body.replaceAll(',', ';').replaceAll('.', ',')],
    ['with blanks and decimal commas', body.replaceAll(',', ' ').replaceAll('.', ',')],
  ])('no header, %s', async (_, content) => {
    expect(await read(content)).toMatchObject({ table: clean.table, hasHeader: false, label: 'column 4' });
  });

  test('a zip archive with the one file', async () => {
    expect((await read(await zipOf({ 'a/clean.csv': text, '__MACOSX/._clean.csv': '' }))).table).toEqual(
      clean.table,
    );
  });
});

describe('the header', () => {
  const words = times(
    40,
    (row) => `${['red', 'blue'][row % 2]},${['big', 'small', 'wide'][row % 3]},${['y', 'n'][row % 2]}\n`,
  ).join('');
  const spectra = times(40, (row) => `${row % 7}.5,${row % 3}.25,${row % 4}.1,${['a', 'b'][row % 2]}\n`).join(
    '',
  );
  test.each([
    ['text only', `colour,size,edible\n${words}`, true],
    ['text only, without one', words, false],
    ['wavelengths', `400,410,420,kind\n${spectra}`, true],
    ['numbered by pandas', `0,1,2,3\n${spectra}`, true],
    [
      'named like one of its values',
      `x,y\n${times(40, (row) => `${row % 9}.5,${'yn'[row % 2]}\n`).join('')}`,
      true,
    ],
    [
      'free text beside a label',
      `text,mood,n\n${times(40, (row) => `note ${row},${row % 2},${row % 3}\n`).join('')}`,
      true,
    ],
    ['absent, with gaps in the first row', `?,,0.1,a\n${spectra.slice(spectra.indexOf('\n') + 1)}`, false],
    ['absent, with a rare class first', `9,1,5,rare\n${spectra.slice(spectra.indexOf('\n') + 1)}`, false],
    [
      'absent, with colour codes first',
      times(40, (row) => `#${['ff0', '0a0'][row % 2]},${row % 3},${row % 2}\n`).join(''),
      false,
    ],
  ])('%s', async (_, content, hasHeader) => {
    expect(await read(content)).toMatchObject({ hasHeader, rows: 40 });
  });

  test('can be pointed out or denied', async () => {
    expect((await read(`7,8,3,9\n${spectra}`, { headerRow: 1 })).header).toEqual(['7', '8', '3', '9']);
    expect((await read(`400,410,420,kind\n${spectra}`, { headerRow: 0 })).rows).toBe(41);
    expect((await read(`${'preamble\n'.repeat(6000)}${text}`, { headerRow: 6001 })).table).toEqual(
      clean.table,
    );
    await expect(read(text, { headerRow: 99 })).rejects.toThrow(/line 99 holds no column names/);
  });

  test('counts every line that it was told to skip', async () => {
    expect((await read(`one\ntwo\nthree\n${text}`, { headerRow: 4 })).notes).toMatch(/Skipped 3 lines above/);
  });

  test.each([
    ['kind\tn\tsize\tnote\nd\td\tc\ts\nclass\t\t\tmeta', 'kind', ['category', 'number', 'ignored']],
    ['kind\tn\tsize\tnote\nlo hi\tcontinuous\tc\tdiscrete\nclass', 'kind', ['number', 'number', 'category']],
    ['kind\tn\tsize\tnote\nd\td\tc\td\n\t\t\t', 'note', ['category', 'category', 'number']],
  ])('from Orange declares types and the label (%#)', async (header, label, types) => {
    const data = times(8, (row) => `${['lo', 'hi'][row % 2]}\t${row % 3}\t${row}.5\t${'pq'[row % 2]}\n`).join(
      '',
    );
    expect(await read(`${header}\n${data}`)).toMatchObject({ rows: 8, label, types, classes: [{}, {}] });
  });

  test('repeated and empty names are made distinct', async () => {
    const { header, notes } = await read(
      `a,a,,a (2),class\n${times(6, (row) => `1,2,3,4,${row % 2}\n`).join('')}`,
    );
    expect(header).toEqual(['a', 'a (3)', 'column 3', 'a (2)', 'class']);
    expect(notes).toMatch(/Repeated column names/);
  });
});

describe('quotes', () => {
  const cellsOf = async (content) =>
    (await read(content, {}, { keepCells: true }, 5)).chunks[0].cells.map(([first]) => first);

  test('hold separators, quotes and line ends, and lines are still counted', async () => {
    const content = 'note,x,class\n"a, ""b""\r\n\r\nc",1,yes\nplain,2,no\n';
    expect(await cellsOf(content)).toEqual(['a, "b"\n\nc', 'plain']);
    expect((await read(content)).stored.map(({ line }) => line)).toEqual([2, 5]);
  });

  test('may be escaped by a backslash, or be part of the text', async () => {
    expect(await cellsOf('note,x,class\n"say \\"a, b\\" now",1,yes\nz,2,no\n')).toEqual([
      'say "a, b" now',
      'z',
    ]);
    expect(await cellsOf('note\tx\tclass\n"Fine" he said\t1\tyes\n5" pipe\t2\tno\n')).toEqual([
      '"Fine" he said',
      '5" pipe',
    ]);
    expect(await cellsOf('path,x,class\n"C:\\",1,yes\n"D:\\",2,no\n')).toEqual(['C:\\', 'D:\\']);
  });

  test('are text between tabs where they would join rows', async () => {
    const notes = ['plain', '"see you', '"fine" she said', '"one', 'two"', '"last'];
    const content = `note\tx\tclass\n${notes.map((note, row) => `${note}\t${row}\t${row % 2}\n`).join('')}`;
    expect(await cellsOf(content)).toEqual(notes);
    const labelFirst = notes.map((note, row) => `${['ham', 'spam'][row % 2]}\t${note}\n`).join('');
    expect((await read(labelFirst, { label: '1', headerRow: 0 })).rows).toBe(6);
    expect(await cellsOf('note\tx\tclass\n"a\nb\tc"\t1\tyes\nz\t2\tno\n')).toEqual(['a\nb\tc', 'z']);
  });

  test('can be declared ordinary characters', async () => {
    const content = 'size,class\n"5,a\n"6",b\n7",a\n';
    await expect(read(content)).rejects.toThrow(/line 2 .*--quote none/);
    expect((await read(content, { quote: 'none' })).table).toEqual([
      ['"5', 'a'],
      ['"6"', 'b'],
      ['7"', 'a'],
    ]);
  });

  test('that swallow rows are reported', async () => {
    await expect(read(text.replace('Malmö', '"Malmö'))).rejects.toThrow(
      /line 8 opens a quote that is never closed/,
    );
    expect((await read(text.replace('Malmö', '"Malmö').replace(/(58\.5,Malmö)/, '$1"'))).notes).toMatch(
      /spans lines that look like rows \(line 8\)/,
    );
  });
});

describe('rows at the end', () => {
  test('a total is not a class, even where the label is a number', async () => {
    const { classes, notes } = await read(
      `name,x,class\n${times(30, (row) => `n${row},${row % 4},${row % 2}\n`).join('')}Total,45,15\n`,
    );
    expect(classes.map(({ name }) => name)).toEqual(['0', '1']);
    expect(notes).toMatch(/"Total 45 15" \(line 32\)/);
  });

  const rated = `rating,price,bought\n${times(20, (row) => `${['Good', 'Poor'][row % 2]},${row % 7},${['yes', 'no'][row % 2]}\n`).join('')}`;

  test.each([
    ['Average,7,yes', 21],
    ['Total,,no', 21],
    ['Average,3.2,', 20],
    ['Total,57,20', 20],
    ['Total,57,\nAverage,3,no', 20],
    [',,checked by the lab', 20],
    ['Notes,,\nchecked by,,the lab', 20],
    [',,see below\nGood,1,yes', 21],
    [',,yes', 21],
  ])('%j leaves %i rows and no new class', async (end, rows) => {
    expect(await read(`${rated}${end}\n`)).toMatchObject({
      rows,
      classes: [{ name: 'yes' }, { name: 'no' }],
    });
  });

  test.each([
    ['Average,7', 3],
    ['Total,57', 3],
    ['Poor,', 3],
    ['Source: the shop', 2],
  ])('a file to predict that ends in %j has %i rows', async (end, rows) => {
    const like = (await read(rated)).description;
    const content = `rating,price\nGood,1\nPoor,2\n${end}\n`;
    expect((await read(content, {}, { like, labels: 'optional' })).rows).toBe(rows);
  });

  test.each(['Good,,rare', ',,rare\n,,rare'])(
    'a rare class without numbers, %j, is no footer',
    async (end) => {
      expect((await read(`${rated}${end}\n`)).classes[2]).toEqual({
        name: 'rare',
        count: end.split('\n').length,
      });
    },
  );

  test('a class called average is not a total', async () => {
    const content = `class,x\n${times(30, (row) => `${['good', 'bad', 'average'][Math.floor(row / 10)]},${row % 4}\n`).join('')}`;
    expect((await read(content)).rows).toBe(30);
  });
});

test.each(
  [
    [
      'a long row',
      fixtureBytes('ragged.csv'),
      /^input: line 18 has 6 cells, but the column names on line 1 call for 4/,
    ],
    [
      'a row with another separator',
      eachLine((line, at) => (at === 9 ? line.replaceAll(',', ';') : line)),
      /line 10 has 1 cell/,
    ],
    ['decimal commas between commas', eachLine((line) => line.replace('.', ',')), /line 2 has 5 cells/],
    ['nothing', '', /empty/],
    ['blank lines', '\n \n', /empty/],
    ['a header alone', `${names}\n`, /no rows/],
    ['one column', 'a\n1\n2\n', /only one column/],
    ['JSON', '[\n{"a": 1}\n]', /JSON/],
    ['an old workbook', Buffer.from('d0cf11e0a1b11ae10000', 'hex'), /old \.xls/],
    ['gzip with a changed digit', gzipSync(text, { level: 0 }).fill('9', 47, 48), /gzip data is damaged/],
    ['a Parquet file', Buffer.from('PAR1\x15\x04\x15\x00'), /type \.parquet/],
    ['bytes of no known kind', Buffer.from(times(600, (at) => (at * 37) % 251)), /not text/],
    ['Vowpal Wabbit text', "1 | a:4.17 b:3\n-1 2 'tag|f 1:0.5 7:1\n1 |f a:1\n", /Vowpal Wabbit/],
    [
      'rows behind gzip’s padding',
      Buffer.concat([gzipSync(text), Buffer.alloc(9), gzipSync(text)]),
      /damaged/,
    ],
    [
      'rows behind long padding',
      Buffer.concat([gzipSync(text), Buffer.alloc(2 ** 21), gzipSync(text)]),
      /damaged/,
    ],
    ['gzip cut short', gzipSync(text).subarray(0, 300), /gzip data is damaged/],
    [
      'a line over 16 MB',
      `a,b\n1,2\n${'x'.repeat(2 ** 24 + 1)}\n`,
      /line 3 is longer than the limit of 16 MB/,
    ],
    ['too many columns', `${'1,'.repeat(100_000)}a\n`.repeat(2), /limit of 100,000 columns/],
  ].map(([name, content, message]) => ({ name, content, message })),
)('refuses $name', async ({ content, message }) => {
  await expect(read(content)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

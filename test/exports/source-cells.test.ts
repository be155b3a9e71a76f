// How the JavaScript, Python and SQL exports read raw cells and names.
import { execFileSync } from 'node:child_process';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { tableOf } from '../numbers/tables.ts';
import {
  allLanguages,
  hasPython,
  inJavaScript,
  inPython,
  inSqlite,
  learn,
  near,
  ourAnswers,
  sourceOf,
  typed,
} from './languages.ts';
import { calibrated, firstRows, once, parseCsv } from './models.ts';

/** A table as people write it. */
const WRITTEN = tableOf(240, (random, row) => {
  const [day, month] = [1 + random.below(28), 1 + random.below(12)];
  return {
    price: `"$${(500 + 40 * random.below(200)).toLocaleString('en')}.50"`,
    share: `${5 + random.below(90)}%`,
    mass: `${random.between(1, 9).toFixed(2)} kg`,
    euros: `"${(900 + 13.25 * random.below(300)).toLocaleString('de', { minimumFractionDigits: 2 })}"`,
    plain: row % 9 ? random.normal().toFixed(3) : 'NA',
    flag: random.below(2),
    lasted: `${random.below(60)}:${10 + random.below(50)}:00`,
    seen: `${day}/${month}/2023 ${random.below(24)}:30`,
    zip: ['02134', '10001', '00501'][row % 3],
    town: ['New York', 'Malmö', 'None', 'AA', 'Aa', 'O’Hare'][random.below(6)],
    member: ['yes', 'no'][random.below(2)],
    kind: ['a', 'b'][random.below(2)],
  };
});
const writtenModel = once(() =>
  learn(
    WRITTEN,
    { learner: 'newton', kernel: 'gaussian', gamma: 0.02, scale: 'robust', calibrate: false },
    { label: 'kind', types: typed({ zip: 'category', flag: 'number' }) },
  ).then(calibrated),
);
const BASE = parseCsv(WRITTEN)[1];

const CLEAR = {
  price: [
    '$1,234',
    '1234.5',
    '-$20',
    '$-20',
    '+ $2,343.00',
    '$61.-',
    'unknown',
    '($1,200.50)',
    '$2.5k',
    '$0.004M',
    '$3K',
    '3K',
    '1.5e3',
    ' 700 ',
    '',
    'n/a',
    '#DIV/0!',
  ],
  share: ['35 %', '7.5%', '35', '0'],
  mass: ['2kg', '.5 kg', '3', '-'],
  euros: ['1.234', '1.234,5', '1 234,5', '950,5', '961,-'],
  plain: ['-0.5', '+1', '1E-2', '1.', 'NULL', '?'],
  flag: ['true', 'No', '1.0'],
  lasted: ['26:30:00', '0:05:10'],
  seen: [
    '2023-03-05',
    '5/3/2023',
    '05.03.23',
    '2023-03-05T14:30:15.5Z',
    '2023-03-05 14:30:00+02:00',
    '5/3/2023 2:30 PM',
    '5 March 2023',
    'Mar 5, 2023',
    '05-Mar-23',
    '2023-03',
    '2024-02-29',
    'NaT',
  ],
  zip: ['2134', '2134.0', '02134 ', '501', '99999', ''],
  town: ['NEW YORK', ' new york ', 'MALMÖ', 'None', 'AA', 'Aa', 'aa', "O'Hare", 'Paris', 'N/A'],
  member: ['Y', 'TRUE', '0', 'No', '1.0', 'maybe'],
};
/** SQL gives NULL for these. */
const CLEAR_TO_SCRIPTS = {
  town: ['New  York', "'New York'", 'Zürich'],
  zip: ['2134,0'],
  seen: ['5 Sept 2023'],
};
const UNCLEAR = {
  price: ['€20', '12,34,5', 'cheap', '1e999', '--5'],
  share: ['0.35'],
  mass: ['2 lb', '1,234'],
  plain: ['5%', '1.2.3', 'true', 'inf'],
  seen: ['31/2/2023', '3/25/2023', '45000', '2023-03-05 25:00', 'soon', '2023-03-05 10:00 XYZ'],
};
const variantsOf = (cells) =>
  Object.entries(cells).flatMap(([name, list]) =>
    list.map((cell) => ({ name, row: { ...BASE, [name]: cell } })),
  );
/** Each among rows as training had them, from which `predict` takes its clues. */
const amongOthers = async (model, rows) =>
  Promise.all(
    rows.map(
      async (row) => (await ourAnswers(model, Papa.unparse([row, ...parseCsv(firstRows(WRITTEN, 13))])))[0],
    ),
  );

const clearAnswers = once(async () =>
  amongOthers(
    await writtenModel(),
    [CLEAR, CLEAR_TO_SCRIPTS].flatMap(variantsOf).map(({ row }) => row),
  ),
);

describe.each(allLanguages())('$name', ({ run, isThere, isSql }) => {
  const check = test.skipIf(!isThere);

  check('reads cells as training wrote them, and in other clear ways', async () => {
    const model = await writtenModel();
    const own = firstRows(WRITTEN, 40);
    expect(await run(model, parseCsv(own))).toEqual(near(await ourAnswers(model, own), 9));
    const rows = [...variantsOf(CLEAR), ...(isSql ? [] : variantsOf(CLEAR_TO_SCRIPTS))].map(({ row }) => row);
    const [ours, theirs] = [near(await clearAnswers(), 9), await run(model, rows)];
    expect(rows.map((row, at) => [Object.values(row).join('|'), theirs[at]])).toEqual(
      rows.map((row, at) => [Object.values(row).join('|'), ours[at]]),
    );
  });

  check('names the column of a cell that it cannot be sure of', async () => {
    const variants = [...variantsOf(UNCLEAR), ...(isSql ? variantsOf(CLEAR_TO_SCRIPTS) : [])];
    expect(
      await run(
        await writtenModel(),
        variants.map(({ row }) => row),
      ),
    ).toEqual(variants.map(({ name }) => name));
  });

  check('takes typed cells, as a data frame or a database holds them', async () => {
    const model = await writtenModel();
    const typed = {
      ...BASE,
      price: 1234.5,
      share: 35,
      euros: 123.456,
      plain: null,
      flag: true,
      zip: 2134,
      member: false,
    };
    const text = {
      ...BASE,
      price: '1234.5',
      share: '35%',
      euros: '123,4560',
      plain: '',
      flag: '1',
      zip: '02134',
      member: 'no',
    };
    expect(await run(model, [typed])).toEqual(near(await amongOthers(model, [text]), 9));
  });

  check('keeps to the markers and the exact names of training', async () => {
    const text = tableOf(90, (random, row) => ({
      depth: row % 7 ? random.below(50) : -999,
      code: ['01', '007', 'Red', 'red', 'gap'][row % 5],
      kind: 'ab'[random.below(2)],
    }));
    const model = calibrated(await learn(text, {}, { label: 'kind', missing: '-999,gap', exactNames: true }));
    const asked = `${firstRows(text, 12)}\n-999.0,RED,a`;
    expect(await run(model, parseCsv(asked))).toEqual(near(await ourAnswers(model, asked), 9));
    expect(await run(model, [{ depth: 1, code: 7 }])).toEqual(['code']);
  });

  check('keeps names as text', async () => {
    const names = [
      'a"; DROP TABLE new_rows; --',
      "*/ '\\ ${1} `\n\\q",
      '</script>\u2028"""',
      '__proto__',
      'prediction',
    ];
    const cells = ["'); --", '\\', '__proto__', 'x\ny', '{0}%s :name $&'];
    const rows = Array.from({ length: 40 }, (_, row) => [
      ...names.map((_, at) => cells[(row * (at + 1)) % 5]),
      cells[row % 5],
    ]);
    const text = Papa.unparse([[...names, 'class'], ...rows]);
    const model = await learn(text, { calibrate: true }, { label: 'class', headerRow: 1 });
    const asked = rows.map((row) =>
      Object.fromEntries(model.encoding.columns.map(({ name }, at) => [name, row[at]])),
    );
    const given = run === inPython ? `json.loads(${JSON.stringify(JSON.stringify(asked))})` : asked;
    expect(await run(model, given)).toEqual(near(await ourAnswers(model, text)));
    expect(sourceOf(model, 'js')).not.toMatch('</script');
  });
});

test.skipIf(!hasPython)(
  'Python takes its own dates and NaN, except where NaN may have been a category',
  async () => {
    const model = await writtenModel();
    const row = (cells) => `{**${JSON.stringify(BASE)}, ${cells}}`;
    const rows = [
      row('"seen": datetime.datetime(2023, 3, 5, 14, 30), "plain": math.nan, "zip": 501.0'),
      row('"town": math.nan'),
    ];
    const [ours] = await amongOthers(model, [{ ...BASE, seen: '5/3/2023 14:30', plain: '', zip: '00501' }]);
    expect(inPython(model, `[${rows.join()}]`)).toEqual(near([ours, 'town'], 9));
  },
);

test.skipIf(!hasPython)(
  'the SQL is shallow enough for the parser of an older SQLite, such as Python’s',
  async () => {
    const model = await writtenModel();
    const script = `import json, sqlite3, sys
row, select = json.load(sys.stdin)
database = sqlite3.connect(":memory:")
database.execute(f"CREATE TABLE new_rows ({','.join(row)})")
database.execute(f"INSERT INTO new_rows VALUES ({','.join('?' * len(row))})", list(row.values()))
print(json.dumps([database.execute(select).fetchone()[-4:-1]]))`;
    const output = execFileSync('python3', ['-X', 'utf8', '-c', script], {
      input: JSON.stringify([BASE, sourceOf(model, 'sql')]),
    });
    expect(JSON.parse(String(output))).toEqual(near(await amongOthers(model, [BASE])));
  },
);

test('a row that lacks a column is refused', async () => {
  const model = await writtenModel();
  const row = Object.fromEntries(Object.entries(BASE).filter(([name]) => name !== 'mass'));
  expect(await inJavaScript(model, [row])).toEqual([expect.stringMatching('no column "mass"')]);
  expect(() => inSqlite(model, [row])).toThrow(/no such column/);
});

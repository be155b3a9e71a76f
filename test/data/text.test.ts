import { describe, expect, test } from 'vitest';
import { MAX_TERMS, MAX_TEXT_LENGTH } from '../../app/data/columns/text.ts';
import { csvText } from '../../app/data/csv-writer.ts';
import { featureMap, growEncoding, growthNotes, trainingColumnsOf } from '../../app/data/encoding.ts';
import { NO_WORD, TermCounts } from '../../app/data/encoding/terms.ts';
import { termsOf, wordsOf } from '../../app/data/encoding/words.ts';
import { rowCells } from '../../app/data/row-cells.ts';
import { packChunk, unpackChunk } from '../../main/store/chunk-bytes.ts';
import { messages, messageTable, textTable } from '../support/messages.ts';
import { column, encodeAll, read, times, trainOn } from './reading.ts';

const AS_TEXT = { types: [{ column: 'message', type: 'text' }] };
const nameOf = (n) =>
  `${'BCDFGHKLMN'[n % 10]}a${[...String(Math.floor(n / 10))].map((d) => 'bcdfghklmn'[d]).join('o')}`;
const textsOf = ({ description, chunks }) =>
  chunks.flatMap((chunk) =>
    Array.from(chunk.lines, (_, row) => rowCells(description).cellsOf(chunk, row)[0]),
  );

test.each([
  ['Don’t PAY £5 now!', "don't pay £ 5 now !"],
  ['Call 07700900123, ok?', 'call 00000000000 ok ?'],
  ['Ｆｕｌｌ ﬁne İyi 👍', 'full fine iyi 👍'],
  ['Привет, мир', 'привет мир'],
  ['मुझे मदद चाहिए', 'मुझे मदद चाहिए'],
  ['مرحبا بالعالم', 'مرحبا بالعالم'],
  ['我喜欢北京abc', '我 喜欢 北京 abc'],
  ['ฉันรักภาษาไทย', 'ฉัน รัก ภาษา ไทย'],
])('the words of %s', (text, words) => expect(wordsOf(text).join(' ')).toBe(words));

test('a text is known by its words, their stems and their pairs', () => {
  expect(Object.fromEntries(termsOf('No refunds, no'))).toEqual({
    ...{ no: 2, refunds: 1, 'refu…': 1 },
    ...{ 'no refunds': 1, 'refunds no': 1 },
  });
});

test.each([
  ['sentences', 'text', (row) => `the parcel came ${row} days late`],
  ['Chinese sentences', 'text', (row) => `我的包裹晚了${row}天才到请尽快退款`],
  ['headlines', 'text', (row) => `Why The Town Of ${nameOf(row)} Is Running Out Of Water`],
  ['a few set answers', 'category', (row) => `I would rather not say why I chose ${nameOf(row % 6)} at all`],
  ['a thousand merchants', 'category', (row) => `${nameOf(row % 1000)} Coffee Roasters Ltd`],
  ['merchants in small letters', 'category', (row) => `${nameOf(row % 1000)} fish and chips`.toLowerCase()],
  ['people', 'ignored', (row) => `Mr. ${nameOf(row)} van Dijk`],
  ['addresses', 'ignored', (row) => `${row} Long Acre Road, Leeds`],
  ['links', 'ignored', (row) => `https://example.org/how/to/bake/bread?page=${row}`],
  ['mail addresses', 'ignored', (row) => `${nameOf(row)}.smith@example.org`],
  ['IDs', 'ignored', (row) => `ab${row}f-beef-face-cafe-${row}`],
])('a column of %s is %s', async (_, type, cell) => {
  expect((await column('v', times(3000, cell))).type).toBe(type);
});

test('short phrases that are all there is are offered as text', async () => {
  const table = csvText([['query', 'class'], ...times(40, (row) => [`${nameOf(row)} Shoes`, row % 2])]);
  expect((await read(table)).notes).toMatch(/query=text/);
  expect((await read(table, { types: [{ column: 'query', type: 'text' }] })).types).toEqual(['text']);
});

test('a label may stand before its text', async () => {
  const data = await read(
    messages(40)
      .map(([text, , queue]) => `${queue}\t${text}\n`)
      .join(''),
  );
  expect(data).toMatchObject({ label: 'column 1', types: ['text'], rows: 40 });
});

test('the features are tf-idf at unit length, whatever the scaling', async () => {
  const table = 'message,class\nred red car,a\nred bus,b\n,a\n';
  const { encoding, rows, apply } = await trainOn(table, 'robust', AS_TEXT);
  const index = Object.fromEntries(featureMap(encoding).map(({ term, index }) => [term, index]));
  const [red, car] = [1 + Math.log(2), 1.41];
  const length = Math.hypot(red, car);
  expect(rows[0]).toEqual({
    [index.red]: expect.closeTo(red / length),
    [index.car]: expect.closeTo(car / length),
  });
  expect(rows[2]).toEqual({ [index[NO_WORD]]: 1 });
  expect((await apply('message,class\nA blue BUS,a\nnothing known,b\n')).rows).toEqual([
    { [index.bus]: 1 },
    rows[2],
  ]);
});

test('later rows add words, and earlier features keep their meaning', async () => {
  const { encoding, data, rows } = await trainOn(messageTable(messages(60)));
  const like = trainingColumnsOf(encoding);
  const later = await read(
    messageTable(messages(20, { billing: ['voucher'], tech: ['wifi'] })),
    {},
    { like },
  );
  const grown = growEncoding(encoding, later.description, later.chunks, () => []);
  expect(featureMap(grown).slice(0, encoding.features)).toEqual(featureMap(encoding));
  expect(growthNotes(encoding, grown)).toEqual([expect.stringMatching(/^Added 2 words to column "message"/)]);
  expect(encodeAll(grown, data).rows.map(Object.keys)).toEqual(
    rows.map((row) => expect.arrayContaining(Object.keys(row))),
  );
  // The encoding that was left behind still knows nothing of them.
  const used = encodeAll(encoding, later).examples.flatMap(({ indices }) => [...indices]);
  expect(Math.max(...used)).toBeLessThanOrEqual(encoding.features);
});

describe('memory is bounded', () => {
  test('while counting, which keeps the common words', () => {
    const counts = new TermCounts(500);
    for (let row = 0; row < 3000; row++) counts.add(`common w${row}`);
    const ranked = counts.ranked(() => true);
    expect(ranked.length).toBeLessThanOrEqual(500);
    expect(ranked).toContainEqual(['common', 3000]);
  });

  test('in a column that is full', async () => {
    const { encoding, data } = await trainOn(textTable(messages(30)));
    const terms = times(MAX_TERMS.column - 1, (at) => `w${at}`);
    const columns = [{ ...encoding.columns[0], terms, weights: terms.map(() => 1) }];
    const nearlyFull = { ...encoding, columns, features: terms.length };
    const grown = growEncoding(nearlyFull, data.description, data.chunks, () => []);
    expect(grown.features).toBe(MAX_TERMS.column);
    expect(growthNotes(nearlyFull, grown).join()).toMatch(/limit of 120,000 terms/);
  });

  test('in long cells, which are cut and fill a chunk sooner', async () => {
    const data = await read(textTable(times(12, (row) => [`${row} ${'word '.repeat(8000)}`, '', row % 2])));
    expect(data.notes).toMatch(/12 cells of more than 32,000 characters/);
    expect(Math.max(...textsOf(data).map(({ length }) => length))).toBeLessThanOrEqual(MAX_TEXT_LENGTH);
    expect(data.chunks.length).toBeGreaterThan(2);
  });
});

test('a stored chunk keeps its texts, beside labels that are numbers', async () => {
  const texts = ['two\nlines, "quoted"', '', '我喜欢 👍', '=1+1'];
  const table = `message,y\n${texts.map((text, row) => `"${text.replaceAll('"', '""')}",${row}.5\n`).join('')}`;
  const data = await read(table, { ...AS_TEXT, target: 'number' });
  expect(unpackChunk(packChunk(data.chunks[0]))).toEqual(data.chunks[0]);
  expect(textsOf(data)).toEqual(texts);
});

test.each([
  [
    'lines',
    'refund, please\n#crash again\n\n"so" slow\n',
    ['refund, please', '#crash again', '', '"so" slow'],
  ],
  ['one line', 'refund, please', ['refund, please']],
  [
    'one column',
    'Message\nrefund, please\n#crash again\n"two\nlines"\n',
    ['refund, please', '#crash again', 'two\nlines'],
  ],
  [
    'a table',
    'message,queue\n#crash again,\nmy refund,billing\nlast words here,\n',
    ['#crash again', 'my refund', 'last words here'],
  ],
])('a file to predict may be %s', async (_, content, texts) => {
  const like = trainingColumnsOf((await trainOn(textTable(messages(30)))).encoding);
  expect(textsOf(await read(content, {}, { like, labels: 'optional' }))).toEqual(texts);
});

test('a table that lacks the text column is not taken for lines', async () => {
  const { apply } = await trainOn(textTable(messages(30)));
  await expect(apply('id,body\n1,my refund\n2,it crashed\n', 'optional')).rejects.toThrow(
    /"message" is missing/,
  );
});

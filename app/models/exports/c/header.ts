// The C export's header, which names the columns, categories and classes at no cost in bytes.
import { refusesNegatives } from '../histograms.ts';
import type { Lowering } from '../lowering.ts';

/** A string literal of printable ASCII, which can also stand in a comment: it has no `*`, and no `?` to start a trigraph. */
export function literal(text: string): string {
  const spelled = Array.from(new TextEncoder().encode(text), (byte) => {
    const letter = String.fromCharCode(byte);
    return /[ -~]/.test(letter) && !'"\\*?'.includes(letter)
      ? letter
      : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return `"${spelled.join('')}"`;
}

export const identifierOf = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^A-Za-z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 40);

export const signatureOf = ({ head }: Lowering, prefix: string) =>
  head.op === 'number'
    ? `float ${prefix}_predict(const float *row, float *interval)`
    : `int ${prefix}_predict(const float *row, float *probabilities)`;

/** What the function gives for a row that it has no answer to. */
export const refusalOf = ({ head }: Lowering) => (head.op === 'number' ? 'NAN' : '-1');

export function headerOf(lowering: Lowering, prefix: string): { text: string; usage: string } {
  const { columns, sparse, head } = lowering;
  const own = (word: string) => `${prefix.toUpperCase()}_${word}`;
  const taken = new Set(['H', 'COLUMNS', 'CLASSES', 'CLASS_NAMES'].map(own));
  const constant = (words: string[], value: number, about: string) => {
    const wanted = own(words.map((word) => identifierOf(word) || String(value)).join('_')).toUpperCase();
    let name = wanted;
    for (let turn = 2; taken.has(name) || name === own('PREDICT'); turn++) name = `${wanted}_${turn}`;
    taken.add(name);
    return { name, line: `#define ${name} ${value} /* ${about} */` };
  };
  const notes: Record<string, string> = {
    number: '',
    days: ', in days since 1970',
    text: ', as one of its categories below',
    nothing: ', which is not used',
  };
  const places = columns.map(({ name, takes }, at) =>
    constant(['column', name], at, literal(name) + notes[takes]),
  );
  const categories = columns.map(({ name, categories }) =>
    categories.map((category, at) => constant([name, category], at, literal(category))),
  );
  const classes =
    head.op === 'classes' ? head.names.map((name, at) => constant(['class', name], at, literal(name))) : [];

  const shown = columns.findIndex(({ takes }) => takes !== 'nothing');
  const usage = [
    `float row[${own('COLUMNS')}] = {0}${head.op === 'number' ? ', interval[2]' : head.calibration ? `, probabilities[${own('CLASSES')}]` : ''};`,
    shown < 0 ? 'row[0] = 1.5f;' : `row[${places[shown].name}] = ${categories[shown].at(0)?.name ?? '1.5f'};`,
    head.op === 'number'
      ? `float value = ${prefix}_predict(row, interval);`
      : `int answer = ${prefix}_predict(row, ${head.calibration ? 'probabilities' : 'NULL'});`,
  ];
  const answer =
    head.op === 'number'
      ? `It gives the number, and writes the ends of its ${100 * head.share}% interval unless \`interval\` is NULL.`
      : `It gives the position of the class. ${head.calibration ? 'Unless `probabilities` is NULL, it writes one for each class.' : 'This model has no probabilities, so any that are asked for are NAN.'}`;
  const lines = [
    '/* A model from Budgetron, in C99. It allocates nothing, and needs only the maths library.',
    ' *',
    ...usage.map((line) => ` *     ${line}`),
    ' *',
    sparse
      ? ` * row[i] is the feature i + ${sparse.first}, unscaled, and 0 where a row lacks it.`
      : ' * Fill in every column that is used, unscaled. Give NAN for a missing value or an unknown category.',
    ` * ${answer}`,
    ...(refusesNegatives(lowering)
      ? [
          ` * Check for ${refusalOf(lowering)}, which it gives where a feature is negative as the chi-squared kernel sees it.`,
        ]
      : []),
    ' */',
    `#ifndef ${own('H')}\n#define ${own('H')}\n`,
    `#define ${own('COLUMNS')} ${sparse?.count ?? columns.length}`,
    ...places.map(({ line }) => line),
    ...categories.flatMap((list) => (list.length ? ['', ...list.map(({ line }) => line)] : [])),
    ...(head.op === 'classes'
      ? [
          `\n#define ${own('CLASSES')} ${classes.length}`,
          ...classes.map(({ line }) => line),
          `#define ${own('CLASS_NAMES')} {${head.names.map(literal).join(', ')}}`,
        ]
      : []),
    `\n#ifdef __cplusplus\nextern "C"\n#endif\n${signatureOf(lowering, prefix)};\n\n#endif\n`,
  ];
  return { text: lines.join('\n'), usage: usage.join('\n') };
}

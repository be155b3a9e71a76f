import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { captionOf, resultsTable } from '../../app/reports/kinds/registry.ts';
import { latexTable } from '../../app/reports/latex.ts';
import { escapeLatex } from '../../app/reports/latex-text.ts';
import { AWKWARD_NAME, comparison, incrementalStudy } from '../charts/experiments.ts';
import { scratchFolder } from '../support/files.ts';

const range = (length, make) => Array.from({ length }, (_, i) => make(i));
const NAMES = [
  AWKWARD_NAME,
  'γ ≥ 0.5',
  'Zürich–Łódź naïve',
  'Данные',
  '日本語 🔥',
  'W'.repeat(120),
  '[a]',
  '*b',
  '"c"\n\n`d',
];

const grid = (rows, columns, names = NAMES) => ({
  header: ['Data set', ...range(columns, (i) => `Newton (budget ${100 * i})`)],
  rows: range(rows, (row) => [names[row % names.length], ...range(columns, () => '88.88 ± 1.00')]),
  bold: range(rows, (row) => range(columns + 1, (column) => column === 1 + (row % columns))),
  footerRows: 1,
});

/** The lines of the log that tell of an error, or of anything that sticks out of the page. */
function faultsOf(tables, options) {
  const folder = scratchFolder();
  const body = tables.join('\\clearpage\n');
  const document = `\\documentclass[${options}]{article}\\usepackage{booktabs}\\begin{document}\n${body}\\end{document}`;
  writeFileSync(path.join(folder, 'paper.tex'), document);
  const { status, stdout } = spawnSync('pdflatex', ['-interaction=nonstopmode', '-draftmode', 'paper.tex'], {
    cwd: folder,
    encoding: 'utf8',
  });
  return [status, ...stdout.split('\n').filter((line) => /^! |Overfull|too large/.test(line))];
}

test.each([
  ['γ ≥ 0.5', String.raw`$\gamma$ $\geq$ 0.5`],
  ['naïve Łódź', String.raw`na\"{\i}ve \L{}\'{o}d\'{z}`],
  ['cafe\u0301', String.raw`caf\'{e}`],
  ['Данные ẛ', 'Dannye s'],
  ['--rate -1', '-{}-rate $-$1'],
])('%s is written as %s', (text, code) => {
  expect(escapeLatex(text)).toBe(code);
});

test('a table of 10 by 10 is set in two parts, with every cell, and the best in bold', () => {
  const text = latexTable(grid(10, 10, ['mammography']), '');
  expect([/toprule/g, /88\.88/g, /textbf/g].map((part) => text.match(part).length)).toEqual([2, 100, 10]);
});

test.skipIf(spawnSync('pdflatex', ['--version']).error).each(['10pt', '12pt,a4paper'])(
  'pdflatex sets every table in an article of %s with no overfull box',
  (options) => {
    const race = comparison(['pa1', 'rbp', 'svm'], { rows: 100, repeats: 3, testRows: 50 });
    const experiments = [race, incrementalStudy()].map((own) => ({ ...own, datasetName: NAMES.join('') }));
    const text = fc.oneof(fc.string({ maxLength: 30, size: 'max' }), fc.string({ unit: 'grapheme' }));
    const random = fc.integer({ min: 2, max: 9 }).chain((length) => {
      const row = fc.array(text, { minLength: length, maxLength: length });
      return fc.record({ header: row, rows: fc.array(row, { maxLength: 4 }) });
    });
    const tables = [
      ...experiments.map((experiment) => latexTable(resultsTable(experiment), captionOf(experiment))),
      ...[grid(10, 10), grid(100, 3), grid(3, 25)].map((table) => latexTable(table, NAMES.join(' '))),
      ...fc
        .sample(random, { seed: 1, numRuns: 40 })
        .map((table) => latexTable(table, table.header.join(' '))),
    ];
    expect(faultsOf(tables, options)).toEqual([0]);
  },
);

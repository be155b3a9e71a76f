import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { LEARNERS } from '../../app/learners/registry.ts';
import { root } from '../support/files.ts';

test('the manual says of each learner what the form does', () => {
  const manual = readFileSync(path.join(root, 'docs/learners.md'), 'utf8').replace(/\s+/g, ' ');
  const texts = LEARNERS.flatMap(({ name, citation, summary, guarantee }) => [
    `\`${name}\``,
    citation,
    summary,
    guarantee,
  ]);
  expect(texts.filter((text) => !manual.includes(text))).toEqual([]);
});

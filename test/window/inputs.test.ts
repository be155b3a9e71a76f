import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { times } from '../data/reading.ts';
import { browserTest, test } from './fixture.ts';

test('the preview shows what a cell was read as, where that differs', async ({ user }) => {
  const rows = ['144,-;12.03.55;08:30;2;a', 'n/a;01.05.90;17:00;3;b', '5;01.05.91;09:00;4;'];
  await user.drop('prices.csv', Buffer.from(['price;born;at;size;class', ...rows].join('\n')));
  expect(await user.rowsOf('First rows')).toEqual([
    ['a', '144,- → 144', '12.03.55 → 1955-03-12', '08:30 → 08:30:00', '2'],
    ['b', 'n/a → missing', '01.05.90 → 1990-05-01', '17:00 → 17:00:00', '3'],
    ['row left out', '5', '01.05.91', '09:00', '4'],
  ]);
  expect(await user.chart('Histogram of at').getAttribute('aria-label')).toMatch(/at\. 08:30:00: 1/);
  await user.dialog.getByTitle('a: 1 row', { exact: true }).waitFor();
  await user.page.getByText('Encoding, quotes').click();
  const [short, long] = [user.select('Quotes'), user.field('Missing values')];
  expect((await long.boundingBox()).y).toBe((await short.boundingBox()).y);
  await user.button('Cancel').click();
});

test('a file to predict shows the columns that have moved', async ({ user, program }) => {
  const fileOf = (name, factor) => {
    const rows = times(
      200,
      (row) => `${factor * ((row * 37) % 200)},${(row * 7) % 11},${(row * 37) % 200 > 120}`,
    );
    writeFileSync(path.join(program.folder, name), ['minutes,calls,class', ...rows].join('\n'));
    return path.join(program.folder, name);
  };
  await user.importFirst(fileOf('may.csv', 1));
  await user.pickLearners('Perceptron');
  await user.run();
  await user.link('Perceptron').click();
  await user.link('Predict a file').click();
  await user.chooseFile(() => user.button('Choose a file…').click(), fileOf('june.csv', 60));
  await user.saved(() => user.button('Predict and save…').click());
  expect(await user.region('Moved columns').textContent()).toMatch(/1 column has moved.*minutes/s);
  expect(await user.chart('Training, minutes').getAttribute('aria-label')).toMatch(/: 100%/);
});

browserTest('an upload can be cancelled', async ({ user }) => {
  await user.page.route('**/api/upload*', () => undefined);
  const failed = user.page.waitForEvent('requestfailed');
  await user.drop('large.csv', Buffer.from('x,class\n1,a\n2,b\n'));
  await user.button('Cancel', user.region('Notices')).click();
  expect((await failed).url()).toMatch(/upload/);
  await expect.poll(() => user.region('Notices').textContent()).toBe('');
  expect(await user.dialog.count()).toBe(0);
});

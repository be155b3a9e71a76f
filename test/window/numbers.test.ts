import { expect } from 'vitest';
import { readData } from '../../main/library.ts';
import { stone, tableOf } from '../numbers/tables.ts';
import { fileWith } from '../support/files.ts';
import { test } from './fixture.ts';

test('goes from a file of prices to a workbook of prices with ranges', async ({ user }) => {
  await user.chooseFile(
    () => user.button('Fit a model to your data…').click(),
    fileWith('stones.csv', tableOf(300, stone)),
  );
  await user.chart('Histogram of the label').waitFor();
  expect(await user.radio('A number').isChecked()).toBe(true);
  expect(await user.dialog.textContent()).not.toMatch(/→\s+missing|is as likely/);
  await user.confirmImport();
  await user.field('Budget').fill('12');
  await user.run('Fit a model');
  expect((await user.rowsOf('Metrics')).map(([metric]) => metric)).toEqual(['RMSE', 'MAE', 'R²', 'Coverage']);

  await user.page.getByText(/"price" is off by [\d,.]+ \(/).waitFor();
  await user.link('Use the model').click();
  await user.link('Evaluate').click();
  await user.chart('Errors against the prediction').waitFor();
  await user.link('Try an example').click();
  await user.status('Predicted number').waitFor();
  await user.link('Predict a file').click();
  await user.chooseFile(
    () => user.button('Choose a file…').click(),
    fileWith('new.csv', 'carat,cut,depth\n0.5,Good,60\n1.5,Good,61\n'),
  );
  await user.select('Save as').selectOption('Excel workbook (.xlsx)');
  const { bytes } = await user.saved(() => user.button('Predict and save…').click());
  const rows = [...(await readData(fileWith('out.xlsx', bytes), { label: 'prediction', target: 'number' }))];
  expect(rows[1].label / 7172).toBeCloseTo(1, 0.5);
  for (const { label, features } of rows) {
    expect(features['low (90%)']).toBeLessThan(label);
    expect(features['high (90%)']).toBeGreaterThan(label);
  }

  await user.drop('again.xlsx', bytes);
  await user.heading('again.xlsx').waitFor();
  await user.table('First rows').waitFor();
  await user.select('Save as').selectOption('CSV');
  await user.page.getByText('Commas divide its cells.').waitFor();
  await user.link('Go on training').click();
  await user.page.getByText('may bring new categories').waitFor();
});

test('takes ratings as a number on request, and offers only the learners for one', async ({ user }) => {
  const ratings = tableOf(200, (random, row) => ({ age: (row % 5) + random.next(), stars: 1 + (row % 5) }));
  await user.chooseFile(() => user.button('Import data…').click(), fileWith('ratings.csv', ratings));
  await user.heading('5 classes').waitFor();
  await user.dialog.getByText('A number').click();
  await user.chart('Histogram of the label').waitFor();
  await user.confirmImport();
  await user.page.getByRole('button', { name: /^Pick from all/ }).click();
  await user.checkbox('KRLS').waitFor();
  expect(await user.checkbox('Forgetron').count()).toBe(0);
  await user.run();
  await user.chart('Online RMSE').waitFor();
  await user.page.locator('.regions').scrollIntoViewIfNeeded();
  await user.chart('The curve').waitFor();
});

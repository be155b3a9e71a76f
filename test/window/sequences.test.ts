import { expect } from 'vitest';
import { csvOf, runs } from '../sequences/tables.ts';
import { fileWith } from '../support/files.ts';
import { test } from './fixture.ts';

test('labels the sequences of a file, and offers only what applies to them', async ({ user }) => {
  const file = fileWith('runs.csv', csvOf(runs(80)));
  await user.chooseFile(() => user.button('Fit a model to your data…').click(), file);
  await user.select('Type of machine').selectOption('Sequence');
  await user.dialog.getByText(/"m0" in column "machine" comes back on line \d+/).waitFor();
  await user.select('Type of run').selectOption('Sequence');
  await user.dialog.getByText('it marks the sequences').waitFor();
  await user.confirmImport();

  await user.field('Passes').fill('2');
  expect(await user.page.getByRole('form').textContent()).not.toMatch(
    /Fit a model|Tune|Probabilities|Late or/,
  );
  await user.run();
  for (const title of ['Online mistakes by row', 'Mistakes by sequence', 'Model size'])
    await user.chart(title).waitFor();
  await user.button('Export all charts').waitFor();
  expect((await user.rowsOf('Results')).map(([title]) => title)).toEqual([
    'PA-I',
    'PA-I row by row',
    'Perceptron',
    'Perceptron row by row',
  ]);

  await user.link('PA-I').click();
  const [[name, toItself, , backwards]] = await user.rowsOf('Transition weights');
  expect([name, Number(toItself) > 0, backwards[0]]).toEqual(['a', true, '−']);
  expect(await user.page.getByRole('navigation', { name: 'Model' }).textContent()).not.toMatch(
    /Try|Label rows/,
  );
  await user.link('Evaluate').click();
  const first = user.region('Sequences').getByRole('figure').first();
  const errors = parseInt(await first.textContent());
  expect(await first.getByText('predicted as').count()).toBe(errors);
});

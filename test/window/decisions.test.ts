import { expect } from 'vitest';
import { loans } from '../support/loans.ts';
import { fileWith } from '../support/files.ts';
import { test } from './fixture.ts';

test('an analyst goes from a table of loans to the 100 riskiest, with their probabilities', async ({
  user,
}) => {
  const { page } = user;
  await user.importFirst(fileWith('loans.csv', loans(3000, 1)));
  await user.pickLearners('Newton');
  await user.field('Budget').fill('3');
  await user.run();
  await user
    .region('Results')
    .getByText(/only ever names "good".*“Cost of a miss”/)
    .waitFor();
  await user.region('Results').getByText('No better than the baseline').waitFor();

  await user.field('Budget').fill('30');
  await user.select('Judge by').selectOption('AUC');
  await user.run();
  await user.region('Results').getByText('Best', { exact: true }).waitFor();
  await user.link('Newton').click();
  await user.link('Evaluate').click();

  // The held-out share is evaluated unasked. A cost, and then the slider, move the matrix and the cost together.
  const matrix = async () =>
    (await user.rowsOf('Confusion matrix')).map((cells) => cells.slice(1).map(Number));
  const costOf = ([[, missed], [falseAlarms]]) => falseAlarms + 20 * missed;
  const shownCost = async () =>
    Number(
      /Cost\s*([\d,]+)/.exec(await user.region('Threshold').locator('dl').innerText())[1].replace(',', ''),
    );
  const before = await matrix();
  expect(before.flat().reduce((a, b) => a + b)).toBe(600);
  for (const title of ['Precision and recall', 'Lift', 'ROC curve', 'Reliability'])
    await user.chart(title).waitFor();
  await page.getByRole('slider', { name: 'Threshold' }).fill('0.2');
  await expect.poll(matrix).not.toEqual(before);
  await user.field('Cost of a miss').fill('20');
  await user.region('Threshold').getByText('4.8%').waitFor();
  const priced = await matrix();
  expect(await shownCost()).toBe(costOf(priced));
  expect(costOf(priced)).toBeLessThan(costOf(before));
  await user.button('Keep in the model').click();
  await page.getByText('4.8% for bad').waitFor();
  await page.reload();
  expect(await matrix()).toEqual(priced);

  await user.link('Predict a file').click();
  const applicants = loans(1000, 2).replace(/,(outcome|good|bad)$/gm, '');
  await user.chooseFile(() => user.button('Choose a file…').click(), fileWith('applicants.csv', applicants));
  await user.select('Rows').selectOption('Likeliest to be bad');
  const { bytes } = await user.saved(() => user.button('Predict and save…').click());
  const [header, ...rows] = bytes
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect(header).toEqual([
    'rate',
    'income',
    'term',
    'prediction',
    'probability of bad',
    'probability of good',
    'line',
  ]);
  const risks = rows.map((cells) => Number(cells[4]));
  expect([rows.length, risks, rows[0][3]]).toEqual([100, risks.toSorted((a, b) => b - a), 'bad']);
  expect(applicants.split('\n')[rows[0][6] - 1]).toBe(rows[0].slice(0, 3).join(','));
  expect(await user.rowsOf('Ranked list')).toHaveLength(100);
});

import { expect } from 'vitest';
import { fixture } from '../support/files.ts';
import { test } from './fixture.ts';

async function applyPreset(user, title) {
  await user.goTo('New experiment');
  await user.page.getByRole('button', { name: new RegExp(`^Preset ${title}`) }).click();
  await user.heading(title).waitFor();
}

test('the incremental study draws both methods, and its verdict agrees with its charts', async ({ user }) => {
  await applyPreset(user, 'Incremental against batch');
  await user.field('Folds').fill('4');
  await user.field('Steps').fill('5');
  await user.run();

  const accuracy = await user.chart('Accuracy').getAttribute('aria-label');
  const [incremental, batch] = [...accuracy.matchAll(/SVM ends at ([\d.]+)%.*?after 5\./g)].map(([, end]) =>
    Number(end),
  );
  expect(Math.min(incremental, batch)).toBeGreaterThan(85);
  expect(await user.chart('Model size').getAttribute('aria-label')).toMatch(
    /Incremental SVM ends.*Batch SVM ends/,
  );
  const verdict = await user.region('Verdict').textContent();
  expect(Number(/incremental SVM ends at ([\d.]+)%/.exec(verdict)[1])).toBeCloseTo(incremental, 0);
  expect(verdict).toMatch(/Gap to batch.*Largest drop.*Data kept/s);
  expect(await user.region('Minimality test').textContent()).toMatch(/\d+ of 1,200/);
  expect(await user.rowsOf('Steps')).toHaveLength(5);
});

test('a sweep names the smallest model near the best, and opens it', async ({ user }) => {
  await user.pickSample('Rings');
  await user.radio('Sweep').check();
  await user.pickLearners('Forgetron', 'Batch SVM');
  await user.field('Budgets').fill('3, 20, 80');
  await user.run();
  expect((await user.rowsOf('Results')).map(([title]) => title)).toEqual([
    ...[3, 20, 80].map((budget) => `Forgetron (budget ${budget})`),
    'Batch SVM',
  ]);

  const tolerance = user.page.getByRole('textbox', { name: /Smallest model within/ });
  await tolerance.fill('0');
  expect(await user.status('Smallest model').textContent()).not.toContain('budget 3)');
  await tolerance.fill('100');
  expect(await user.status('Smallest model').textContent()).toMatch(
    /Forgetron \(budget 3\).*with\s+3 vectors/s,
  );
  await user.button('Open this model').click();
  expect(await user.rowsOf('Support vectors')).toHaveLength(3);

  // The smallest model's point is the leftmost place where the chart offers a click.
  await user.page.goBack();
  const chart = user.chart('Test error against size');
  await user.button('Forgetron', user.region('Test error against size')).waitFor();
  const position = await chart.evaluate((canvas) => {
    const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const isColoured = (at) => data[at + 3] === 255 && Math.abs(data[at] - data[at + 1]) > 50;
    for (let x = 0; x < width; x++)
      for (let y = 0; y < height; y++) if (isColoured(4 * (y * width + x))) return { x: x + 2, y };
  });
  await chart.click({ position });
  expect(await user.rowsOf('Support vectors')).toHaveLength(3);
});

test('tuning shows what it tried, and the model has what it chose', async ({ user }) => {
  await user.pickSample('Rings');
  await user.pickLearners('PA-I');
  await user.checkbox('Low precision').check();
  await user.run('Tune and run');
  const trials = await user.rowsOf('Trials of PA-I');
  expect(trials.length).toBeGreaterThan(5);
  const [, gamma, C] = /Gamma ([\d.]+), C ([\d.]+)/.exec(trials[0][0]);
  expect(await user.region('Command line').textContent()).toContain('--low-precision');
  await user.link('PA-I').click();
  expect(await user.region('PA-I').textContent()).toContain(`gamma ${gamma}, low precision · C ${C}`);
});

test('the presets fill in the form, and the Adult9 one asks for its file', async ({ user }) => {
  await applyPreset(user, 'Tracking a drifting target');
  expect(await user.select('Order').inputValue()).toBe('file');
  await user.checkbox('Slow motion').uncheck();
  await user.run();
  await user.chart('Recent mistakes').waitFor();

  await applyPreset(user, 'Adult9 comparison');
  await user.page.getByText(/published in the LIBSVM data set collection/).waitFor();
  await user.chooseFile(() => user.button('Import a9a…').click(), fixture('windows.svm'));
  await user.confirmImport();
  await user.run();
  await expect.poll(() => user.region('Command line').textContent()).toMatch(/--match-budget 1500/);
  expect(await user.field('Gamma').inputValue()).toBe('0.02');
  expect(await user.field('Budget').inputValue()).toBe('1500');
  expect(await user.rowsOf('Results')).toHaveLength(6);
});

import { expect } from 'vitest';
import { marginPerceptron } from '../support/plugins.ts';
import { withOwnProgram } from './fixture.ts';

const test = withOwnProgram('--plugin', marginPerceptron);

test('a plug-in’s learner is in the form, the charts and the command', async ({ user }) => {
  await user.goTo('New experiment');
  await user.switchToSample('Rings');
  await user.checkbox('Margin Perceptron').check();
  await user.button('Details of Margin Perceptron').click();
  await user.field('Least margin').fill('-1');
  // Only the plug-in can judge its parameters: when the data is looked at again, and when the run starts.
  await user.field('Gamma').fill('3');
  await user.alert.getByText(/must be a number from 0, not -1/).waitFor();
  await user.field('Least margin').fill('-2');
  await user.button('Run').click();
  await user.alert.getByText(/must be a number from 0, not -2/).waitFor();
  await user.page.getByText('Reading the data').waitFor({ state: 'hidden' });
  await user.field('Least margin').fill('0.5');
  await user.alert.waitFor({ state: 'hidden' });
  await user.run();
  expect((await user.rowsOf('Results')).at(-1)[0]).toBe('Margin Perceptron');
  await user.region('Learning curves').getByText('Margin Perceptron').first().waitFor();
  expect(await user.region('Command line').innerText()).toMatch(
    /--plugin \S+margin-perceptron\.ts[^]*--least-margin 0\.5/,
  );
  await user.goTo('Models');
  await user.link('Margin Perceptron on Rings').click();
  await user.page.getByText(/Least margin 0\.5 · from the plug-in/).waitFor();
});

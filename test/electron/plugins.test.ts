import { expect, test } from 'vitest';
import { marginPerceptron, pluginWith } from '../support/plugins.ts';
import { launch } from './launch.ts';

test('plug-ins come from the launch and from the dialog, and one that clashes is refused there', async () => {
  const { call, dialog, menuItem } = await launch({ args: [`--plugin=${marginPerceptron}`] });
  const names = async () => (await call('learners.plugins', {})).map(({ name }) => name);
  const pick = (file) => {
    dialog.showOpenDialog.mockResolvedValueOnce({ canceled: false, filePaths: [file] });
    menuItem('Load a Plug-in…').click();
  };
  await expect.poll(names).toEqual(['margin-perceptron']);
  pick(pluginWith('mine'));
  await expect.poll(names).toEqual(['margin-perceptron', 'mine']);
  pick(pluginWith('other', '', 'parameters: { gamma: { default: 1 } },'));
  await expect.poll(() => dialog.showMessageBox.mock.lastCall?.[1].detail).toMatch(/other\.js clashes/);
  expect(await names()).toHaveLength(2);
});

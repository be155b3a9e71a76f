import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { openWorkbench } from '../support/workbench.ts';
import { desktopTest } from '../window/fixture.ts';

const quit = ({ electron }) => electron.evaluate(({ app }) => void setImmediate(() => app.quit()));

/** A crash would leave the workspace's log and lock behind. */
async function expectCleanEnd(program) {
  expect(await program.shell.exited).toBe(0);
  expect(readdirSync(path.dirname(program.workspace))).toEqual(['workspace.sqlite']);
}

/** Gives a function that reads what the taskbar was last told. */
async function watchTaskbar({ electron }) {
  const shown = await electron.evaluateHandle(({ BrowserWindow }) => {
    const shown = [];
    BrowserWindow.getAllWindows()[0].setProgressBar = (fraction) => shown.push(fraction);
    return shown;
  });
  return () => shown.evaluate((all) => all.at(-1));
}

desktopTest('quitting during a run asks first, and leaves the run to resume', async ({ user, program }) => {
  async function quitAnd(choice) {
    await quit(program.shell);
    const { buttons, answer } = await program.shell.dialog('showMessageBox');
    await answer({ response: buttons.indexOf(choice) });
  }
  await user.startLongExperiment();
  await expect.poll(await watchTaskbar(program.shell)).toSatisfy((shown) => shown > 0 && shown < 1);
  await quitAnd('Keep working');
  await user.until('Running');
  await quitAnd('Quit');
  await expectCleanEnd(program);

  await user.restart();
  await user.table('Experiments').getByRole('link').click();
  await user.until('Interrupted');
  await user.button('Resume').click();
  await user.link('Perceptron').waitFor();
  await user.button('Cancel').click();
  await user.until('Cancelled');
  await expect.poll(await watchTaskbar(program.shell)).toBe(-1);
  await quit(program.shell);
  await expectCleanEnd(program);
});

const ENDINGS = {
  'Windows shuts down': ({ electron }) =>
    electron.evaluate(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows();
      for (const name of ['query-session-end', 'session-end']) setImmediate(() => window.emit(name));
    }),
  ...(process.platform !== 'win32' && { 'it gets SIGTERM': (shell) => shell.stop('SIGTERM') }),
};

desktopTest.for(Object.keys(ENDINGS))(
  'when %s, the app asks nothing and leaves the run to resume',
  async (ending, { user, program }) => {
    await user.startLongExperiment();
    await ENDINGS[ending](program.shell);
    await expectCleanEnd(program);
    const { call, workbench } = openWorkbench(program.workspace);
    expect(await call('experiments.list')).toMatchObject([{ status: 'interrupted' }]);
    await workbench.close();
  },
);

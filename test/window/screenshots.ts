// Follows the guide's two walks on generated data, and redraws the pictures in docs/images/: npm run screenshots
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Random } from '../../app/core/random.ts';
import { root } from '../support/files.ts';
import { openWindow } from '../support/window.ts';
import { userOf } from './user.ts';

const VIEWPORT = { width: 1440, height: 810 };
const folder = mkdtempSync(path.join(tmpdir(), 'budgetron-screenshots-'));

function written(name, text) {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

/** Loans go bad when they are large for the income, and for the youngest and oldest. The branch makes no difference. */
function loanTable(rows, seed, { labelled }) {
  const random = new Random(seed);
  const lines = Array.from({ length: rows }, (_, row) => {
    const [age, term] = [20 + random.below(56), random.below(2)];
    const [income, amount] = [50_000, 12_000].map((usual) => usual * Math.exp(0.4 * random.normal()));
    const risk = 2.5 * Math.log(amount / income) + ((age - 47) / 15) ** 2 - term - 0.8;
    return [
      `L${seed * 10_000 + row}`,
      age,
      random.next() < 0.03 ? '' : Math.round(income),
      100 * Math.round(amount / 100),
      ['short', 'long'][term],
      ['north', 'south', 'east', 'west'][random.below(4)],
      random.next() < 1 / (1 + Math.exp(-risk)) ? 'bad' : 'good',
    ];
  });
  const header = ['loan', 'age', 'income', 'amount', 'term', 'branch', 'outcome'];
  return [header, ...lines].map((cells) => (labelled ? cells : cells.slice(0, -1)).join()).join('\n');
}

const [, rule] = /```js\n([^]*?)```/.exec(readFileSync(path.join(root, 'docs/guide.md'), 'utf8'));
const { page, close } = await openWindow({
  viewport: VIEWPORT,
  args: ['--plugin', written('mine.js', rule)],
});
page.setDefaultTimeout(120_000);
const user = userOf(page);

async function shoot(name, { subject = page, ...size } = {}) {
  await page.setViewportSize({ ...VIEWPORT, ...size });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(600);
  await subject.screenshot({ path: path.join(root, 'docs/images', `${name}.png`) });
}

async function walkAsAnalyst() {
  const loans = written('loans.csv', loanTable(4000, 1, { labelled: true }));
  await user.chooseFile(() => user.button('Fit a model to your data…').click(), loans);
  await user.table('First rows').waitFor();
  await shoot('import', { subject: user.dialog, height: 861 });
  await user.confirmImport();

  await user.field('Cost of a miss').fill('5');
  await user.run('Fit a model');
  await shoot('fit', { height: 1240 });

  await user.link('Use the model').click();
  await user.link('Evaluate').click();
  await user.table('Confusion matrix').waitFor();
  await shoot('evaluate', { height: 855 });

  await user.link('Try an example').click();
  await user.field('age').fill('23');
  await user.field('amount').fill('30000');
  await user.select('term').selectOption('short');
  await user.table('Deciding columns').waitFor();
  await shoot('model', { height: 1040 });

  await user.link('Predict a file').click();
  const applicants = written('applicants.csv', loanTable(500, 2, { labelled: false }));
  await user.chooseFile(() => user.button('Choose a file…').click(), applicants);
  await user.select('Rows').selectOption('Likeliest to be bad');
  await user.field('How many').fill('50');
  await user.saved(() => user.button('Predict and save…').click());
  await user.region('Notices').getByRole('button').click();
  await shoot('ranking', { height: 885 });
}

async function compareOnCheckerboard(...learners) {
  await user.pickSample('Checkerboard');
  await user.radio('Comparison').check();
  await user.field('Gamma').fill('10');
  await user.field('Repeats').fill('5');
  await user.pickLearners(...learners);
  await user.run();
}

async function walkAsResearcher() {
  await compareOnCheckerboard('Margin Perceptron', 'Perceptron', 'Projectron++');
  await shoot('rule', { height: 845 });
  await user.button('Export both charts').click();
  await page.getByRole('menuitem', { name: 'For print…' }).click();
  await user.radio('Two columns').check();
  await user.dialog.getByText(/^7 × /).waitFor();
  await shoot('print', { subject: user.dialog, width: 1100, height: 700 });
  await user.saved(() => user.button('Save…').click());
  await user.region('Notices').getByRole('button').click();
}

async function showTheRest() {
  await user.pickSample('Rings');
  await page.getByRole('button', { name: /Incremental against batch/ }).click();
  await user.heading('Incremental against batch').waitFor();
  await user.run();
  await page.emulateMedia({ colorScheme: 'dark' });
  await shoot('incremental');
  await page.emulateMedia({ colorScheme: 'light' });

  await user.pickSample('Spirals');
  await user.radio('Sweep').check();
  await user.field('Gamma').fill('4');
  await user.field('Budgets').fill('10, 20, 40, 80, 160');
  await user.pickLearners('Newton', 'Projectron++', 'Forgetron', 'Batch SVM');
  await user.run();
  await shoot('sweep', { subject: user.region('Test error against size') });
  await user.select('Learner to show').selectOption('Newton (budget 80)');
  await user.chart('Decision regions').scrollIntoViewIfNeeded();
  await user.region('Decision regions').getByText('Newton (budget 80)').and(page.locator('p')).waitFor();
  await user.button('first').waitFor();
  await shoot('regions', { subject: user.region('Decision regions') });

  const forgetful = ['Forgetron', 'Random Budget Perceptron'];
  await compareOnCheckerboard('Newton', 'Projectron++', 'Projectron', ...forgetful, 'Perceptron');
  await shoot('comparison', { width: 1640, height: 900 });
}

try {
  await walkAsAnalyst();
  await walkAsResearcher();
  await showTheRest();
} finally {
  await close();
  rmSync(folder, { recursive: true });
}

// Redraws the pictures in docs/images/ from generated data: npm run screenshots
import path from 'node:path';
import { Random, STREAMS } from '../../app/core/random.ts';
import { findSample } from '../../app/data/samples.ts';
import { root } from '../support/files.ts';
import { openWindow } from '../support/window.ts';
import { userOf } from './user.ts';

/** The Rings sample as a spreadsheet would hold it: with row numbers, a category and some gaps. */
function sensorTable() {
  const random = new Random(1, STREAMS.sample);
  const rows = Array.from({ length: 2000 }, (_, row) => {
    const { features, label } = findSample('rings').draw(random, 0);
    const humidity = random.next() < 0.03 ? '' : (50 + 20 * features[1]).toFixed(1);
    const site = ['north', 'north', 'south', 'east', 'west'][random.below(5)];
    return [row + 1, (21 + 6 * features[0]).toFixed(2), humidity, site, label ? 'faulty' : 'fine'].join();
  });
  return ['id,temperature,humidity,site,state', ...rows].join('\n');
}

const { page, close } = await openWindow({ viewport: { width: 1600, height: 920 } });
page.setDefaultTimeout(120_000);
const user = userOf(page);

async function shoot(name, subject = page) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(600);
  await subject.screenshot({ path: path.join(root, 'docs/images', `${name}.png`) });
}

try {
  await user.button('Run a first comparison').waitFor();
  await shoot('welcome');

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
  await shoot('sweep', user.region('Test error against size'));
  await user.select('Learner to show').selectOption('Newton (budget 80)');
  await user.chart('Decision regions').scrollIntoViewIfNeeded();
  await user.region('Decision regions').getByText('Newton (budget 80)').and(page.locator('p')).waitFor();
  await user.button('first').waitFor();
  await shoot('regions', user.region('Decision regions'));

  await user.drop('sensors.csv', sensorTable());
  await user.table('First rows').waitFor();
  await shoot('import', user.dialog);
  await user.confirmImport();
  await user.run();
  await user.link('Newton').click();
  await user.link('Try an example').click();
  await user.field('temperature').fill('27');
  await user.field('humidity').fill('38');
  await user.table('Deciding columns').waitFor();
  await shoot('model');

  await user.goTo('New experiment');
  await user.radio('Fit a model').check();
  await user.select('Training data').selectOption('sensors.csv');
  await user.button('Fit a model').click();
  await user.until('Finished');
  await shoot('fit');

  await user.pickSample('Checkerboard');
  await user.radio('Comparison').check();
  await user.pickLearners(
    'Newton',
    'Projectron++',
    'Projectron',
    'Forgetron',
    'Random Budget Perceptron',
    'Perceptron',
  );
  await user.field('Gamma').fill('8');
  await user.field('Repeats').fill('5');
  await user.run();
  await shoot('comparison');
} finally {
  await close();
}

import { expect } from 'vitest';
import { test } from './fixture.ts';

async function compare(user) {
  await user.pickSample('Rings');
  await user.pickLearners('Perceptron', 'Forgetron', 'Projectron++');
  await user.field('Budget').fill('10');
  await user.field('Repeats').fill('3');
  await user.run();
}

test('repeats give a sortable table with a paired test, and the history keeps names and notes', async ({
  user,
}) => {
  await compare(user);
  await user.button('Vectors').click();
  await user.button('Vectors').click();
  const rows = await user.rowsOf('Results');
  expect(rows[0][0]).toBe('Perceptron');
  expect(rows[0][1]).toMatch(/^[\d.]+% ± [\d.]+%$/);
  expect(rows.filter((row) => /points p [=<]/.test(row.at(-1)))).toHaveLength(2);

  await user.button('Rename').click();
  await user.field('Name').fill('Tight budget');
  await user.page.keyboard.press('Enter');
  await user.heading('Tight budget').waitFor();
  await user.field('Note').fill('for the appendix');
  await user.button('Duplicate').click();
  await user.heading('Tight budget (copy)').waitFor();
  await user.field('Budget').fill('40');
  await user.run();

  await user.select('Overlay another experiment').selectOption({ index: 1 });
  await user.button('Forgetron · Tight budget').waitFor();
  await user.button('Remove the overlay Tight budget').click();
  expect(await user.button('Forgetron · Tight budget').count()).toBe(0);

  await user.goTo('Experiments');
  await user.page.getByRole('searchbox').fill('APPENDIX rings');
  await expect
    .poll(async () => (await user.rowsOf('Experiments')).map(([name]) => name))
    .toEqual(['Tight budget for the appendix']);
  await user.button('Delete Tight budget').click();
  expect(await user.dialog.textContent()).toMatch(/9 models go with it/);
  await user.button('Delete').click();
  await user.page.getByText(/Nothing matches/).waitFor();
});

test('charts share a cursor and a zoom, and export as they are seen', async ({ user }) => {
  await compare(user);
  const { mouse } = user.page;
  const curves = user.region('Learning curves');
  const svg = async () => String((await user.exported(user.button('Export both charts'), 'SVG')).bytes);

  await user.chart('Online mistakes').hover();
  expect(await user.page.getByRole('tooltip').innerText()).toMatch(
    /Examples seen: \d+.*Forgetron\s+[\d.]+% ± [\d.]+%\s+10\s/s,
  );
  const whole = await svg();
  expect(whole).toMatch(/>\s*800\s*</);
  expect(whole).toContain('Forgetron');

  const { x, y } = await user.chart('Online mistakes').boundingBox();
  await mouse.move(x + 80, y + 40);
  await mouse.down();
  await mouse.move(x + 200, y + 200, { steps: 3 });
  await mouse.up();
  await user.button('Reset zoom').waitFor();
  await user.button('Forgetron', curves).click();
  await user.button('log y', user.page.getByRole('figure', { name: 'Model size' })).click();
  const zoomed = await svg();
  expect(zoomed).not.toMatch(/>\s*800\s*</);
  expect(zoomed).not.toContain('Forgetron');
  expect(zoomed).toContain('Stored vectors (log scale)');

  await user.button('Reset zoom').click();
  await user.radio('Bytes').check();
  await user.radio('Recent').check();
  const again = await svg();
  expect(again).toMatch(/>\s*800\s*</);
  expect(again).toMatch(/Recent mistakes.*Memory held/s);

  const one = user.button('Export chart', curves).first();
  const widthAt = async (scale) => (await user.exported(one, `PNG at ${scale}`)).bytes.readUInt32BE(16);
  expect(await widthAt(2)).toBe(2 * (await widthAt(1)));
  expect(String((await user.exported(one, 'PDF')).bytes)).toMatch(/^%PDF/);
  for (const [item, content] of [
    ['Report as HTML', /<html.*Forgetron/s],
    ['Table as CSV', /^forgetron,Forgetron,10,3,/m],
    ['Table as Markdown', /\| Forgetron/],
    ['Table as LaTeX', /\\begin\{tabular\}/],
    ['Curves as CSV', /examples/i],
  ]) {
    expect(String((await user.exported(user.button('Export'), item)).bytes)).toMatch(content);
  }
});

test('regions of data with many features are labelled as a slice, through a plane of choice', async ({
  user,
}) => {
  await user.pickSample('Clouds');
  await user.pickLearners('Forgetron', 'Perceptron');
  await user.run();
  await user.page.getByRole('heading', { name: /^Decision regions/ }).scrollIntoViewIfNeeded();
  const description = () => user.chart('Decision regions').getAttribute('aria-label');
  await expect.poll(description).toMatch(/a slice.*principal component/);
  await user.radio('Two features').check();
  await user.select('Feature on the y axis').selectOption('x7');
  await expect.poll(description).toMatch(/x7 against x1/);
  await user.select('Learner to show').selectOption('Perceptron');
  await user
    .region('Decision regions (a slice)')
    .getByText(/^Perceptron ·/)
    .waitFor();
});

import { expect } from 'vitest';
import { test } from './fixture.ts';

async function compare(user) {
  await user.pickSample('Checkerboard');
  await user.pickLearners('Newton', 'Forgetron');
  await user.field('Budget').fill('40');
  await user.run();
}

test('a chart is saved at the printed size that its preview shows', async ({ user }) => {
  await compare(user);
  await user.button('Export chart').first().click();
  await user.page.getByRole('menuitem', { name: 'For print…' }).click();
  const preview = user.dialog.getByRole('img');
  const inches = async () =>
    Object.values(await preview.boundingBox())
      .slice(2)
      .map((pixels) => Math.round(pixels / 9.6) / 10);
  await user.field('Height').fill('2.5');
  await expect.poll(inches).toEqual([3.5, 2.5]);

  await user.field('Font size').fill('30');
  await user.alert.getByText('The font is too large').waitFor();
  await user.field('Font size').fill('9');
  await user.checkbox('Model size').check();
  await user.dialog.getByText(/needs more room, so it is 3.5 × 3\.\d+ in/).waitFor();

  await user.radio('Two columns').check();
  await user.select('Unit').selectOption('cm');
  await user.dialog.getByText('17.78 × 6.35 cm, with text of 9 pt').waitFor();
  const { bytes } = await user.saved(() => user.button('Save…').click());
  expect(bytes.includes('/MediaBox [0 0 504 180]')).toBe(true);
});

test('the axis refits to the lines on show, zooming out stops at the data, and a hidden line stays the same line', async ({
  user,
}) => {
  await compare(user);
  const curves = user.region('Learning curves');
  const ticks = async () => {
    const { bytes } = await user.exported(user.button('Export chart', curves).first(), 'SVG');
    return [...String(bytes).matchAll(/>(-?[\d.,]+%?)</g)].map(([, tick]) => tick);
  };
  const highest = (all) => Math.max(...all.filter((tick) => tick.endsWith('%')).map(parseFloat));
  const whole = await ticks();
  for (const key of '+---') await user.chart('Online mistakes').press(key);
  await user.button('Reset zoom').waitFor({ state: 'hidden' });
  expect(await ticks()).toEqual(whole);

  await user.button('Forgetron', curves).click();
  await curves.getByRole('button', { name: /^Majority class/ }).click();
  expect(highest(await ticks())).toBeLessThan(highest(whole));

  await user.run();
  await user.run();
  for (let i = 0; i < 2; i++) {
    await user.select('Overlay another experiment').selectOption({ index: 1 });
    await curves
      .getByRole('button', { name: /^Remove the overlay/ })
      .nth(i)
      .waitFor();
  }
  await curves
    .getByRole('button', { name: /^Newton ·/ })
    .first()
    .click();
  await curves
    .getByRole('button', { name: /^Remove the overlay/ })
    .first()
    .click();
  expect(await curves.getByRole('button', { name: /^Newton ·/ }).getAttribute('aria-pressed')).toBe('true');
});

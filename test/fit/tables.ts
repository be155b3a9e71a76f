import { Random } from '../../app/core/random.ts';

/** The class is "in" within a ring of a and b, or for the plan "gold". The other two columns are noise. */
export function ringTable({
  rows = 300,
  seed = 1,
  plans = ['basic', 'gold', 'plus', 'lite'],
  keep = () => true,
} = {}) {
  const random = new Random(seed);
  const lines = ['a,b,plan,noise,colour,kind'];
  while (lines.length <= rows) {
    const [a, b, noise] = [random.between(-1, 1), random.between(-1, 1), random.normal()];
    const plan = plans[random.below(plans.length)];
    const kind = Math.hypot(a, b) < 0.6 || ['gold', 'vip'].includes(plan) ? 'in' : 'out';
    const cells = [
      (500 * a).toFixed(1),
      Math.exp(4 * b).toPrecision(4),
      plan,
      noise.toFixed(2),
      ['red', 'blue'][random.below(2)],
      kind,
    ];
    if (keep({ a, b, kind })) lines.push(cells.join());
  }
  return `${lines.join('\n')}\n`;
}

// The statements of the C export's one function, step by step.
import { hasL1Norm, isRadial } from '../../../engine/kernel.ts';
import { leastFeature, refusesNegatives } from '../histograms.ts';
import {
  type LoweredClasses,
  type LoweredNumber,
  type Lowering,
  type Matrix,
  type PointStep,
  sourcesOf,
} from '../lowering.ts';
import { numeral } from './data.ts';
import { refusalOf } from './header.ts';
import { type Aspect, aspectsOf, type Layout } from './tables.ts';

/** A longer array would not fit a small stack, and is static. */
const MOST_ON_STACK = 8192;
/** How far a cell can move on becoming a float, as a share of its size. */
const FLOAT_PRECISION = 2 ** -23;

/** A function for the tables whose names start so. The points of all the curves lie end to end. */
export function curveReader(name: string): string {
  const [xs, ys] = ['XS', 'YS'].map((part) => `${name.toUpperCase()}_${part}`);
  return `/* Straight lines through that many points from the first on, and level beyond them. With none, x stays. */
static real ${name}(long first, long count, real x) {
  long k = first;
  if (count == 0) return x;
  while (k < first + count && ${xs}(k) <= x) k++;
  if (k == first) return ${ys}(k);
  if (k == first + count) return ${ys}(k - 1);
  return ${ys}(k - 1) + (x - ${xs}(k - 1)) / (${xs}(k) - ${xs}(k - 1)) * (${ys}(k) - ${ys}(k - 1));
}`;
}

export class Statements {
  private readonly lowering: Lowering;
  private readonly layout: Layout;
  /** The array that the next step takes, and its length. */
  private x = 'x';
  private width: number;

  constructor(lowering: Lowering, layout: Layout) {
    this.lowering = lowering;
    this.layout = layout;
    this.width = lowering.features.length;
  }

  body(): string {
    const { steps, head } = this.lowering;
    const blocks = [this.features(), ...steps.map((step) => this.step(step))];
    if (refusesNegatives(this.lowering)) blocks.push(this.refuseNegatives());
    blocks.push(this.outputs());
    return [...blocks, head.op === 'number' ? this.number(head) : this.classes(head)].join('\n\n');
  }

  private real = (value: number) => numeral(value, this.layout.real);
  private call = (name: string) => (this.layout.real === 'float' ? `${name}f` : name);
  private rounded = (value: string, step: number) =>
    `${this.call('floor')}(${value} / ${this.real(step)} + ${this.real(0.5)}) * ${this.real(step)}`;
  private isSparse = (name: string) => this.layout.tables.some((table) => table.name === `${name}_counts`);

  private zeros(name: string, length: number): string {
    return `${length > MOST_ON_STACK ? 'static ' : ''}real ${name}[${length || 1}];\nfor (long i = 0; i < ${length || 1}; i++) ${name}[i] = 0;`;
  }

  private aspect(aspect: Aspect): string {
    if (aspect.op === 'isMissing') return 'isnan(cell) != 0';
    const { shape, period, shift } = aspect;
    const days = `(cell + ${this.real(shift)})`;
    const phase = `(${days} - ${this.real(period)} * ${this.call('floor')}(${days} / ${this.real(period)}))`;
    if (shape === 'first day') return `${phase} < 1`;
    return `isnan(cell) ? 0 : ${this.call(shape === 'sine' ? 'sin' : 'cos')}(${this.real((2 * Math.PI) / period)} * ${phase})`;
  }

  private features(): string {
    const sources = sourcesOf(this.lowering);
    const aspects = aspectsOf(sources).map(
      (aspect, at) => `\n  if (KINDS(i) == ${2 + at}) x[i] = ${this.aspect(aspect)};`,
    );
    return `/* From the cells to the features. */
${this.zeros('x', sources.length)}
for (long i = 0, number = 0, category = 0; i < ${sources.length}; i++) {
  real cell = row[COLUMNS(i)];
  if (KINDS(i) == 0) x[i] = isnan(cell) ? FILLS(number) : cell, number++;
  if (KINDS(i) == 1) x[i] = cell == CATEGORIES(category), category++;${aspects.join('')}
}`;
  }

  /** Runs `add` on each entry of row `r`, with its column and its value. `k` counts the entries of a sparse matrix. */
  private eachEntry(name: string, { width }: Matrix, add: (column: string, value: string) => string): string {
    const own = name.toUpperCase();
    return this.isSparse(name)
      ? `for (long end = k + ${own}_COUNTS(r); k < end; k++) ${add(`${own}_COLUMNS(k)`, `${own}(k)`)};`
      : `for (long c = 0; c < ${width}; c++, k++) ${add('c', `${own}(k)`)};`;
  }

  private step(step: PointStep): string {
    const { x, width } = this;
    const each = `for (long i = 0; i < ${width}; i++) ${x}[i] =`;
    if (step.op === 'scale') return `${each} (${x}[i] - OFFSETS(i)) * FACTORS(i);`;
    if (step.op === 'round') return `${each} ${this.rounded(`${x}[i]`, step.step)};`;
    if (step.op === 'curves') {
      return `for (long i = 0, first = 0; i < ${width}; first += CURVE_COUNTS(i), i++)
  ${x}[i] = curve(first, CURVE_COUNTS(i), ${x}[i]);`;
    }
    [this.x, this.width] = ['z', step.matrix.width];
    return `/* Mix the features. */
${this.zeros('z', this.width)}
for (long r = 0, k = 0; r < ${width}; r++)
  ${this.eachEntry('mix', step.matrix, (column, value) => `z[${column}] += ${x}[r] * ${value}`)}`;
  }

  private refuseNegatives(): string {
    const { features, sparse, head } = this.lowering;
    const rest = `
for (long c = 0, i = 0; c < ${sparse?.count}; c++) { /* The features that no vector has. */
  if (i < ${features.length} && COLUMNS(i) == c) i++;
  else negative |= row[c] < 0;
}`;
    const [more, length] = head.op === 'number' ? ['interval', 2] : ['probabilities', head.names.length];
    return `/* The chi-squared kernel has no value for a negative feature. */
int negative = 0;
for (long i = 0; i < ${this.width}; i++) negative |= x[i] < ${this.real(leastFeature(this.lowering, FLOAT_PRECISION))};${sparse ? rest : ''}
if (negative) {
  if (${more}) for (int c = 0; c < ${length}; c++) ${more}[c] = NAN;
  return ${refusalOf(this.lowering)};
}`;
  }

  /** What comes before the loop over the basis, and the statements that give its `value` r. */
  private basis(): { before: string; value: string } {
    const { basis, steps, sparse, features } = this.lowering;
    const { x, width, real, call } = this;
    if (basis.op === 'waves')
      return {
        before: '',
        value: `real value = r < ${width} ? ${call('cos')}(${x}[r]) : ${call('sin')}(${x}[r - ${width}]);`,
      };
    const { type, gamma, coef0, degree } = basis.kernel;
    const size = hasL1Norm({ type }) ? `${call('fabs')}(gap)` : 'gap * gap';
    const grid = steps.find((step) => step.op === 'round')?.step;
    const rest = `real rest = 0; /* The distance in the features that no vector has. */
for (long c = 0, i = 0; c < ${sparse?.count}; c++) {
  real gap = ${grid ? this.rounded('row[c]', grid) : 'row[c]'};
  if (i < ${features.length} && COLUMNS(i) == c) i++;
  else if (!isnan(gap)) rest += ${size};
}\n`;
    const isSparse = this.isSparse('vectors');
    const entry = isSparse
      ? 'if (v < end && VECTORS_COLUMNS(v) == c) own = VECTORS(v), v++;'
      : 'own = VECTORS(v), v++;';
    const part = type === 'chi2' ? `gap == 0 ? 0 : gap * (gap / (${call('fabs')}(${x}[c]) + own))` : size;
    const term = isRadial(basis.kernel)
      ? `real gap = ${x}[c] - own;\n    sum += ${part};`
      : `sum += ${x}[c] * own;`;
    const radial = `${call('exp')}(${gamma === 1 ? '-' : `${real(-gamma)} * `}sum)`;
    const polynomial = `${call('pow')}(${real(gamma)} * sum + ${real(coef0)}, ${degree})`;
    return {
      before: `${basis.countsRest ? rest : ''}long v = 0;\n`,
      value: `real sum = ${basis.countsRest ? 'rest' : 0};
  for (long c = 0${isSparse ? ', end = v + VECTORS_COUNTS(r)' : ''}; c < ${width}; c++) {
    real own = 0;
    ${entry}
    ${term}
  }
  real value = ${{ gaussian: radial, laplacian: radial, chi2: radial, polynomial, linear: 'sum' }[type]};`,
    };
  }

  private outputs(): string {
    const { weights, linear } = this.lowering;
    const { before, value } = this.basis();
    const linearTerm =
      linear &&
      `\nfor (long r = 0, k = 0; r < ${linear.rows.length}; r++) /* The linear term. */
  ${this.eachEntry('linear', linear, (column, weight) => `outputs[${column}] += x[r] * ${weight}`)}`;
    return `/* Each output is its bias plus the weighted ${this.lowering.basis.op === 'waves' ? 'waves' : 'kernel values'}. */
${this.zeros('outputs', weights.width)}
for (long i = 0; i < ${weights.width}; i++) outputs[i] += BIASES(i);
${before}for (long r = 0, k = 0; r < ${weights.rows.length}; r++) {
  ${value}
  ${this.eachEntry('weights', weights, (column, weight) => `outputs[${column}] += value * ${weight}`)}
}${linearTerm ?? ''}`;
  }

  private scores({ names: { length }, rule, calibration }: LoweredClasses): string {
    if (rule === 'top') return 'real *scores = outputs;';
    if (length === 2)
      return `real scores[2];\nscores[${rule === 'sign' ? 1 : 0}] = outputs[0];\nscores[${rule === 'sign' ? 0 : 1}] = -outputs[0];`;
    const duels = `for (long a = 0, k = 0; a < ${length}; a++)\n  for (long b = a + 1; b < ${length}; b++, k++)`;
    if (!calibration)
      return `/* Each pair of classes casts a vote. */\n${this.zeros('scores', length)}\n${duels} scores[outputs[k] > 0 ? a : b]++;`;
    return `/* A class's score is its margin in its closest contest. */
${this.zeros('scores', length)}
${duels} {
    if (k == 0 || outputs[k] < scores[a]) scores[a] = outputs[k];
    if (a == 0 || -outputs[k] < scores[b]) scores[b] = -outputs[k];
  }`;
  }

  private classes(head: LoweredClasses): string {
    const { names, calibration, threshold } = head;
    const each = `for (int c = 0; c < ${names.length}; c++)`;
    const best = `int best = 0;\n${each} if (scores[c] > scores[best]) best = c;`;
    if (!calibration)
      return `${this.scores(head)}\n${best}\nif (probabilities) ${each} probabilities[c] = NAN;\nreturn best;`;
    const { positive = 0, from = 0 } = threshold ?? {};
    return `${this.scores(head)}
${each} scores[c] *= ${this.real(calibration.slope)};${names.length === 2 ? `\nscores[1] += ${this.real(calibration.bias)};` : ''}
${best}
real top = scores[best], total = 0;
${each} total += scores[c] = ${this.call('exp')}(scores[c] - top);
if (probabilities) ${each} probabilities[c] = (float)(scores[c] / total);
return ${threshold ? `scores[${positive}] / total >= ${this.real(from)} ? ${positive} : ${1 - positive}` : 'best'};`;
  }

  private number({ trends, floor }: LoweredNumber): string {
    const floored = (name: string) =>
      floor === null ? '' : `\nif (${name} < ${this.real(floor)}) ${name} = ${this.real(floor)};`;
    const added = `\nfor (long i = 1; i <= ${trends.length}; first += ANSWER_COUNTS(i), i++)
  number += answer(first, ANSWER_COUNTS(i), x[${this.lowering.features.length - 1} + i]);`;
    return `long first = ANSWER_COUNTS(0);
real number = answer(0, first, outputs[0]);${trends.length ? added : ''}${floored('number')}
real half = answer(first, ANSWER_COUNTS(${trends.length + 1}), number), low = number - half;${floored('low')}
if (interval) interval[0] = (float)low, interval[1] = (float)(number + half);
return (float)number;`;
  }
}

import { hasL1Norm, isRadial } from '../../../engine/kernel.ts';
import { IS_NEGATIVE, refusesNegatives } from '../histograms.ts';
import type { LoweredClasses, LoweredNumber, Lowering, PointStep } from '../lowering.ts';
import { quoted } from '../text.ts';
import { javascriptReader } from './javascript-cells.ts';
import { type IsSparse, type Language, lines } from './language.ts';

const FEATURE = `function feature(cells, [column, takes, setting, shift]) {
  const cell = cells.get(column) ?? NaN;
  if (takes === 'category') return Number(cell === setting);
  if (takes === 'term') return cell.size ? (cell.get(setting) ?? 0) : Number(setting === 0);
  if (takes === 'value') return Number.isNaN(cell) ? setting : cell;
  if (Number.isNaN(cell) || takes === 'missing') return Number(Number.isNaN(cell) && takes === 'missing');
  const phase = cell + shift - setting * Math.floor((cell + shift) / setting);
  if (takes === 'first day') return Number(phase < 1);
  return (takes === 'sine' ? Math.sin : Math.cos)(((2 * Math.PI) / setting) * phase);
}`;

const THROUGH = `// Straight lines through the points, and level beyond them.
function through({ xs, ys }, x) {
  const k = xs.findIndex((own) => own > x);
  if (k <= 0) return ys.at(k);
  return ys[k - 1] + ((x - xs[k - 1]) / (xs[k] - xs[k - 1])) * (ys[k] - ys[k - 1]);
}`;

const eachEntry = (row: string, isSparse: boolean) =>
  isSparse ? `for (const i in ${row})` : `for (let i = 0; i < ${row}.length; i++)`;

const product = (
  into: string,
  x: string,
  matrix: keyof IsSparse,
  isSparse: IsSparse,
) => `  ${matrix}.forEach((own, r) => {
    if (${x}[r] !== 0) ${eachEntry('own', isSparse[matrix])} ${into}[i] += ${x}[r] * own[i];
  });`;

const rounded = (value: string, step: number) => `Math.floor(${value} / ${step} + 0.5) * ${step}`;

function stepOf(step: PointStep, isSparse: IsSparse): string {
  if (step.op === 'curves')
    return '  x = x.map((value, i) => (CURVES[i] ? through(CURVES[i], value) : value));';
  if (step.op === 'scale') return '  x = x.map((value, i) => (value - OFFSETS[i]) * FACTORS[i]);';
  if (step.op === 'round') return `  x = x.map((value) => ${rounded('value', step.step)});`;
  return `  const mixed = new Array(${step.matrix.width}).fill(0);\n${product('mixed', 'x', 'MIX', isSparse)}\n  x = mixed;`;
}

function refuseNegatives({ sparse }: Lowering): string {
  const subject = sparse
    ? `'Feature ' + (negative[0] + ${sparse.first})`
    : `'Column ' + JSON.stringify(COLUMNS.find(({ column }) => column === negative[0]).name)`;
  return lines(
    '  const negative = FEATURES.flatMap(([column], i) => (x[i] < 0 ? column : []));',
    sparse &&
      '  for (const [column, cell] of cells) if (!known.has(column) && cell < 0) negative.push(column);',
    `  if (negative.length) throw new RangeError(${subject} + ' ${IS_NEGATIVE}');`,
  );
}

function basisOf(lowering: Lowering, isSparse: boolean): string {
  const { basis, steps } = lowering;
  if (basis.op === 'waves') return '  const basis = [...x.map(Math.cos), ...x.map(Math.sin)];';
  const { kernel, countsRest } = basis;
  const { type, gamma, coef0, degree } = kernel;
  const size = (gap: string) => (hasL1Norm(kernel) ? `Math.abs(${gap})` : `(${gap}) ** 2`);
  const grid = steps.find((step) => step.op === 'round')?.step;
  const part = type === 'chi2' ? '(x[i] - z[i]) ** 2 / (x[i] + z[i] || 1)' : size('x[i] - z[i]');
  const hasGaps = isSparse && isRadial(kernel);
  const value = isRadial(kernel)
    ? `Math.exp(${-gamma} * sum)`
    : type === 'linear'
      ? 'sum'
      : `(${gamma} * sum + ${coef0}) ** ${degree}`;
  return lines(
    countsRest &&
      `  const known = new Set(FEATURES.map(([column]) => column));
  let rest = 0; // The distance in the features that no vector has.
  for (const [column, cell] of cells) if (!known.has(column)) rest += ${size(grid ? rounded('cell', grid) : 'cell')};`,
    refusesNegatives(lowering) && refuseNegatives(lowering),
    hasGaps && '  const used = [...x.keys()].filter((i) => x[i] !== 0);',
    `  const basis = VECTORS.map((z) => {
    let sum = ${countsRest ? 'rest' : 0};
    ${eachEntry('z', isSparse)} sum += ${isRadial(kernel) ? part : 'x[i] * z[i]'};`,
    hasGaps && `    for (const i of used) if (!(i in z)) sum += ${size('x[i]')};`,
    `    return ${value};\n  });`,
  );
}

function classesOf({ names: { length }, rule, calibration, threshold }: LoweredClasses): string {
  const isElection = rule === 'vote' && length !== 2;
  const pair = rule === 'sign' ? '[-outputs[0], outputs[0]]' : '[outputs[0], -outputs[0]]';
  const scores = isElection
    ? lines(
        `  // Each pair of classes casts a vote.\n  const scores = CLASSES.map(() => 0);`,
        calibration && '  const closest = CLASSES.map(() => Infinity);',
        `  for (let a = 0, k = 0; a < ${length}; a++) {\n    for (let b = a + 1; b < ${length}; b++, k++) {\n      scores[outputs[k] > 0 ? a : b]++;`,
        calibration &&
          '      closest[a] = Math.min(closest[a], outputs[k]);\n      closest[b] = Math.min(closest[b], -outputs[k]);',
        '    }\n  }',
      )
    : `  const scores = ${rule === 'top' ? 'outputs' : pair};`;
  const top = (values: string) => `${values}.indexOf(Math.max(...${values}))`;
  const byClass =
    '  const byClass = (values) => Object.fromEntries(CLASSES.map((name, c) => [name, values[c]]));';
  if (!calibration)
    return lines(scores, byClass, `  return { label: CLASSES[${top('scores')}], scores: byClass(scores) };`);
  const { positive = 0, from = 0 } = threshold ?? {};
  return lines(
    scores,
    `  const logits = ${isElection ? 'closest' : 'scores'}.map((score) => ${calibration.slope} * score);`,
    length === 2 && `  logits[1] += ${calibration.bias};`,
    `  const top = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const total = odds.reduce((a, b) => a + b);
  const probabilities = odds.map((own) => own / total);
  const chosen = ${threshold ? `probabilities[${positive}] >= ${from} ? ${positive} : ${1 - positive}` : top('probabilities')};`,
    byClass,
    '  return { label: CLASSES[chosen], scores: byClass(scores), probabilities: byClass(probabilities) };',
  );
}

function numberOf({ curve, trends, floor }: LoweredNumber): string {
  const floored = (value: string) => (floor === null ? value : `Math.max(${floor}, ${value})`);
  return lines(
    `  let value = ${curve ? 'through(LABEL_CURVE, outputs[0])' : 'outputs[0]'};`,
    trends.length > 0 &&
      '  for (const [source, curve] of TRENDS) value += through(curve, feature(cells, source));',
    floor !== null && `  value = ${floored('value')};`,
    '  const half = through(HALF_WIDTH, value);',
    `  return { value, interval: [${floored('value - half')}, value + half] };`,
  );
}

export const javascript: Language = {
  title: 'JavaScript, as a module for a page or for Node',
  comment: '//',
  words: { true: 'true', false: 'false', null: 'null' },
  call: (file, row, answers) =>
    `import { predict } from ${quoted(`./${file}`)};\nconst { ${answers.join(', ')} } = predict(${row});`,
  imports: '',
  constant: (name, value) => `const ${name} = ${value};`,
  times: (step, rows) => `${rows}.map((row) => row.map((steps) => steps * ${step}))`,
  reader: javascriptReader,
  predictor(lowering, isSparse) {
    const { steps, head } = lowering;
    const predict = lines(
      'export function predict(row) {\n  const cells = readRow(row);\n  let x = FEATURES.map((source) => feature(cells, source));',
      '  const outputs = [...BIASES];',
      ...steps.flatMap((step) => [
        step.op === 'mix' && lowering.linear && product('outputs', 'x', 'LINEAR', isSparse),
        stepOf(step, isSparse),
      ]),
      basisOf(lowering, isSparse.VECTORS),
      product('outputs', 'basis', 'WEIGHTS', isSparse),
      "  if (!outputs.every(Number.isFinite)) throw new RangeError('The row’s numbers are too large for this model.');",
      head.op === 'number' ? numberOf(head) : classesOf(head),
      '}',
    );
    return [predict, FEATURE, ...(predict.includes('through(') ? [THROUGH] : [])];
  },
};

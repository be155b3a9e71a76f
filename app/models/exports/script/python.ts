import { hasL1Norm, isRadial } from '../../../engine/kernel.ts';
import { IS_NEGATIVE, refusesNegatives } from '../histograms.ts';
import type { LoweredClasses, LoweredNumber, Lowering, PointStep } from '../lowering.ts';
import { quoted } from '../text.ts';
import { type IsSparse, type Language, lines } from './language.ts';
import { pythonReader } from './python-cells.ts';

const FEATURE = `
def feature(cells, column, takes, setting, shift=0):
    cell = cells.get(column, math.nan)
    if takes == "category":
        return float(cell == setting)
    if takes == "term":
        return cell.get(setting, 0.0) if isinstance(cell, dict) and cell else float(setting == 0)
    if takes == "value":
        return setting if math.isnan(cell) else cell
    if math.isnan(cell) or takes == "missing":
        return float(math.isnan(cell) and takes == "missing")
    phase = cell + shift - setting * math.floor((cell + shift) / setting)
    if takes == "first day":
        return float(phase < 1)
    return (math.sin if takes == "sine" else math.cos)(2 * math.pi / setting * phase)`;

const THROUGH = `
def through(curve, x):
    """Straight lines through the points, and level beyond them."""
    xs, ys = curve["xs"], curve["ys"]
    k = bisect.bisect(xs, x)
    if k in (0, len(xs)):
        return ys[max(k - 1, 0)]
    return ys[k - 1] + (x - xs[k - 1]) / (xs[k] - xs[k - 1]) * (ys[k] - ys[k - 1])`;

const product = (
  into: string,
  x: string,
  matrix: keyof IsSparse,
  isSparse: IsSparse,
) => `    for value, own in zip(${x}, ${matrix}):
        for i, entry in ${isSparse[matrix] ? 'own.items()' : 'enumerate(own)'} if value else ():
            ${into}[i] += value * entry`;

const rounded = (value: string, step: number) => `math.floor(${value} / ${step} + 0.5) * ${step}`;

function stepOf(step: PointStep, isSparse: IsSparse): string {
  if (step.op === 'curves')
    return '    x = [through(curve, value) if curve else value for value, curve in zip(x, CURVES)]';
  if (step.op === 'scale')
    return '    x = [(value - offset) * factor for value, offset, factor in zip(x, OFFSETS, FACTORS)]';
  if (step.op === 'round') return `    x = [${rounded('value', step.step)} for value in x]`;
  return `    mixed = [0.0] * ${step.matrix.width}\n${product('mixed', 'x', 'MIX', isSparse)}\n    x = mixed`;
}

function refuseNegatives({ sparse }: Lowering): string {
  return lines(
    '    negative = [source[0] for source, value in zip(FEATURES, x) if value < 0]',
    sparse &&
      '    negative += [column for column, cell in cells.items() if column not in known and cell < 0]',
    '    if negative:',
    !sparse && '        name = next(own["name"] for own in COLUMNS if own["column"] == negative[0])',
    `        raise ValueError(f"${sparse ? `Feature {negative[0] + ${sparse.first}}` : 'Column {name!r}'} ${IS_NEGATIVE}")`,
  );
}

function basisOf(lowering: Lowering, isSparse: boolean): string {
  const { basis, steps } = lowering;
  if (basis.op === 'waves') return '    basis = [*map(math.cos, x), *map(math.sin, x)]';
  const { kernel, countsRest } = basis;
  const { type, gamma, coef0, degree } = kernel;
  const size = (gap: string) => (hasL1Norm(kernel) ? `abs(${gap})` : `(${gap}) ** 2`);
  const grid = steps.find((step) => step.op === 'round')?.step;
  const [own, entries] = isSparse ? ['x[i]', 'i, b in z.items()'] : ['a', 'a, b in zip(x, z)'];
  const hasGaps = isSparse && isRadial(kernel);
  const part = type === 'chi2' ? `(${own} - b) ** 2 / (${own} + b or 1)` : size(`${own} - b`);
  const sum = [
    type === 'gaussian' && !isSparse
      ? 'math.dist(x, z) ** 2'
      : `sum(${isRadial(kernel) ? part : `${own} * b`} for ${entries})`,
    ...(hasGaps ? [`sum(${size('x[i]')} for i in used if i not in z)`] : []),
    ...(countsRest ? ['rest'] : []),
  ];
  const value = isRadial(kernel)
    ? `math.exp(${-gamma} * own)`
    : type === 'linear'
      ? 'own'
      : `(${gamma} * own + ${coef0}) ** ${degree}`;
  return lines(
    countsRest &&
      `    # The distance in the features that no vector has.
    known = {source[0] for source in FEATURES}
    rest = sum(${size(grid ? rounded('cell', grid) : 'cell')} for column, cell in cells.items() if column not in known)`,
    refusesNegatives(lowering) && refuseNegatives(lowering),
    hasGaps && '    used = [i for i, value in enumerate(x) if value]',
    `    sums = [${sum.join(' + ')} for z in VECTORS]`,
    `    basis = [${value} for own in sums]`,
  );
}

function classesOf({ names: { length }, rule, calibration, threshold }: LoweredClasses): string {
  const isElection = rule === 'vote' && length !== 2;
  const pair = rule === 'sign' ? '[-outputs[0], outputs[0]]' : '[outputs[0], -outputs[0]]';
  const scores = isElection
    ? lines(
        `    # Each pair of classes casts a vote.\n    scores = [0] * ${length}`,
        calibration && `    closest = [math.inf] * ${length}`,
        `    pairs = ((a, b) for a in range(${length}) for b in range(a + 1, ${length}))
    for (a, b), output in zip(pairs, outputs):
        scores[a if output > 0 else b] += 1`,
        calibration && '        closest[a], closest[b] = min(closest[a], output), min(closest[b], -output)',
      )
    : `    scores = ${rule === 'top' ? 'outputs' : pair}`;
  const top = (values: string) => `${values}.index(max(${values}))`;
  const byClass = (values: string) => `"${values}": dict(zip(CLASSES, ${values}))`;
  if (!calibration) return `${scores}\n    return {"label": CLASSES[${top('scores')}], ${byClass('scores')}}`;
  const { positive = 0, from = 0 } = threshold ?? {};
  return lines(
    scores,
    `    logits = [${calibration.slope} * score for score in ${isElection ? 'closest' : 'scores'}]`,
    length === 2 && `    logits[1] += ${calibration.bias}`,
    `    top = max(logits)
    odds = [math.exp(logit - top) for logit in logits]
    total = sum(odds)
    probabilities = [own / total for own in odds]
    chosen = ${threshold ? `${positive} if probabilities[${positive}] >= ${from} else ${1 - positive}` : top('probabilities')}
    return {"label": CLASSES[chosen], ${byClass('scores')}, ${byClass('probabilities')}}`,
  );
}

function numberOf({ curve, trends, floor }: LoweredNumber): string {
  const floored = (value: string) => (floor === null ? value : `max(${floor}, ${value})`);
  return lines(
    `    value = ${curve ? 'through(LABEL_CURVE, outputs[0])' : 'outputs[0]'}`,
    trends.length > 0 &&
      '    value += sum(through(curve, feature(cells, *source)) for source, curve in TRENDS)',
    floor !== null && `    value = ${floored('value')}`,
    '    half = through(HALF_WIDTH, value)',
    `    return {"value": value, "interval": (${floored('value - half')}, value + half)}`,
  );
}

function importOf(file: string): string {
  const name = /^([a-z_]\w*)\.py$/i.exec(file)?.[1];
  return name
    ? `from ${name} import predict`
    : `import runpy\npredict = runpy.run_path(${quoted(file)})["predict"]`;
}

export const python: Language = {
  title: 'Python 3.8 or later',
  comment: '#',
  words: { true: 'True', false: 'False', null: 'None' },
  call: (file, row, answers) =>
    `${importOf(file)}\nanswer = predict(${row})\nprint(${answers.map((key) => `answer["${key}"]`).join(', ')})`,
  imports: '\nimport bisect\nimport datetime\nimport math\nimport numbers\nimport re\nimport unicodedata',
  constant: (name, value) => `${name} = ${value}`,
  times: (step, rows) => `[[steps * ${step} for steps in row] for row in ${rows}]`,
  reader: pythonReader,
  predictor(lowering, isSparse) {
    const { steps, head } = lowering;
    const predict = lines(
      '\ndef predict(row):\n    cells = read_row(row)\n    x = [feature(cells, *source) for source in FEATURES]',
      '    outputs = list(BIASES)',
      ...steps.flatMap((step) => [
        step.op === 'mix' && lowering.linear && product('outputs', 'x', 'LINEAR', isSparse),
        stepOf(step, isSparse),
      ]),
      basisOf(lowering, isSparse.VECTORS),
      product('outputs', 'basis', 'WEIGHTS', isSparse),
      '    if not all(map(math.isfinite, outputs)):\n        raise OverflowError("The row\'s numbers are too large for this model.")',
      head.op === 'number' ? numberOf(head) : classesOf(head),
    );
    return [predict, FEATURE, ...(predict.includes('through(') ? [THROUGH] : [])];
  },
};

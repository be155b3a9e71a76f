// LIBSVM's model file. It lets every pair of classes vote, so the highest of several scores is written as their
// pairwise differences: the best class wins all of its duels.
import { InputError } from '../../core/errors.ts';
import type { Example } from '../../core/example.ts';
import { classCount, classPairs, type Rule, ruleOf } from '../../core/hypothesis.ts';
import { featureMap } from '../../data/encoding.ts';
import { isTable } from '../../data/encoding/schema.ts';
import { gridStepOf, onGrid } from '../../engine/grid.ts';
import { hasL1Norm, type Kernel, KERNELS } from '../../engine/kernel.ts';
import type { NumberHead } from '../number-head.ts';
import type { Predictor } from '../predictor.ts';
import { checkSize, classNames, type ExportedModel, featureMapCsv } from './exportable.ts';
import { libsvmDecision } from './libsvm-decision.ts';
import { BINARY_ONLY, fittedAsExpansion, linearAsExpansion } from './plain-expansion.ts';

/** A vector's weight in the duel of two classes, known by their places in the file. It is positive for the first. */
interface Stake {
  pair: [number, number];
  weight: number;
}

/**
 * LIBSVM gives a drawn duel to the second class, as a vote does. Our other rules give it to the first, so their
 * classes are written in reverse.
 */
function inFileOrder<Item>(rule: Rule, byClass: Item[]): Item[] {
  return rule.decision === 'vote' && byClass.length > 2 ? byClass : byClass.toReversed();
}

/** From a number for each of the rule's outputs to one for each duel of two classes. */
function duelsOf(rule: Rule, pairs: [number, number][], byOutput: number[]): number[] {
  if (rule.decision === 'sign') return byOutput;
  if (rule.decision === 'vote') return pairs.length > 1 ? byOutput : [-byOutput[0]];
  const scores = inFileOrder(rule, byOutput);
  return pairs.map(([a, b]) => scores[a] - scores[b]);
}

function weightsAt({ outputs }: Rule, vector: number): number[] {
  return outputs.map(({ segments }) => {
    const segment = segments.find(({ start, weights }) => vector >= start && vector < start + weights.length);
    return segment ? segment.weights[vector - segment.start] : 0;
  });
}

/**
 * LIBSVM files a vector under one class, with a coefficient against each other class. A vector with a stake in
 * further duels is repeated, each time under the class that settles the most of them.
 */
function* copiesOf(stakes: Stake[], classes: number): Generator<{ owner: number; coefficients: number[] }> {
  for (let open = stakes; open.length;) {
    const counts = new Array<number>(classes).fill(0);
    for (const { pair } of open) for (const side of pair) counts[side]++;
    const owner = counts.indexOf(Math.max(...counts));
    const coefficients = new Array<number>(classes - 1).fill(0);
    for (const { pair, weight } of open) {
      const [a, b] = pair;
      if (a === owner) coefficients[b - 1] = weight;
      if (b === owner) coefficients[a] = weight;
    }
    yield { owner, coefficients };
    open = open.filter(({ pair }) => !pair.includes(owner));
  }
}

/** The lines of the vectors, by the class that they are filed under. */
function vectorLines(rule: Rule, vectors: readonly Example[]): string[][] {
  const classes = classCount(rule);
  const pairs = classPairs(classes);
  const lines = Array.from({ length: classes }, (): string[] => []);
  let bytes = 0;
  vectors.forEach(({ indices, values }, vector) => {
    const features = Array.from(indices, (index, i) => `${index}:${values[i]} `).join('');
    const weights = duelsOf(rule, pairs, weightsAt(rule, vector));
    const stakes = pairs
      .map((pair, i) => ({ pair, weight: weights[i] }))
      .filter(({ weight }) => weight !== 0);
    for (const { owner, coefficients } of copiesOf(stakes, classes)) {
      const line = `${coefficients.join(' ')} ${features}`;
      checkSize((bytes += line.length));
      lines[owner].push(line);
    }
  });
  return lines;
}

function kernelLines(kernel: Kernel): string[] {
  if (hasL1Norm(kernel)) {
    throw new InputError(
      `LIBSVM has no ${KERNELS[kernel.type].title} kernel. Export this model as ONNX instead.`,
      'format',
    );
  }
  const settings = KERNELS[kernel.type].uses.map((key) => `${key} ${kernel[key]}`);
  return [`kernel_type ${kernel.type === 'gaussian' ? 'rbf' : kernel.type}`, ...settings];
}

/** Line by line, since the whole may be too long for one string. */
function toBytes(lines: string[]): Uint8Array {
  const bytes = new Uint8Array(lines.reduce((length, line) => length + line.length + 1, 0));
  const encoder = new TextEncoder();
  let end = 0;
  for (const line of lines) end += encoder.encodeInto(`${line}\n`, bytes.subarray(end)).written;
  return bytes;
}

/** The output in the label's unit, which is all of a number's head that LIBSVM can hold. */
function inLabelUnit(rule: Rule, { scale, trends }: NumberHead): Rule {
  if (trends.length || scale.curve?.values.some((value, at) => value !== scale.curve?.scores[at])) {
    throw new InputError(
      'LIBSVM cannot hold this model’s trends or its curve for the label. Export it as ONNX instead.',
      'format',
    );
  }
  const outputs = rule.outputs.map(({ bias, segments }) => ({
    bias: bias / scale.factor + scale.offset,
    segments: segments.map(({ start, weights }) => ({
      start,
      weights: weights.map((weight) => weight / scale.factor),
    })),
  }));
  return { ...rule, outputs };
}

function describeLimits({ scale: { curve }, floor }: NumberHead): string {
  const [low, high] = [Math.max(floor ?? -Infinity, curve?.values[0] ?? -Infinity), curve?.values.at(-1)];
  const limits = [low > -Infinity && `below ${low}`, high !== undefined && `above ${high}`].filter(Boolean);
  return `svm-predict gives the number without its interval.${limits.length ? ` Unlike the model, it can go ${limits.join(' or ')}.` : ''}`;
}

export function toLibsvm(given: Predictor): Omit<ExportedModel, 'usage'> {
  const fitted = fittedAsExpansion(given);
  const model = fitted ?? linearAsExpansion(given);
  const { kernel, encoding, hypothesis } = model;
  if (hypothesis.embedding) {
    throw new InputError(
      'LIBSVM can hold only stored vectors under a plain kernel, and this model is of another kind. Export it as ONNX instead.',
      'format',
    );
  }
  const number = model.head.target === 'number' ? model.head : null;
  const rule = number ? inLabelUnit(ruleOf(hypothesis), number) : ruleOf(hypothesis);
  const names = classNames(model);
  const keepsNames = names.every((name) => String(Number(name) | 0) === name);
  const classes = names.map((name, c) => ({ name, index: keepsNames ? Number(name) : c + 1 }));
  const deciding = libsvmDecision(model);
  const head = [
    `svm_type ${number ? 'epsilon_svr' : 'c_svc'}`,
    ...kernelLines(kernel),
    `nr_class ${classCount(rule)}`,
  ];
  const step = gridStepOf(kernel);
  const groups = vectorLines(
    rule,
    hypothesis.vectors.map((z) => onGrid(z, step)),
  );
  const lines = groups.flat();
  const offsets = rule.outputs.map(({ bias }) => -bias);
  const rho = duelsOf(rule, classPairs(classCount(rule)), offsets);
  const labels = inFileOrder(rule, classes).map(({ index }) => index);
  const bytes = toBytes([
    ...head,
    `total_sv ${lines.length}`,
    `rho ${rho.map((own) => own + deciding.shift).join(' ')}`,
    ...(number
      ? []
      : [
          `label ${labels.join(' ')}`,
          ...deciding.lines,
          `nr_sv ${groups.map((group) => group.length).join(' ')}`,
        ]),
    'SV',
    ...lines,
  ]);

  const isEncoded = isTable(encoding) || Boolean(encoding.scaling?.indices.length);
  const features = isEncoded ? featureMap(encoding) : [];
  const notes = [
    fitted !== null && BINARY_ONLY,
    isEncoded &&
      'A LIBSVM model cannot carry the encoding. Prepare each feature as the feature map beside it says: (value − offset) × factor, with "fill" for a missing value, 1 or 0 for a category, and days since 1970 for a date.',
    features.some(({ curve }) => curve) &&
      'Where a feature has a "curve", first interpolate the value between its points (value score), and keep it level beyond the first and the last.',
    features.some(({ aspect }) => aspect) &&
      'A feature with an "aspect" is 1 or 0 for a missing value or a weekday, or the sine or cosine of 2π × days since 1970 ÷ period, where a year has 365.2425 days. A missing date has no other aspect.',
    step !== null &&
      `The model's kernel rounds its inputs. To get exactly its scores, round each prepared feature to the nearest multiple of ${step}, and halves upwards.`,
    !keepsNames && 'LIBSVM predicts whole numbers. The feature map beside the model gives the class of each.',
    lines.length > hypothesis.vectors.length &&
      `LIBSVM files each vector under one class, so the model's ${hypothesis.vectors.length} vectors take ${lines.length} lines.`,
    ...(number ? [describeLimits(number)] : deciding.notes),
  ].filter((note) => note !== false);
  return {
    bytes,
    featureMap: isEncoded || !keepsNames ? featureMapCsv(features, classes) : undefined,
    notes,
  };
}

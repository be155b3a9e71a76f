// A fitted or linear model as a kernel expansion over the features themselves, which is all that LIBSVM can hold.
import { InputError } from '../../core/errors.ts';
import { type Example, fromDense } from '../../core/example.ts';
import { denseRule, denseWeights, ruleOf } from '../../core/hypothesis.ts';
import { readExamples } from '../../core/state.ts';
import { sum } from '../../core/statistics.ts';
import { featureMap } from '../../data/encoding.ts';
import { isWide } from '../../data/encoding/features.ts';
import { LEARNED_SPACE, readEmbedding, UNIT_GAUSSIAN } from '../../engine/learned-space.ts';
import { linear as linearWeights } from '../embeddings/linear.ts';
import { sizeOf } from '../embeddings/registry.ts';
import { linearTermWeights } from '../linear-term.ts';
import type { Predictor } from '../predictor.ts';

export const BINARY_ONLY =
  'It predicts as the fitted model does only for rows whose features are all 0 or 1, like those that it was trained on.';

const squaredNorm = (values: Float64Array) => sum(Array.from(values, (value) => value ** 2));
const isBinary = ({ values }: Pick<Example, 'values'>) => values.every((value) => value === 0 || value === 1);

/**
 * For x of 0 or 1, both (hx − c)² and (x − v)² are a constant plus a multiple of x. So a vector v can be found that gives
 * the same multiples, and the constants go into its weights. It gives null for a model without fitted vectors.
 */
export function fittedAsExpansion(model: Predictor): Predictor | null {
  const { encoding, hypothesis } = model;
  if (hypothesis.embedding?.kind !== LEARNED_SPACE) return null;
  const { space, centres, linear } = readEmbedding(hypothesis.embedding.state, hypothesis.vectors.length);
  if (!centres.length) return null;
  const refusal = (reason: string) =>
    new InputError(
      `LIBSVM has one kernel width for all features, and ${reason}. Export it as ONNX instead.`,
      'format',
    );
  if (linear.length) throw refusal('this fitted model has a linear term beside its vectors');
  if (space.directions.length) throw refusal('this fitted model mixes them with a learned matrix');
  if (hypothesis.vectors.length < centres.length)
    throw refusal('a fitted model that only predicts no longer shows whether all its features are 0 or 1');
  if (
    isWide(encoding) ||
    !hypothesis.vectors.every(isBinary) ||
    !space.axes.every(({ knots }) => isBinary({ values: knots }))
  ) {
    throw refusal(
      'this fitted model has a learned curve for each, which can be exact only for up to 200 features that are all 0 or 1',
    );
  }
  const features = featureMap(encoding).map(({ index }) => index);
  const factors: number[] = [];
  const vectors = centres.map(({ indices, values }) => {
    const v = new Float64Array(encoding.features + 1);
    for (const feature of features) v[feature] = 1 / 2;
    space.axes.forEach(
      ({ feature, heights: [, h] }, d) =>
        (v[feature] -= (h * (h - 2 * (values[indices.indexOf(d)] ?? 0))) / 2),
    );
    factors.push(Math.exp(squaredNorm(v) - squaredNorm(values)));
    return fromDense(v);
  });
  if (!factors.every((factor) => factor < 1e200))
    throw refusal('the weights that would make up for this model’s learned widths are too large');
  const { outputs } = ruleOf(hypothesis);
  const weights = outputs.map((output) =>
    denseWeights(output, vectors.length).map((weight, j) => weight * factors[j]),
  );
  const biases = outputs.map(({ bias }) => bias);
  const expansion = { vectors, last: denseRule(weights, biases), averaged: null };
  return { ...model, kernel: UNIT_GAUSSIAN, hypothesis: expansion };
}

/** A linear model as an expansion under the linear kernel. Any other model is given back as it is. */
export function linearAsExpansion(model: Predictor): Predictor {
  const { embedding, ...hypothesis } = model.hypothesis;
  const fitted = sizeOf(model.hypothesis) ? [] : linearTermWeights(model.hypothesis);
  if (!embedding || !(fitted.length || embedding.kind === linearWeights.name)) return model;
  const vectors = fitted.length ? fitted : readExamples(embedding.state);
  return { ...model, kernel: { ...model.kernel, type: 'linear' }, hypothesis: { ...hypothesis, vectors } };
}

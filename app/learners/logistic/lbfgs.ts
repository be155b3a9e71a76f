// Limited-memory BFGS (Liu and Nocedal 1989) with a backtracking line search, for a smooth convex loss.
import { dot } from '../../core/statistics.ts';
import { relay } from '../../core/steps.ts';

const MEMORY = 10;
const MOST_STEPS = 200;
const MOST_HALVINGS = 30;
/** It stops once a step gains less than this share of the loss. */
const TOLERANCE = 1e-6;
const SUFFICIENT_DECREASE = 1e-4;

/** Gives the loss at w, and writes its gradient. It yields now and then. */
export type Objective = (w: Float64Array, gradient: Float64Array) => Generator<void, number>;

/** y += factor·x */
function addScaled(y: Float64Array, factor: number, x: Float64Array): Float64Array {
  for (let i = 0; i < y.length; i++) y[i] += factor * x[i];
  return y;
}

/** Starts from 0 and yields its progress. `curvatures` is a guess at the Hessian's diagonal, which undoes the features' units. */
export function* minimise(objective: Objective, curvatures: Float64Array): Generator<number, Float64Array> {
  let [w, gradient]: Float64Array[] = [0, 1].map(() => new Float64Array(curvatures.length));
  const history: { s: Float64Array; y: Float64Array; sy: number }[] = [];
  const precondition = (v: Float64Array, scale = 1) => {
    for (let i = 0; i < v.length; i++) v[i] = scale * (v[i] / curvatures[i]);
    return v;
  };
  let step = 0;
  const evaluate = (at: Float64Array, into: Float64Array) =>
    relay(objective(at, into), () => step / MOST_STEPS);

  for (let loss = yield* evaluate(w, gradient); step < MOST_STEPS; step++) {
    const q = gradient.slice();
    const alphas = history.map(({ s, y, sy }) => {
      const alpha = dot(s, q) / sy;
      addScaled(q, -alpha, y);
      return alpha;
    });
    const newest = history.at(0);
    const scale = newest ? newest.sy / dot(newest.y, precondition(newest.y.slice())) : 1;
    const direction = precondition(q, scale);
    for (let k = history.length - 1; k >= 0; k--) {
      addScaled(direction, alphas[k] - dot(history[k].y, direction) / history[k].sy, history[k].s);
    }

    const [promised, nextGradient] = [dot(gradient, direction), new Float64Array(w.length)];
    let [next, nextLoss] = [w, loss];
    for (let halving = 0; halving < MOST_HALVINGS; halving++) {
      next = addScaled(w.slice(), -(2 ** -halving), direction);
      nextLoss = yield* evaluate(next, nextGradient);
      if (nextLoss <= loss - SUFFICIENT_DECREASE * 2 ** -halving * promised) break;
    }
    if (!(loss - nextLoss > TOLERANCE * loss)) return nextLoss < loss ? next : w;
    const [s, y] = [addScaled(next.slice(), -1, w), addScaled(nextGradient.slice(), -1, gradient)];
    if (history.unshift({ s, y, sy: dot(s, y) }) > MEMORY) history.pop();
    [w, gradient, loss] = [next, nextGradient, nextLoss];
  }
  return w;
}

import type { LabelledRound } from '../kit/learner.ts';
import { targetOf } from '../kit/margins.ts';

/** The margin on the two-class scale, where the scores are −f and f. */
export function halfGap({ scores, margin }: LabelledRound): number {
  return scores.length === 1 ? margin : margin / 2;
}

/**
 * The errors e: the shortest change to the scores that makes the margin 1. The loss is its squared length, which for
 * two classes is the squared hinge. With more, the label's score rises to θ + 1 and those above θ − 1 fall to it.
 */
export function errorsOf(scores: Float64Array, label: number): Float64Array {
  const shifted = scores.map((score, c) => score - targetOf(c, scores.length, label));
  let theta = 0;
  if (scores.length > 1) {
    theta = shifted[label];
    let count = 1;
    for (const rival of shifted
      .filter((value) => value > theta)
      .sort()
      .reverse()) {
      if (rival > theta) theta += (rival - theta) / ++count;
    }
  }
  return shifted.map((value, c) => {
    const y = targetOf(c, scores.length, label);
    return y * Math.max(0, y * (theta - value));
  });
}

/**
 * h, the weight with which an example enters H. It bears on about two classes while H stands for all of them, so its
 * fair share is 2/classes; a little more serves narrow kernels, under which few classes meet in any one place.
 */
export function curvatureOf(scores: Float64Array): number {
  return Math.min(1, 2 / scores.length) ** 0.7;
}

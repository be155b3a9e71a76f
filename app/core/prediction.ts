export interface Prediction {
  /** The class that is named. */
  label: number;
  /** One for each class; with two classes they are −f and f. Votes among more are counted only when read. */
  readonly scores: Float64Array;
}

/** The class with the highest score; the first on a tie. */
export function topClass(scores: ArrayLike<number>, except = -1): number {
  let top = except === 0 ? 1 : 0;
  for (let c = top + 1; c < scores.length; c++) if (c !== except && scores[c] > scores[top]) top = c;
  return top;
}

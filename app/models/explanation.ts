// Why a model predicts what it does for one example, in the user's own columns.
import type { Example } from '../core/example.ts';
import { formatNumber } from '../core/format.ts';
import { holdsElection } from '../core/hypothesis.ts';
import { type Prediction, topClass } from '../core/prediction.ts';
import { isNumeric } from '../core/target.ts';
import { isText } from '../data/columns/text.ts';
import { comparedColumns, decode, decodedColumns, type Encoding, typicalExample } from '../data/encoding.ts';
import { isRadial, selfKernel } from '../engine/kernel.ts';
import { shapleyValues } from './attribution.ts';
import { fileOf } from './history.ts';
import { decidingWords } from './deciding-words.ts';
import { describeDecision } from './decision.ts';
import { embeddingKindOf } from './embeddings/registry.ts';
import { linearTermDecides } from './linear-term.ts';
import type { Model } from './model.ts';
import { LoadedPredictor } from './predictor.ts';
import type { Explanation, SimilarCase } from './views.ts';

/** How many stored cases are shown for the prediction, and how many against it. */
const CASES_A_SIDE = 5;
const MOST_CASES_TRIED = 500;
/** Below this a vector has no say, and the order among such vectors means nothing. */
const LEAST_SIMILARITY = 1e-6;

const leadOf = ({ decisionValues }: Prediction, label: number, rival: number) =>
  decisionValues[label] - decisionValues[rival];

const nameOf = (encoding: Encoding, label: number) =>
  isNumeric(encoding) ? formatNumber(label) : encoding.classes[label];

/** What each column adds to the score, compared with its typical value. The strongest come first. */
function influencesOn(score: (x: Example) => number, encoding: Encoding, x: Example) {
  const typical = typicalExample(encoding);
  const columns = comparedColumns(encoding, [x, typical]);
  const groups = columns.map(({ indices }) => indices);
  const effects = shapleyValues(score, x, typical, groups);
  const influences = columns
    .map(({ name, cells }, at) => ({ column: name, value: cells[0], typical: cells[1], effect: effects[at] }))
    .filter(({ effect }) => effect !== 0)
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
  return { influences, typicalLevel: score(typical) };
}

/**
 * The stored vectors most like x that the model puts in the same class, then those that it does not. Their own weights
 * would mislead, since a learner that projects gives close vectors large weights that cancel.
 */
function similarCases(model: Model, loaded: LoadedPredictor, x: Example, label: number): SimilarCase[] {
  const { kernel, encoding, hypothesis } = model.predictor;
  if (!embeddingKindOf(hypothesis).vectorsAreCases) return [];
  if (linearTermDecides(hypothesis, loaded.scorer, x, typicalExample(encoding))) return [];
  const { vectors } = hypothesis;
  const lengthOf = (z: Example) => (isRadial(kernel) ? 1 : Math.sqrt(Math.abs(selfKernel(kernel, z))) || 1);
  const row = loaded.scorer.row(x).save();
  const similarities = vectors.map((z, i) => row[i] / lengthOf(x) / lengthOf(z));
  const nearest = [...vectors.keys()]
    .filter((i) => Math.abs(similarities[i]) >= LEAST_SIMILARITY)
    .sort((i, j) => similarities[j] - similarities[i])
    .slice(0, MOST_CASES_TRIED);

  const sides: SimilarCase[][] = [[], []];
  for (const i of nearest) {
    const [own] = loaded.predict([vectors[i]]);
    const agrees = isNumeric(encoding) || own.label === label;
    const side = sides[Number(!agrees)];
    if (side.length === CASES_A_SIDE) continue;
    const lead = isNumeric(encoding)
      ? 1
      : leadOf(own, label, agrees ? topClass(own.decisionValues, label) : own.label);
    side.push({
      line: vectors[i].line,
      file: fileOf(vectors[i], model.history.origins),
      label: nameOf(encoding, own.label),
      similarity: similarities[i],
      contribution: (agrees ? 1 : -1) * Math.abs(lead * similarities[i]),
      cells: decode(encoding, vectors[i]),
    });
    if (sides.every(({ length }) => length === CASES_A_SIDE)) break;
  }
  return sides.flat();
}

export function explain(
  model: Model,
  x: Example,
  loaded = new LoadedPredictor(model.predictor),
): Explanation {
  const { encoding, hypothesis, head } = model.predictor;
  const [prediction] = loaded.predict([x]);
  const { label, scores, probabilities } = prediction;
  const [low, high] = prediction.interval ?? [0, 0];
  const runnerUp = topClass(prediction.decisionValues, label);
  const levelOf = (example: Example) => {
    const [own] = loaded.predict([example]);
    if (isNumeric(head)) return own.label;
    return own.probabilities?.[label] ?? leadOf(own, label, runnerUp);
  };
  return {
    label: nameOf(encoding, label),
    ...(head.target === 'number' && { interval: { share: head.interval, low, high } }),
    runnerUp: encoding.classes.at(runnerUp) ?? '',
    scores: isNumeric(head) ? [] : [...scores],
    scoresAreVotes: holdsElection(hypothesis.last),
    probabilities: probabilities ? [...probabilities] : null,
    decision: head.decision && describeDecision(head.decision, encoding.classes),
    level: levelOf(x),
    ...influencesOn(levelOf, encoding, x),
    ...decidingWords(levelOf, encoding, x),
    hasText: encoding.columns.some(isText),
    deciders: similarCases(model, loaded, x, label),
    columns: decodedColumns(encoding),
  };
}

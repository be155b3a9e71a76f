// A model without all that predicting does not need, to be handed on.
import { ruleOf } from '../core/hypothesis.ts';
import { isText } from '../data/columns/text.ts';
import type { Encoding } from '../data/encoding/schema.ts';
import { counted } from '../data/wording.ts';
import { LEARNED_SPACE } from '../engine/learned-space.ts';
import type { Curve } from '../metrics/curve.ts';
import type { Model } from './model.ts';
import type { Predictor } from './predictor.ts';

const FEW_ROWS_A_CENTRE = 5;

/** A fitted model predicts from its centres. Its vectors are the training rows nearest to them, and are only shown. */
const neededVectors = ({ hypothesis: { embedding, vectors } }: Predictor) =>
  embedding?.kind === LEARNED_SPACE ? [] : vectors;

/** The summaries and the wild cells quote values from the rows. */
function withoutCells(encoding: Encoding): Encoding {
  const columns = encoding.columns.map((column) =>
    'wild' in column ? { ...column, wild: undefined } : column,
  );
  return { ...encoding, columns, summaries: undefined };
}

const lastOfEach = <Lists extends Record<string, unknown[]>>(lists: Lists) =>
  Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.slice(-1)])) as Lists;

const lastPoint = ({ metrics, ...counts }: Curve): Curve => ({
  ...lastOfEach(counts),
  metrics: lastOfEach(metrics),
});

export function predictorOnly({ predictor, history }: Model): Model {
  const { encoding, hypothesis } = predictor;
  const needed = {
    ...hypothesis,
    vectors: neededVectors(predictor),
    last: ruleOf(hypothesis),
    averaged: null,
  };
  return {
    predictor: { ...predictor, encoding: withoutCells(encoding), hypothesis: needed },
    training: null,
    history: { ...history, curve: lastPoint(history.curve) },
  };
}

export function describePredictorOnly({ predictor, history }: Model): string[] {
  const { length } = neededVectors(predictor);
  const isThin = length === 0 && history.examples < FEW_ROWS_A_CENTRE * predictor.hypothesis.vectors.length;
  return [
    `It ${predictor.encoding.sequence ? 'predicts and evaluates' : 'predicts, explains, evaluates and exports'} like any model. It cannot go on training, or tell that new data has shifted.`,
    length > 0
      ? `It still holds ${counted(length, 'vector')}, which are training rows or blends of them.${predictor.encoding.sequence ? '' : ' A model from fit needs none.'}`
      : 'It holds none of your rows. It does hold the names of columns, classes and categories, and single values that scale each column.',
    ...(predictor.encoding.columns.some(isText)
      ? [
          'It lists the words of your texts, and the pairs of words that recur in them. These may include names.',
        ]
      : []),
    ...(isThin
      ? ['It learned only a few rows for each of its centres, so a centre may lie close to one of them.']
      : []),
  ];
}

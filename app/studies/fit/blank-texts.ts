// A model that never met a row without a known word would give one any answer, and often a sure one.
import { fromEntries, onlyFeatures, valuesByIndex } from '../../core/example.ts';
import { isText } from '../../data/columns/text.ts';
import { type Encoding, usedColumns } from '../../data/encoding/schema.ts';
import { type TrainingSet, withRowsChanged } from '../../learners/fit/descent.ts';

/** Of the rows. Where half as many have no word as it is, those teach what it means. */
const BLANKS = { share: 0.01, fewest: 20 };

/** Adds copies of a few rows with a text left out, from which a descent learns what the other columns say alone. */
export function withBlankTexts(set: TrainingSet, encoding: Encoding): TrainingSet {
  const { sample } = set;
  const wanted = Math.max(BLANKS.fewest, BLANKS.share * sample.length);
  const texts = usedColumns(encoding)
    .filter(({ column }) => isText(column))
    .map(({ indices }) => ({ noWord: indices[0], features: new Set(indices) }))
    .filter(({ noWord }) => 2 * sample.filter(({ indices }) => indices.includes(noWord)).length < wanted);
  if (!texts.length) return set;

  const gap = Math.ceil(sample.length / wanted);
  let turn = 0;
  return withRowsChanged(set, (rows) =>
    rows.flatMap((x) => {
      const text = texts.at(turn++ % Math.max(gap, texts.length));
      if (!text) return x;
      const others = valuesByIndex(onlyFeatures(x, (feature) => !text.features.has(feature)));
      return [x, { ...fromEntries(others.set(text.noWord, 1)), label: x.label }];
    }),
  );
}

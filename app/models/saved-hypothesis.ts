// A hypothesis as a few flat arrays, for a model file or a message between threads.
import { type Hypothesis, readRule, saveRule } from '../core/hypothesis.ts';
import { expectState, readExamples, readField, readList, saveExamples, type State } from '../core/state.ts';
import { embeddingKindOf } from './embeddings/registry.ts';

export interface SavedHypothesis {
  /** The embedding's kind, if there is one. */
  embedding?: string;
  body: Record<string, State>;
}

export function saveHypothesis({ vectors, embedding, last, averaged }: Hypothesis): SavedHypothesis {
  const rules = [last, averaged].filter((rule) => rule !== null).map(saveRule);
  return {
    embedding: embedding?.kind,
    body: { vectors: saveExamples(vectors), rules, ...(embedding && { embedding: embedding.state }) },
  };
}

export function readHypothesis(body: State, kind: string | undefined): Hypothesis {
  const vectors = readExamples(readField(body, 'vectors'));
  const embedding = kind === undefined ? undefined : { kind, state: readField(body, 'embedding') };
  const width = embeddingKindOf({ embedding }).width(vectors, embedding?.state ?? {});
  const rules = readList(readField(body, 'rules')).map((rule) => readRule(rule, width));
  expectState(rules.length > 0);
  return { vectors, ...(embedding && { embedding }), last: rules[0], averaged: rules.at(1) ?? null };
}

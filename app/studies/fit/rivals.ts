// What a fit has to beat: newton, which is returned if it wins, and logistic regression, which is only reported.
import type { LabelledExample } from '../../core/example.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { UNIT_GAUSSIAN } from '../../engine/learned-space.ts';
import { completeChoice, type LearnerChoice } from '../../learners/choice.ts';
import type { TrainingSet } from '../../learners/fit/descent.ts';
import { logistic } from '../../learners/logistic.ts';
import { newton } from '../../learners/newton.ts';
import { relay } from '../../core/steps.ts';
import { defaultGamma, SAMPLE_ROWS } from '../default-gamma.ts';
import { createTrainer } from '../trainers/create.ts';
import { type Candidate, RECIPE_CANDIDATES, type Trained, type TrainingStep } from './candidate.ts';

const RIVALS = [newton, logistic];
const ROWS_PER_YIELD = 256;

function* trainOn(
  rows: Iterable<readonly LabelledExample[]>,
  set: TrainingSet,
  choice: LearnerChoice,
  seed: number,
): Generator<TrainingStep, Trained> {
  const kernel = { ...UNIT_GAUSSIAN, gamma: defaultGamma('gaussian', set.sample.slice(0, SAMPLE_ROWS)) };
  const learner = completeChoice(choice, RIVALS);
  const classes = Array.from({ length: set.classes }, String);
  const trainer = createTrainer({ learner, kernel, seed }, classes, RIVALS);
  let taught = 0;
  for (const batch of rows) {
    for (const x of batch) {
      trainer.teach(x);
      if (++taught % ROWS_PER_YIELD === 0) yield { fraction: trainer.isBatch ? 0 : taught / set.rows };
    }
  }
  yield* relay(trainer.finish(false), (fraction) => ({ fraction }));
  // A batch learner's state would be all its rows. It is not saved, since the baseline never learns on.
  const hypothesis = trainer.hypothesis();
  return { learner, kernel, hypothesis, state: trainer.isBatch ? {} : trainer.save(), bytes: trainer.bytes };
}

export const NEWTON: Candidate = {
  title: newton.title,
  train(set, { budget, seed }) {
    const rows = set.pass?.(new Random(seed, STREAMS.order)) ?? [set.sample];
    return trainOn(rows, set, { name: newton.name, parameters: { budget } }, seed);
  },
};

export const LOGISTIC: Candidate = {
  title: logistic.title,
  isBaseline: true,
  train: (set, { seed }) => trainOn([set.sample], set, { name: logistic.name, parameters: {} }, seed),
};

/** The quick ones come first, so that there is a model almost at once. */
export const CANDIDATES: readonly Candidate[] = [NEWTON, ...RECIPE_CANDIDATES, LOGISTIC];

export function candidateCalled(title: string): Candidate {
  const candidate = CANDIDATES.find((each) => each.title === title);
  if (!candidate) throw new Error(`A fit has no candidate called ${title}.`);
  return candidate;
}

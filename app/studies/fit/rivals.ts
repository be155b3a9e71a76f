// What the recipes have to beat: newton, and a linear model.
import { Random, STREAMS } from '../../core/random.ts';
import { isNumeric } from '../../core/target.ts';
import { UNIT_GAUSSIAN } from '../../engine/learned-space.ts';
import { completeChoice } from '../../learners/choice.ts';
import { logistic } from '../../learners/logistic.ts';
import { newton } from '../../learners/newton.ts';
import { ridge } from '../../learners/ridge.ts';
import type { Head } from '../../models/head.ts';
import { defaultGamma, SAMPLE_ROWS } from '../default-gamma.ts';
import { createTrainer } from '../trainers/create.ts';
import { inTrueShares, linearBasis } from './baseline.ts';
import { type Candidate, candidateFrom, modelOf, RECIPE_CANDIDATES } from './candidate.ts';
import { forAnyTarget, onLogScale } from './numbers.ts';
import type { FitSettings } from './problem.ts';
import { SIZED_CANDIDATES } from './sized.ts';

const ROWS_PER_YIELD = 256;

export const NEWTON: Candidate = {
  title: newton.title,
  *train(set, settings) {
    const { budget, seed, encoding } = settings;
    const kernel = { ...UNIT_GAUSSIAN, gamma: defaultGamma('gaussian', set.sample.slice(0, SAMPLE_ROWS)) };
    const learner = completeChoice({ name: newton.name, parameters: { budget } }, [newton]);
    const trainer = createTrainer({ learner, kernel, seed }, encoding.classes, { registry: [newton] });
    let taught = 0;
    for (const batch of set.pass?.(new Random(seed, STREAMS.order)) ?? [inTrueShares(set)]) {
      for (const x of batch) {
        trainer.teach(x);
        if (++taught % ROWS_PER_YIELD === 0) yield { fraction: taught / set.rows };
      }
    }
    return modelOf(trainer, { learner, kernel }, set.rows, settings);
  },
};

export const [LOGISTIC, RIDGE] = [logistic, ridge].map(({ title }) =>
  forAnyTarget({ ...candidateFrom(title, linearBasis), isBaseline: true }),
);

/** The quick ones come first, so that there is a model almost at once. */
const CONTENDERS = [NEWTON, ...RECIPE_CANDIDATES].map(forAnyTarget);
/** Mixed is the slowest, and wins among classes only where they are clean enough for Local to do well too. */
const FOR_CLASSES = CONTENDERS.map((one) => (one.title === 'Mixed' ? { ...one, follows: 'Local' } : one));
const LOG_CONTENDERS = RECIPE_CANDIDATES.filter(({ title }) =>
  ['Smooth', 'Selective', 'Mixed'].includes(title),
).map(onLogScale);
export const SIZED = SIZED_CANDIDATES.map(forAnyTarget);
const CANDIDATES = [...CONTENDERS, ...SIZED, ...LOG_CONTENDERS, LOGISTIC, RIDGE];

export const baselineFor = (head: Head) => (isNumeric(head) ? RIDGE : LOGISTIC);

/** Newton's kernel takes in every feature that a row has, so it cannot do without some of LIBSVM data's. */
export function candidatesFor({ encoding, head, size }: FitSettings): readonly Candidate[] {
  if (size !== undefined) return [...SIZED, { ...baselineFor(head), ignoresSize: true }];
  const isSkewed = head.target === 'number' && head.floor === 0;
  const contenders = isNumeric(head) ? CONTENDERS : FOR_CLASSES;
  return [...contenders, ...(isSkewed ? LOG_CONTENDERS : []), baselineFor(head)].filter(
    ({ title }) => title !== NEWTON.title || !encoding.without?.length,
  );
}

export function candidateCalled(title: string): Candidate {
  const candidate = CANDIDATES.find((each) => each.title === title);
  if (!candidate) throw new Error(`A fit has no candidate called ${title}.`);
  return candidate;
}

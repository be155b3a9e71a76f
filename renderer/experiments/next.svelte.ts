// The experiment that is being set up. It outlives its page, so that a look elsewhere loses nothing.
import type { Dataset } from '../../app/contract.ts';
import type { DataDescription } from '../../app/data/dataset.ts';
import { findLearner, type LearnerChoice } from '../../app/learners/choice.ts';
import { budget } from '../../app/learners/kit/parameters.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import { findMetric } from '../../app/metrics/registry.ts';
import { DEFAULT_COMPARISON } from '../../app/studies/config.ts';
import { library } from '../state/library.svelte.ts';
import { go } from '../state/route.svelte.ts';
import { DEFAULT_PERCENT, type Draft, draftOf, type Settings } from './draft.ts';

/** Learners as the form would make them, with one budget for all that take one. */
export const withBudget = (budget: number, ...names: string[]): LearnerChoice[] =>
  names.map((name): LearnerChoice => ({
    name,
    parameters: 'budget' in findLearner(name).parameters ? { budget } : {},
  }));

export const USUAL_SETTINGS: Extract<Settings, { kind: 'comparison' }> = {
  ...DEFAULT_COMPARISON,
  datasetId: null,
  test: { kind: 'split', share: DEFAULT_PERCENT / 100 },
  learners: withBudget(budget.default, LEARNERS[0].name, 'projectron++', 'forgetron'),
};

/** An empty name leaves the naming to the workbench. */
export const next = $state({ name: '', draft: draftOf(USUAL_SETTINGS) });

export function setUp(settings: Settings, name: string): void {
  Object.assign(next, { name, draft: draftOf(settings) });
  go('experiments', 'new');
}

/** A class and its cost belong to one data set. A table's models give probabilities, since it is there to be acted on. */
function judgeAfresh(draft: Draft, { format }: DataDescription): void {
  if (draft.datasetId !== null)
    Object.assign(draft, { positive: null, missCost: '', threshold: '', without: [] });
  if (draft.datasetId !== null && findMetric(draft.metric).needs?.({ classes: 2 }) === 'missCost')
    draft.metric = DEFAULT_COMPARISON.metric;
  draft.calibrate = !['libsvm', 'sample'].includes(format);
}

/**
 * A drifting sample only drifts when it is read in order, and a test set suits only the data it came with.
 * A table is scaled robustly, unless another scaling was picked.
 */
export function pickDataset(draft: Draft, { id, description }: Dataset): void {
  if (id !== draft.datasetId && typeof draft.heldOut === 'number') draft.heldOut = 'split';
  if (id !== draft.datasetId && ['auto', 'robust'].includes(draft.scale))
    draft.scale = ['libsvm', 'sample'].includes(description.format) ? 'auto' : 'robust';
  if (id !== draft.datasetId) judgeAfresh(draft, description);
  // What a drifting sample set must not be left for other data, which may well be sorted.
  if (library.dataset(draft.datasetId)?.description.changes)
    Object.assign(draft, { order: 'shuffle', heldOut: 'split' });
  draft.datasetId = id;
  if (description.changes) Object.assign(draft, { order: 'file', heldOut: 'none' });
}

export function experimentOn(dataset: Dataset): void {
  setUp(USUAL_SETTINGS, '');
  pickDataset(next.draft, dataset);
}

export function fitOn(dataset: Dataset): void {
  experimentOn(dataset);
  next.draft.mode = 'fit';
}

// The experiment that is being set up. It outlives its page, so that a look elsewhere loses nothing.
import type { Dataset } from '../../../app/contract.ts';
import { type Target, targetIn } from '../../../app/core/target.ts';
import { findLearner, predicts } from '../../../app/learners/choice.ts';
import { budget } from '../../../app/learners/kit/parameters.ts';
import { LEARNERS } from '../../../app/learners/registry.ts';
import { SEQUENCE_LEARNERS } from '../../../app/learners/sequences/registry.ts';
import { errorOf, findMetric } from '../../../app/metrics/registry.ts';
import { SEQUENCE_METRICS } from '../../../app/metrics/sequences.ts';
import type { LearnerChoice } from '../../../app/models/history.ts';
import { type ComparisonConfig, DEFAULT_COMPARISON } from '../../../app/studies/config.ts';
import type { Plan } from '../../../app/studies/experiment.ts';
import { importData } from '../../state/files.ts';
import { workspace } from '../../state/workspace.svelte.ts';
import { go } from '../../state/route.svelte.ts';
import { DEFAULT_PERCENT, descriptionOf, type Draft, draftOf, hasSequences } from './draft.ts';
import { usualSettingsOf } from './more-data.ts';

/** Learners as the form would make them, with one budget for all that take one. */
export const withBudget = (budget: number, ...names: string[]): LearnerChoice[] =>
  names.map((name): LearnerChoice => ({
    name,
    parameters: 'budget' in findLearner(name).parameters ? { budget } : {},
  }));

const USUAL_LEARNERS: Record<Target, string[]> = {
  classes: [LEARNERS[0].name, 'projectron++', 'forgetron'],
  number: [LEARNERS[0].name, 'krls-t', 'qklms'],
};

export const USUAL_SETTINGS: ComparisonConfig = {
  ...DEFAULT_COMPARISON,
  test: { kind: 'split', share: DEFAULT_PERCENT / 100 },
  learners: withBudget(budget.default, ...USUAL_LEARNERS.classes),
};

/** An empty name leaves the naming to the workbench. */
export const next = $state({ name: '', draft: draftOf({ config: USUAL_SETTINGS, data: [] }) });

export function setUp(plan: Plan, name: string): void {
  Object.assign(next, { name, draft: draftOf(plan) });
  go('experiments', 'new');
}

/** Drops the settings that suited only the earlier data set. */
function forgetData(draft: Draft): void {
  Object.assign(draft, {
    positive: null,
    missCost: '',
    threshold: '',
    intervalPercent: '',
    without: [],
    with: [],
    splitBy: null,
  });
  if (findMetric(draft.metric).needs?.({ classes: 2 }) === 'missCost')
    draft.metric = DEFAULT_COMPARISON.metric;
}

/** Keeps the learners and the metric that suit the label. */
function suitTarget(draft: Draft, target: Target): void {
  if (targetIn(findMetric(draft.metric)) !== target) draft.metric = errorOf({ target }).name;
  if (target === 'number') draft.calibrate = false;
  const kept = draft.picked.filter((name) => predicts(findLearner(name, workspace.learners), target));
  if (kept.length < draft.picked.length)
    draft.picked = kept.length > 1 ? kept : [...new Set([...kept, ...USUAL_LEARNERS[target]])];
}

/** Sequences have learners of their own, which are compared or swept. */
function suitSequences(draft: Draft): void {
  const isOn = hasSequences(draft);
  draft.picked = isOn ? SEQUENCE_LEARNERS.map(({ name }) => name) : [...USUAL_LEARNERS.classes];
  Object.assign(draft, { swept: 'budget', sweptValues: '' });
  if (!isOn) return;
  if (draft.mode !== 'sweep') draft.mode = 'comparison';
  if (!SEQUENCE_METRICS.includes(findMetric(draft.metric))) draft.metric = DEFAULT_COMPARISON.metric;
}

/** Gives the draft its training data, with the settings that suit that data. */
export function pickDataset(draft: Draft, { id, description }: Dataset): void {
  if (id !== draft.datasetId) {
    if (draft.datasetId !== null) forgetData(draft);
    if (typeof draft.heldOut === 'number') draft.heldOut = 'split';
    const { scale, calibrate } = usualSettingsOf({ ...draft, datasetId: id });
    if (['auto', 'robust'].includes(draft.scale)) draft.scale = scale;
    draft.calibrate = calibrate;
  }
  // A drifting sample drifts only when it is read in order. Other data may be sorted, and needs its shuffle back.
  if (descriptionOf(draft)?.changes)
    Object.assign(draft, { order: DEFAULT_COMPARISON.order, heldOut: 'split' });
  const hadSequences = hasSequences(draft);
  draft.datasetId = id;
  if (hasSequences(draft) !== hadSequences) suitSequences(draft);
  suitTarget(draft, targetIn(description));
  if (description.changes) Object.assign(draft, { order: 'file', heldOut: 'none' });
}

export async function importForNext(): Promise<void> {
  const dataset = await importData();
  if (dataset) pickDataset(next.draft, dataset);
}

export function experimentOn(dataset: Dataset): void {
  setUp({ config: USUAL_SETTINGS, data: [] }, '');
  pickDataset(next.draft, dataset);
}

export function fitOn(dataset: Dataset): void {
  experimentOn(dataset);
  if (!hasSequences(next.draft)) next.draft.mode = 'fit';
}

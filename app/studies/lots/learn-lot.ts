// How a fitted model goes on: it rehearses the rows that it remembers beside the new ones. docs/going-on.md has the method.
import { formatCount } from '../../core/format.ts';
import { Random, STREAMS } from '../../core/random.ts';
import { mean, sum } from '../../core/statistics.ts';
import { relay } from '../../core/steps.ts';
import { isNumeric } from '../../core/target.ts';
import { budgetOf } from '../../learners/choice.ts';
import { isOutgrown } from '../../learners/fit/snapshot.ts';
import { extendCurve, copyCurve } from '../../metrics/curve.ts';
import type { Lot } from '../../models/lot.ts';
import { amended, type Model } from '../../models/model.ts';
import type { Predictor } from '../../models/predictor.ts';
import { Scorer } from '../../models/scorer.ts';
import type { Candidate } from '../fit/candidate.ts';
import type { FitSettings } from '../fit/problem.ts';
import { candidateCalled } from '../fit/rivals.ts';
import { withHead } from '../fit/trial.ts';
import { startHead } from '../heads/registry.ts';
import { countLabels, type Rows } from '../rows.ts';
import { type DrawnLot, drawLot } from './draw-lot.ts';
import { judgeOn, type LotResult } from './judging.ts';
import { answersOf, rowLoss } from './losses.ts';
import { type Memory, readMemory, saveMemory, worthRemembering } from './memory.ts';
import { chooseRecipe, descentOf, fitAfresh, fitFrom, unfittedHead } from './refit.ts';
import { asKept, keptWarning } from './report.ts';
import { examineRule, type Finding, isSurprising } from './rule-change.ts';
import { examplesOf, resampled, totalWeight, type WeightedRow } from './weighted-rows.ts';

/** The recipe is chosen again once the rows have grown by this factor. */
const GROWTH_TO_SEARCH = 1.9;
/** The head learns from as large a share of this many rows as the lot has of all, so that a small, odd lot cannot sway it. */
const HEAD_ROWS = 4000;

const ALL_ROUND_RECIPE = 'Selective';

const NOISE =
  'The new rows’ labels have nothing to do with their columns, as if they had been shuffled. The rows were set aside, and the model predicts as it did before. Check the file.';

const ruleChanged = (kept: number, of: number) =>
  `The rule has changed: the new rows contradict the old ones. So the old rows gave way: ${formatCount(of - kept)} of the ${formatCount(of)} that the model remembered were dropped, and the others count for less.`;

const within = <Result>(steps: Generator<unknown, Result>, from: number, to = from) =>
  relay(steps, (done) => from + (to - from) * (typeof done === 'number' ? done : 1));

/** Goes on fitting its head, on rows that it has not learned. */
function taughtHead({ predictor, training }: Model, rows: readonly WeightedRow[]) {
  const head = startHead(predictor.head, predictor.encoding.classes.length, training?.calibrator);
  const lessons = head.lessonsOf(examplesOf(rows));
  const scored = new Scorer(predictor.kernel, predictor.hypothesis).predict(lessons);
  lessons.forEach((x, i) => head.learn(x.label, head.inputOf(head.answer(scored[i], x))));
  return { head: head.head, calibrator: head.save() };
}

/**
 * A model of all but the judging rows. The old parameters go on moving, and now and then a fresh fit challenges them.
 * It takes their place outright where they are of no use.
 */
function* propose(
  start: Model,
  memory: Memory,
  lot: DrawnLot,
  mustStartAfresh: boolean,
  settings: FitSettings,
): Generator<number, { model: Model; hasSearched: boolean; winner?: Candidate }> {
  const rows = [...memory.rows, ...lot.others];
  const descent = descentOf(start);
  if (mustStartAfresh || !descent) {
    const choice = yield* within(chooseRecipe(rows, settings), 0, 0.8);
    const model = yield* within(fitAfresh(choice.winner, rows, settings, 'final'), 0.8, 1);
    return { model: withHead(model, choice), hasSearched: true, winner: choice.winner };
  }
  const hasMoved = isOutgrown(descent.snapshot, examplesOf(lot.all));
  const hasSearched = hasMoved || totalWeight([...rows, ...lot.judges]) >= GROWTH_TO_SEARCH * memory.searched;
  const going = fitFrom(descent, rows, totalWeight(rows) - memory.descended, settings, 'trial');
  const earlierHead = { head: start.predictor.head, calibrator: start.training?.calibrator };
  const warm = withHead(yield* within(going, 0, hasSearched ? 0.2 : 1), earlierHead);
  if (!hasSearched) return { model: warm, hasSearched };

  const choice = yield* within(chooseRecipe(rows, settings, descent.candidate), 0.2, 0.8);
  if (!hasMoved && !choice.isClear) return { model: warm, hasSearched };
  const fresh = withHead(yield* within(fitAfresh(choice.winner, rows, settings, 'final'), 0.8, 1), choice);
  const losses: number[] = [];
  for (const { predictor } of [warm, fresh])
    losses.push(mean((yield* within(answersOf(predictor, examplesOf(lot.judges)), 1)).map(rowLoss)));
  return { model: losses[0] < losses[1] ? warm : fresh, hasSearched };
}

/** `start` has the lot's encoding, its wishes for the head and an origin for it. `earlier` is what it predicted with before. */
export function* learnLot(
  start: Model,
  earlier: Predictor,
  rows: Rows,
  seed: number,
): Generator<number, LotResult> {
  const { encoding, head } = start.predictor;
  const [origin, budget] = [start.history.origins.length - 1, budgetOf(start.history.learner) ?? 0];
  const size = start.training?.size;
  const asked = { encoding, head, budget, size, seed: (seed + start.history.examples) % 2 ** 32 };
  const random = new Random(asked.seed, STREAMS.sample);
  const memory = readMemory(start.training?.memory ?? [], encoding.classes.length);
  const lot = yield* within(drawLot(rows, origin, memory.rows, asked), 0);
  const settings = { ...asked, head: unfittedHead(head, [...memory.rows, ...lot.all], random) };
  const judges = resampled(lot.judges, lot.judges.length, random);
  const warnings: string[] = [];

  const isSurprised = isSurprising(yield* within(answersOf(start.predictor, examplesOf(lot.all)), 0));
  memory.surprisedSince = isSurprised ? Math.min(origin, memory.surprisedSince) : Infinity;
  // A change may show only over several small lots.
  const isRecent = ({ x }: WeightedRow) => (x.origin ?? 0) >= memory.surprisedSince;
  const [past, doubted] = [memory.rows.filter((row) => !isRecent(row)), memory.rows.filter(isRecent)];
  const candidate = descentOf(start)?.candidate ?? candidateCalled(ALL_ROUND_RECIPE);
  const examining = examineRule(
    { past, recent: [...doubted, ...lot.all] },
    start.predictor,
    candidate,
    settings,
  );
  const finding: Finding = isSurprised ? yield* within(examining, 0, 0.2) : { kind: 'same' };
  if (finding.kind === 'noise') {
    const unchanged = yield* within(judgeOn(examplesOf(judges), earlier, earlier, rows.splitter), 1);
    return { model: start, outcome: 'noise', scores: unchanged.scores, warnings: [NOISE] };
  }
  if (finding.kind === 'changed') {
    warnings.push(ruleChanged(finding.past.length, past.length));
    Object.assign(memory, { rows: [...finding.past, ...doubted], surprisedSince: Infinity });
  }

  const hasNewClass = (descentOf(start)?.snapshot.outputs ?? 0) < encoding.classes.length;
  const mustStartAfresh = finding.kind === 'changed' || hasNewClass || !(isNumeric(head) || head.calibration);
  const proposing = propose(start, memory, lot, mustStartAfresh, settings);
  const proposed = yield* within(proposing, isSurprised ? 0.2 : 0, 0.75);
  const judging = judgeOn(examplesOf(judges), earlier, proposed.model.predictor, rows.splitter);
  const judged = yield* within(judging, 0.75);
  const all = [...memory.rows, ...lot.all];
  const descent = descentOf(proposed.model);
  let model: Model = start;
  let outcome: Lot['outcome'] = finding.kind === 'changed' ? 'rule-changed' : 'learned';
  // A model that is rounded to a size keeps no descent, and shares its bytes out anew each time.
  const last = descent
    ? fitFrom(descent, all, totalWeight(lot.judges), settings, 'final')
    : proposed.winner && fitAfresh(proposed.winner, all, settings, 'final');
  if (judged.isWorse || !last) {
    outcome = 'worse';
    warnings.push(`${keptWarning(judged.scores)} It remembers the rows, and tries again with the next ones.`);
  } else {
    const forHead = Math.ceil((HEAD_ROWS * totalWeight(lot.all)) / totalWeight(all));
    const taught = taughtHead(proposed.model, judges.slice(0, forHead));
    model = withHead(yield* within(last, 0.75, 1), taught);
    memory.descended = totalWeight(all);
    if (proposed.hasSearched) memory.searched = memory.descended;
  }
  memory.rows = yield* within(worthRemembering(all, model.predictor, budget, random), 1);

  const { origins, curve, seed: firstSeed, trainSeconds } = start.history;
  const added = sum(countLabels(rows));
  const examples = start.history.examples + added;
  const [{ vectors }, { bytes }] = [model.predictor.hypothesis, model.history];
  const history = {
    ...{ seed: firstSeed, examples, trainSeconds },
    origins: origins.with(origin, { ...origins[origin], examples: origins[origin].examples + added }),
    curve: extendCurve(copyCurve(curve), { examples, mistakes: 0, size: vectors.length, bytes, metrics: {} }),
  };
  const scores = outcome === 'worse' ? asKept(judged.scores) : judged.scores;
  return {
    model: amended(model, { training: { memory: saveMemory(memory) }, history }),
    outcome,
    scores,
    warnings,
  };
}

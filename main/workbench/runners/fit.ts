import { mean } from '../../../app/core/statistics.ts';
import { baselineWarnings } from '../../../app/models/testing.ts';
import type { Fit, Status } from '../../../app/studies/experiment.ts';
import { type FitFindings, type FitTrial, raceScoreOf } from '../../../app/studies/fit/findings.ts';
import { candidatesFor } from '../../../app/studies/fit/rivals.ts';
import {
  type DueTrial,
  type Found,
  type MeasureTrials,
  search,
  SEARCH_SHARE,
} from '../../../app/studies/fit/search.ts';
import { fitWarnings, pooledScores, pooledTest } from '../../../app/studies/fit/summary.ts';
import { fitSettings, fitSize } from '../../../app/studies/kinds/fit.ts';
import type { SharedProblem, ShownModel } from '../../workers/jobs/fit.ts';
import type { ActiveExperiment } from './active-experiment.ts';
import { withKeptDecision } from './record-run.ts';
import type { Runner } from './runner.ts';

/**
 * A fit searches with one worker for each trial. Then it trains the winner, while other workers measure the columns'
 * importance and the baseline. Only each trial's loss outlasts a pause, so a resumed fit repeats the trials that those need.
 */
export class FitRunner implements Runner {
  private readonly active: ActiveExperiment<Fit>;
  private readonly findings: FitFindings;
  /** Of the trials' predictors. */
  private readonly blobs: number[] = [];
  /** Its parts are the fit on all the rows, then that of each fold, and the search at each of several sizes. */
  private readonly advance: (part: number, fraction: number) => void;
  /** The training time before it was resumed. */
  private readonly earlierSeconds: number;

  constructor(active: ActiveExperiment<Fit>) {
    const { experiment } = active;
    const { test, sizes } = experiment.config;
    const { folds, trials, ...others } = structuredClone(experiment.fit);
    this.active = active;
    this.earlierSeconds = experiment.runs[0].trainSeconds;
    this.findings = experiment.fit = {
      ...others,
      trials: trials.filter(({ loss }) => loss !== null),
      folds: Array.from(
        { length: test.kind === 'folds' ? test.folds : 0 },
        (_, fold) => folds.at(fold) ?? null,
      ),
    };
    const tried = sizes.map((size) => others.sizes?.some((point) => point.size === size));
    const done = [false, ...this.findings.folds, ...(sizes.length > 1 ? tried : [])];
    this.advance = active.track(done.map((part) => (part ? 1 : 0)));
  }

  async run(): Promise<void> {
    const { active, findings } = this;
    const [run] = active.experiment.runs;
    run.status = 'running';
    try {
      if (!findings.kept?.isFinal) await this.fit();
    } finally {
      for (const blobId of this.blobs) active.services.store.blobs.abandon(blobId);
      if (!findings.kept?.isFinal) run.trainSeconds = this.seconds;
    }
    this.advance(0, 1);
    await active.together(findings.folds.flatMap((scores, fold) => (scores ? [] : this.crossValidate(fold))));
    const folds = findings.folds.filter((fold) => fold !== null);
    if (folds.length && findings.kept) {
      run.test = pooledTest(folds.map(({ model }) => model));
      const logistic = pooledScores(folds.map((fold) => fold.logistic.metrics));
      const commonest = pooledScores(folds.map((fold) => fold.commonest));
      const { examples: rows, metrics: model, intervals, beside } = run.test;
      findings.kept.judgement = { on: 'folds', rows, model, intervals, beside, logistic, commonest };
      const { head, classes } = active.experiment.preflight;
      run.warnings = [
        ...baselineWarnings(model, commonest, head.decision, classes),
        ...fitWarnings(findings.kept.candidate, findings.trials),
      ];
    }
    Object.assign(run, { status: 'finished', fraction: 1 });
    active.save(['models'], () => active.services.store.runs.save(run));
  }

  status(): Status {
    const { experiment, halt } = this.active;
    return experiment.runs[0].status === 'finished' ? 'finished' : (halt ?? 'failed');
  }

  private async fit(): Promise<void> {
    const { active, findings } = this;
    const { id: experimentId, preflight, config } = active.experiment;
    const sampled = await active.launch('fitSample', { experimentId }).result;
    if (config.sizes.length > 1)
      await active.together(config.sizes.map((size, at) => this.trySize(sampled, size, at)));
    const shared = { ...sampled, size: this.size };
    const settings = fitSettings(
      config,
      preflight,
      active.services.store.experiments.encodingOf(experimentId),
    );
    const candidates = candidatesFor({ ...settings, size: shared.size });
    const searching = search(candidates, shared.folds.tried, this.onWorkers(shared), findings.trials);
    let step = searching.next();
    for (; !step.done; step = searching.next()) await step.value;
    await this.finish(shared, step.value);
  }

  private async trySize(shared: SharedProblem, size: number, at: number): Promise<void> {
    const { active, findings } = this;
    const onReport = (done: number) => this.advance(1 + findings.folds.length + at, done);
    if (!findings.sizes?.some((point) => point.size === size)) {
      const point = await active.launch('fitAtSize', { shared, size }, { onReport }).result;
      findings.sizes = [...(findings.sizes ?? []), point].sort((a, b) => a.size - b.size);
      active.save();
    }
    onReport(1);
  }

  private get size(): number | undefined {
    const { config, preflight } = this.active.experiment;
    return fitSize(config, this.findings.sizes, preflight.head);
  }

  /** Measures trials side by side, and yields what to wait for. */
  private onWorkers(shared: SharedProblem): MeasureTrials<Promise<unknown>, number> {
    const { active } = this;
    const start = (due: DueTrial[], progressOf: (share: number) => number) => {
      const shares = due.map(() => 0);
      return due.map((one, turn) =>
        this.runTrial(shared, one, (share) => {
          shares[turn] = share;
          this.advance(0, SEARCH_SHARE * progressOf(mean(shares)));
        }),
      );
    };
    return function* (due, progressOf) {
      const results: { trial: FitTrial; held: number }[] = [];
      yield active.together(start(due, progressOf)).then((all) => results.push(...all));
      return results;
    };
  }

  private async runTrial(
    shared: SharedProblem,
    { candidate: { title: candidate }, fold }: DueTrial,
    onProgress: (share: number) => void,
  ) {
    const { active, findings } = this;
    const isRepeat = findings.trials.some((trial) => trial.candidate === candidate && trial.fold === fold);
    const curve = { fractions: [], losses: [] };
    const trial: FitTrial = { candidate, fold, rows: 0, loss: null, brier: 0, curve, seconds: 0 };
    if (!isRepeat) findings.trials.push(trial);
    const input = { shared, candidate, fold, keepModel: active.services.keepModels && !isRepeat };
    const { blobId, offer, ...result } = await active.launch('fitTrial', input, {
      onReport({ fraction, curve }) {
        trial.curve = curve;
        onProgress(fraction);
      },
    }).result;
    this.blobs.push(blobId);
    const written = await this.decided(offer?.shown);
    Object.assign(trial, result.trial);
    const leader = findings.trials.find(
      (other) => other.candidate === findings.kept?.candidate && !other.fold,
    );
    if (offer && !isRepeat && (!leader || leader === trial || raceScoreOf(trial) < raceScoreOf(leader))) {
      const shown = { ...offer.shown, written, trainSeconds: this.seconds };
      this.record(shown, { candidate, isFinal: false, judgement: offer.judgement });
    } else {
      active.save([], () => written && active.services.store.blobs.release(written.blobId));
    }
    onProgress(1);
    return { trial, held: blobId };
  }

  private async finish(
    shared: SharedProblem,
    { winner: { title: candidate }, tried }: Found<number>,
  ): Promise<void> {
    const { active, findings } = this;
    const onReport = (done: number) => this.advance(0, SEARCH_SHARE + (1 - SEARCH_SHARE) * done);
    const input = { shared, tried: tried.winner };
    const wishes = { candidate, searchSeconds: this.seconds, keepModel: active.services.keepModels };
    const final = active.launch('fitFinal', { ...input, ...wishes }, { onReport }).result;
    const importance = active.launch('fitImportance', input).result;
    const logistic = active.launch('fitBaseline', { shared, tried: tried.baseline }).result;
    await active.together<unknown>([final, importance, logistic]);

    const { shown, judgement, test, warnings } = await final;
    findings.importance = await importance;
    const doubts = fitWarnings(candidate, findings.trials);
    Object.assign(active.experiment.runs[0], { test, warnings: [...warnings, ...doubts] });
    const kept = { candidate, isFinal: true, judgement: { ...judgement, logistic: await logistic } };
    this.record({ ...shown, written: await this.decided(shown) }, kept);
  }

  private async crossValidate(fold: number): Promise<void> {
    const onReport = (done: number) => this.advance(fold + 1, done);
    const input = { experimentId: this.active.experiment.id, fold, size: this.size };
    this.findings.folds[fold] = await this.active.launch('fitFold', input, { onReport }).result;
    this.advance(fold + 1, 1);
    this.active.save();
  }

  private async decided(shown: ShownModel | undefined): Promise<ShownModel['written']> {
    const { experiment, services } = this.active;
    return shown?.written && withKeptDecision(services, experiment.runs[0], shown.written);
  }

  /** The run has one model, which each better one replaces. */
  private record({ written, ...figures }: ShownModel, kept: FitFindings['kept']): void {
    const { experiment, services } = this.active;
    const { runs, models } = services.store;
    const run = Object.assign(experiment.runs[0], figures);
    this.findings.kept = kept;
    this.active.save(['models'], () => {
      runs.save(run);
      // The user may have deleted the earlier model meanwhile.
      [{ modelId: run.modelId }] = runs.of(experiment.id);
      if (written && run.modelId !== null) models.replace(run.modelId, written);
      else if (written) run.modelId = models.add(experiment.name, run.id, written);
    });
    this.active.announce();
  }

  private get seconds(): number {
    return this.earlierSeconds + this.active.busySeconds;
  }
}

import { sum } from '../../../app/core/statistics.ts';
import type { Fit, Status } from '../../../app/studies/experiment.ts';
import type { Candidate } from '../../../app/studies/fit/candidate.ts';
import type { FitFindings, FitTrial } from '../../../app/studies/fit/findings.ts';
import { candidatesFor } from '../../../app/studies/fit/problem.ts';
import { LOGISTIC } from '../../../app/studies/fit/rivals.ts';
import { raceOf, SEARCH_SHARE, shareDone, type TrialResult } from '../../../app/studies/fit/search.ts';
import { fitWarnings, pooledScores, pooledTest } from '../../../app/studies/fit/summary.ts';
import type { Kept } from '../../workers/jobs/fit.ts';
import type { ActiveExperiment } from './active-experiment.ts';
import type { Runner } from './runner.ts';

/**
 * The search, a trial to a worker, and then the final training beside the importance and the baseline. The workspace
 * keeps each trial's loss and the best model so far. A resumed fit makes again only the trials that its end needs.
 */
export class FitRunner implements Runner {
  private readonly active: ActiveExperiment<Fit>;
  private readonly findings: FitFindings;
  private readonly results: TrialResult[] = [];
  /** How far the fit on all the rows is, and then that of each fold. */
  private readonly fractions: number[];

  constructor(active: ActiveExperiment<Fit>) {
    const { experiment } = active;
    const { test } = experiment.config;
    const { folds, trials, ...others } = structuredClone(experiment.fit);
    this.active = active;
    this.findings = experiment.fit = {
      ...others,
      trials: trials.filter(({ loss }) => loss !== null),
      folds: Array.from(
        { length: test.kind === 'folds' ? test.folds : 0 },
        (_, fold) => folds.at(fold) ?? null,
      ),
    };
    this.fractions = [0, ...this.findings.folds.map((fold) => Number(fold !== null))];
  }

  async run(): Promise<void> {
    const { active, findings } = this;
    const [run] = active.experiment.runs;
    run.status = 'running';
    if (!findings.kept?.isFinal) await this.finish(await this.search());
    this.advance(0, 1);
    await active.together(findings.folds.flatMap((scores, fold) => (scores ? [] : this.crossValidate(fold))));
    const folds = findings.folds.filter((fold) => fold !== null);
    if (folds.length && findings.kept) {
      run.test = pooledTest(folds.map(({ model }) => model));
      const logistic = pooledTest(folds.map((fold) => fold.logistic)).metrics;
      const commonest = pooledScores(folds.map((fold) => fold.commonest));
      findings.kept.judgement = {
        on: 'folds',
        rows: run.test.examples,
        model: run.test.metrics,
        logistic,
        commonest,
      };
    }
    Object.assign(run, { status: 'finished', fraction: 1 });
    active.save(['models'], () => active.services.store.runs.save(run));
  }

  status(): Status {
    const { experiment, halt } = this.active;
    return experiment.runs[0].status === 'finished' ? 'finished' : (halt ?? 'failed');
  }

  private async search(): Promise<Candidate> {
    const { active, findings } = this;
    const { survey, config } = active.experiment;
    const rows = sum(survey.trainingCounts);
    const candidates = candidatesFor(survey.label !== null, config.without);
    for (;;) {
      const { due, leader } = raceOf(candidates, findings.trials, rows);
      if (!due.length) return leader;
      const shares = due.map(() => 0);
      const trials = due.map(({ candidate, fold }, turn) =>
        this.try(candidate, fold, (share) => {
          shares[turn] = share;
          this.advance(0, SEARCH_SHARE * shareDone(fold + sum(shares) / due.length, rows));
        }),
      );
      await active.together(trials);
    }
  }

  private async try(
    { title: candidate }: Candidate,
    fold: number,
    onProgress: (share: number) => void = () => {},
  ): Promise<TrialResult> {
    const { active, findings } = this;
    const earlier = findings.trials.find((trial) => trial.candidate === candidate && trial.fold === fold);
    const trial: FitTrial = {
      candidate,
      fold,
      rows: 0,
      loss: null,
      brier: 0,
      curve: { fractions: [], losses: [] },
      seconds: 0,
    };
    if (!earlier) findings.trials.push(trial);
    const input = { ...this.part, candidate, fold, keepModel: this.part.keepModel && !earlier };
    const { result, offer } = await active.launch('fitTrial', input, {
      onReport({ fraction, curve }) {
        trial.curve = curve;
        onProgress(fraction);
      },
    }).result;
    Object.assign(trial, result.trial);
    this.results.push(result);
    const best = findings.kept?.judgement.model.brier ?? Infinity;
    if (offer && !earlier && trial.brier < best) {
      this.record(offer.kept, { candidate, isFinal: false, judgement: offer.judgement });
    } else {
      const spare = offer?.kept.written;
      active.save([], () => spare && active.services.store.blobs.release(spare.blobId));
    }
    onProgress(1);
    return result;
  }

  /** A candidate's trials in the order of their folds. Those that were made before a pause are made again. */
  private resultsOf(candidate: Candidate): Promise<TrialResult[]> {
    const trials = this.findings.trials.filter((trial) => trial.candidate === candidate.title);
    const known = (fold: number) =>
      this.results.find(({ trial }) => trial.candidate === candidate.title && trial.fold === fold);
    return this.active.together(trials.map(async (_, fold) => known(fold) ?? this.try(candidate, fold)));
  }

  private async finish(winner: Candidate): Promise<void> {
    const { active, findings, part } = this;
    const [results, baseline] = await active.together([winner, LOGISTIC].map((each) => this.resultsOf(each)));
    const unseenOf = (own: TrialResult[]) => own.map(({ unseen }) => unseen);
    const searchSeconds = sum(findings.trials.map(({ seconds }) => seconds));
    const onReport = (done: number) => this.advance(0, SEARCH_SHARE + (1 - SEARCH_SHARE) * done);
    const final = active.launch(
      'fitFinal',
      { ...part, candidate: winner.title, unseen: unseenOf(results), searchSeconds },
      { onReport },
    ).result;
    const importance = active.launch('fitImportance', { ...part, results }).result;
    const logistic = active.launch('fitBaseline', { ...part, unseen: unseenOf(baseline) }).result;
    await active.together<unknown>([final, importance, logistic]);

    const { kept, judgement, test, warnings, warningParts } = await final;
    const [run] = active.experiment.runs;
    const decided = {
      candidate: winner.title,
      isFinal: true,
      judgement: { ...judgement, logistic: await logistic },
    };
    findings.importance = await importance;
    Object.assign(run, {
      test,
      warningParts,
      warnings: [...warnings, ...fitWarnings(winner.title, findings.trials)],
    });
    this.record(kept, decided);
  }

  private async crossValidate(fold: number): Promise<void> {
    const onReport = (done: number) => this.advance(fold + 1, done);
    this.findings.folds[fold] = await this.active.launch('fitFold', { ...this.part, fold }, { onReport })
      .result;
    this.advance(fold + 1, 1);
    this.active.save();
  }

  /** The run has one model, which each better one replaces. */
  private record({ written, ...figures }: Kept, kept: FitFindings['kept']): void {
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

  private get part() {
    return { experimentId: this.active.experiment.id, keepModel: this.active.services.keepModels };
  }

  private advance(part: number, fraction: number): void {
    this.fractions[part] = fraction;
    this.active.experiment.fraction = sum(this.fractions) / this.fractions.length;
    this.active.announce();
  }
}

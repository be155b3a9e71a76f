import type { IncrementalStudy } from '../../../app/studies/experiment.ts';
import type { FoldProgress } from '../../../app/studies/incremental/study.ts';
import type { ActiveExperiment } from './active-experiment.ts';
import type { Runner } from './runner.ts';

/** The incremental SVM study: every fold that is not finished, and the minimality test, in parallel. */
async function runStudy(active: ActiveExperiment<IncrementalStudy>): Promise<void> {
  const { experiment } = active;
  const { id: experimentId, config } = experiment;
  const study = (experiment.study ??= {
    folds: Array.from({ length: config.folds }, () => null),
    minimality: null,
  });
  const fractions = [
    ...study.folds.map((fold) => fold?.batch.length === config.steps),
    !!study.minimality,
  ].map(Number);

  const advance = active.track(fractions);

  async function runPart(part: number): Promise<void> {
    if (part === config.folds) {
      const onReport = (fraction: number) => advance(part, fraction);
      study.minimality = await active.launch('minimality', { experimentId }, { onReport }).result;
    } else {
      const onReport = ({ fraction, result }: FoldProgress) => {
        study.folds[part] = result;
        advance(part, fraction);
      };
      study.folds[part] = await active.launch('fold', { experimentId, fold: part }, { onReport }).result;
    }
    advance(part, 1);
    active.save();
  }

  await active.together([...fractions.keys()].filter((part) => !fractions[part]).map(runPart));
}

export function incrementalRunner(active: ActiveExperiment<IncrementalStudy>): Runner {
  return {
    run: () => runStudy(active),
    status: () => (active.experiment.fraction === 1 ? 'finished' : (active.halt ?? 'failed')),
  };
}

import { mean } from '../../../app/core/statistics.ts';
import type { Shift } from './shift.ts';

/** The incremental SVM study: every fold that is not finished, and the minimality test, in parallel. */
export async function conductStudy(shift: Shift): Promise<void> {
  const { experiment } = shift;
  const { id: experimentId, config } = experiment;
  const study = (experiment.study ??= {
    folds: Array.from({ length: config.folds }, () => null),
    minimality: null,
  });
  const fractions = [
    ...study.folds.map((fold) => fold?.batch.length === config.steps),
    !!study.minimality,
  ].map(Number);

  function advance(part: number, fraction: number): void {
    fractions[part] = fraction;
    experiment.fraction = mean(fractions);
    shift.announce();
  }

  async function conduct(part: number): Promise<void> {
    if (part === config.folds) {
      const onReport = (fraction: number) => advance(part, fraction);
      study.minimality = await shift.launch('minimality', { experimentId }, { onReport }).result;
    } else {
      const job = shift.launch(
        'fold',
        { experimentId, fold: part },
        {
          onReport({ fraction, result }) {
            study.folds[part] = result;
            advance(part, fraction);
          },
        },
      );
      study.folds[part] = await job.result;
    }
    advance(part, 1);
    shift.save();
  }

  await shift.together([...fractions.keys()].filter((part) => !fractions[part]).map(conduct));
}

import type { Trial, Tuning } from '../../../app/studies/experiment.ts';
import { variantsOf } from '../../../app/studies/plan.ts';
import { mean } from '../../../app/core/statistics.ts';
import { applyTrial, halve, openTrials } from '../../../app/studies/tuning.ts';
import type { Shift } from './shift.ts';

/** Of the progress bar. */
export const TUNING_SHARE = 0.8;

async function tuneVariant(shift: Shift, tuning: Tuning, onRound: (fraction: number) => void): Promise<void> {
  const { experiment, services } = shift;
  const runs = experiment.runs.filter(({ variant }) => variant === tuning.variant);
  const { threads } = services.pool;

  // Trials are dealt over the workers in turn, which evens out the slow settings.
  async function measure(trials: Trial[], rows: number): Promise<(number | null)[]> {
    const hands = Array.from({ length: Math.min(threads, trials.length) }, async (_, hand) => {
      const own = trials.filter((_, i) => i % threads === hand);
      const recipes = own.map((trial) =>
        applyTrial({ learner: runs[0].learner, kernel: runs[0].kernel }, trial),
      );
      const input = { experimentId: experiment.id, recipes, rows, memoryLimit: services.memoryLimit() };
      return shift.launch('tryOut', input).result;
    });
    const rates = await shift.together(hands);
    return trials.map((_, i) => rates[i % threads][Math.floor(i / threads)]);
  }

  for await (const { trials, fraction } of halve(tuning.trials, experiment.survey.trainingRows, measure)) {
    tuning.trials = trials;
    onRound(fraction);
  }
  for (const run of runs) Object.assign(run, applyTrial(run, tuning.trials[0]));
  tuning.done = true;
  shift.save([], () => runs.forEach((run) => services.store.runs.save(run)));
  onRound(1);
}

/** Gives each variant's runs the settings that did best on the training rows. */
export async function tune(shift: Shift): Promise<void> {
  const { experiment } = shift;
  const { config, survey } = experiment;
  experiment.tuning = variantsOf(config).map((choice, variant) => {
    const earlier = experiment.tuning.at(variant);
    if (earlier?.done) return earlier;
    return { variant, trials: openTrials(choice, survey.kernel, config.kernel.gamma !== null), done: false };
  });
  const fractions = experiment.tuning.map(({ done }) => Number(done));
  const open = experiment.tuning.filter(({ done }) => !done);
  await shift.together(
    open.map((tuning) =>
      tuneVariant(shift, tuning, (fraction) => {
        fractions[tuning.variant] = fraction;
        experiment.fraction = TUNING_SHARE * mean(fractions);
        shift.announce();
      }),
    ),
  );
}

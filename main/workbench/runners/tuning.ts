import { CancelledError, toFailure } from '../../../app/core/errors.ts';
import { findMetric } from '../../../app/metrics/registry.ts';
import { firstRuns } from '../../../app/studies/variants.ts';
import type { Comparison, Split, Trial, Tuning } from '../../../app/studies/experiment.ts';
import { variantsOf } from '../../../app/studies/plan.ts';
import { applyTrial, openTrials, successiveHalving } from '../../../app/studies/tuning.ts';
import type { ActiveExperiment } from './active-experiment.ts';

/** The share of the progress bar that tuning takes. */
export const TUNING_SHARE = 0.8;

type Active = ActiveExperiment<Comparison>;

const isSameSplit = (a: Split, b: Split) => a.repeat === b.repeat && a.fold === b.fold;

async function tuneVariant(
  active: Active,
  tuning: Tuning,
  onRound: (fraction: number) => void,
): Promise<void> {
  const { experiment, services } = active;
  const { variant, split = { repeat: 0, fold: null } } = tuning;
  const runs = experiment.runs.filter(
    (run) => run.variant === variant && (!tuning.split || isSameSplit(run, split)),
  );
  const [{ learner, kernel }] = runs;
  const { threads } = services.pool;

  // Trials are dealt over the workers in turn, which evens out the slow settings.
  async function measure(trials: Trial[], rows: number) {
    const memoryLimit = services.memoryLimit();
    const jobs = Array.from({ length: Math.min(threads, trials.length) }, async (_, worker) => {
      const contenders = trials
        .filter((_, i) => i % threads === worker)
        .map((trial) => applyTrial({ learner, kernel }, trial));
      return active.launch('runTrials', { experimentId: experiment.id, split, contenders, rows, memoryLimit })
        .result;
    });
    await Promise.allSettled(jobs);
    const results = await Promise.all(jobs);
    return trials.map((_, i) => results[i % threads][Math.floor(i / threads)]);
  }

  try {
    const metric = findMetric(experiment.config.metric);
    const rounds = successiveHalving(tuning.trials, experiment.preflight.trainingRows, metric, measure);
    for await (const { trials, fraction } of rounds) {
      tuning.trials = trials;
      onRound(fraction);
    }
    for (const run of runs) Object.assign(run, applyTrial(run, tuning.trials[0]));
    tuning.done = true;
  } catch (error) {
    if (error instanceof CancelledError) throw error;
    // A learner that cannot be tuned, such as a plug-in that hangs, takes no other with it.
    for (const run of runs) Object.assign(run, { status: 'failed', failure: toFailure(error) });
  }
  active.save([], () => runs.forEach((run) => services.store.runs.save(run)));
  onRound(1);
}

/** Gives each variant's runs the settings that did best on their training rows. */
export async function tune(active: Active): Promise<void> {
  const { experiment, services } = active;
  const { config, preflight, runs } = experiment;
  const registry = services.plugins.registryAt(services.store.experiments.pluginVersionsOf(experiment.id));
  const variants = variantsOf(config, registry);
  // Settings tuned on one fold's training rows have seen the other folds' test rows, so each fold has its own.
  const tuned = config.test.kind === 'folds' ? runs : firstRuns(runs);
  experiment.tuning = tuned.map(({ variant, repeat, fold }, position) => {
    const earlier = experiment.tuning.at(position);
    if (earlier?.done) return earlier;
    const isGammaGiven = config.kernel.gamma !== null;
    const trials = openTrials(variants[variant], preflight.kernel, isGammaGiven, registry);
    return { variant, ...(fold !== null && { split: { repeat, fold } }), trials, done: false };
  });
  const fractions = experiment.tuning.map(({ done }) => Number(done));
  const advance = active.track(fractions, TUNING_SHARE);
  await active.together(
    experiment.tuning.flatMap((tuning, at) =>
      tuning.done ? [] : tuneVariant(active, tuning, (fraction) => advance(at, fraction)),
    ),
  );
}

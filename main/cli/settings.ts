// From flags to the settings of an experiment.
import { KERNELS } from '../../app/engine/kernel.ts';
import { checked, InputError } from '../../app/core/errors.ts';
import { flagOf } from '../../app/core/message.ts';
import { findLearner, type LearnerChoice } from '../../app/learners/choice.ts';
import type { ParameterValues } from '../../app/learners/kit/parameters.ts';
import { LEARNERS } from '../../app/learners/registry.ts';
import type { ModelSummary } from '../../app/models/views.ts';
import { type Config, configSchema, DEFAULT_CONFIG } from '../../app/studies/config.ts';
import { cautionsOf } from '../../app/studies/plan.ts';
import { type ExperimentFlags, parametersOf } from './flags.ts';
import { warn } from './terminal.ts';

/** Settings are checked before the data is read, so they name this data set until the real one has an id. */
const PENDING_DATASET = 1;

function givenParameters(flags: ExperimentFlags): ParameterValues {
  const known = parametersOf(LEARNERS);
  return Object.fromEntries(Object.entries(flags).filter(([key]) => known.has(key))) as ParameterValues;
}

/** Reads NAME, or NAME:PARAMETER=VALUE:… for values that differ between learners. */
function parseLearner(spec: string): LearnerChoice {
  const [name, ...settings] = spec.split(':');
  const learner = findLearner(name);
  const parameters = settings.map((setting) => {
    const [[flag, text]] = new URLSearchParams(setting.replaceAll('+', '%2B') || '=');
    const key = Object.keys(learner.parameters).find((candidate) => flagOf(candidate) === flag) ?? flag;
    const isNumber =
      learner.parameters[key]?.kind === 'number' && text.trim() && Number.isFinite(Number(text));
    return [key, isNumber ? Number(text) : text] as const;
  });
  return { name: learner.name, parameters: Object.fromEntries(parameters) };
}

/** Each parameter goes to the learners that take it. */
export function learnersOf(specs: string[], flags: ExperimentFlags): LearnerChoice[] {
  const choices = specs.map(parseLearner);
  for (const [key, value] of Object.entries(givenParameters(flags))) {
    const takers = choices.filter(({ name }) => key in findLearner(name).parameters);
    if (!takers.length) {
      const [named, others] = [
        choices.map(({ name }) => name),
        parametersOf(LEARNERS).get(key)?.takers ?? [],
      ];
      throw new InputError(
        `--${flagOf(key)} is not a parameter of ${named.join(' or ')}. It is for ${others.join(', ')}.`,
      );
    }
    for (const { parameters } of takers) parameters[key] ??= value;
  }
  return choices;
}

export function configOf(flags: ExperimentFlags, own: Partial<Config> & Pick<Config, 'learners'>): Config {
  const { kernel } = DEFAULT_CONFIG;
  const given = Object.entries({
    scale: flags.scale,
    order: flags.order,
    seed: flags.seed,
    tune: flags.tune,
    ...own,
  });
  const config = checked(configSchema, {
    ...DEFAULT_CONFIG,
    datasetId: PENDING_DATASET,
    test: flags.testShare === undefined ? DEFAULT_CONFIG.test : { kind: 'split', share: flags.testShare },
    kernel: {
      type: flags.kernel ?? kernel.type,
      gamma: flags.gamma ?? kernel.gamma,
      degree: flags.degree ?? kernel.degree,
      coef0: flags.coef0 ?? kernel.coef0,
    },
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  });
  const { uses, title } = KERNELS[config.kernel.type];
  const idle = (['gamma', 'degree', 'coef0'] as const).filter(
    (key) => flags[key] !== undefined && !uses.includes(key),
  );
  const cautions = cautionsOf(config);
  warn([...idle.map((key) => `--${key} has no effect on the ${title} kernel.`), ...cautions]);
  return config;
}

/** A model goes on as it began: its settings may be given again, but not changed. */
export function refuseChanges(
  flags: ExperimentFlags & { learner?: string },
  { learner, kernel }: ModelSummary,
): void {
  if (flags.tune) throw new InputError('--tune cannot be used with --resume: a model keeps its settings.');
  if (flags.scale) warn(['--scale has no effect with --resume: a model keeps its scaling.']);
  const { gamma, degree, coef0 } = flags;
  const given = {
    learner: flags.learner && findLearner(flags.learner).name,
    kernel: flags.kernel,
    gamma,
    degree,
    coef0,
  };
  const kept: Record<string, unknown> = {
    ...learner.parameters,
    ...kernel,
    learner: learner.name,
    kernel: kernel.type,
  };
  for (const [key, value] of Object.entries({ ...given, ...givenParameters(flags) })) {
    if (value === undefined || value === kept[key]) continue;
    const was = kept[key] ?? 'not set';
    throw new InputError(
      `--${flagOf(key)} cannot change with --resume: in the model it is ${String(was)}, not ${value}.`,
    );
  }
}

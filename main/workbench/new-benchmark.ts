// A new benchmark as it is first stored: a comparison for each data set, under one parent.
import { CancelledError, type Failure, fromFailure, InputError, toFailure } from '../../app/core/errors.ts';
import { TARGET_NAMES, targetIn } from '../../app/core/target.ts';
import { counted } from '../../app/data/wording.ts';
import { variantTitles } from '../../app/studies/variants.ts';
import type { BenchmarkConfig } from '../../app/studies/config.ts';
import type { BenchmarkPart, Plan } from '../../app/studies/experiment.ts';
import { benchmarkKind, comparisonOf, joinCommands } from '../../app/studies/kinds/benchmark.ts';
import { preflightOf, type StartRequest, storeNewExperiment } from './new-experiment.ts';
import type { Services } from './services.ts';

/** A file that could not be read, and its place among the benchmark's data sets. */
export interface UnreadData {
  position: number;
  source: string;
  failure: Failure;
}
export type BenchmarkRequest = StartRequest & { unread?: UnreadData[] };

const failedPart = (name: string, failure: Failure): BenchmarkPart => ({
  name,
  id: null,
  status: 'failed',
  failure,
  runs: [],
});

/** A data set that cannot start is kept as a failed part. It throws only if none can. */
export async function createBenchmark(
  services: Services,
  { config, data: choices }: Plan<BenchmarkConfig>,
  { name, task, unread = [] }: BenchmarkRequest,
): Promise<number> {
  const { store, change } = services;
  const comparisons = choices.map((choice) => ({ config: comparisonOf(config), data: [choice] }));
  const outcomes = await Promise.all(
    comparisons.map((own) => preflightOf(services, own, { task }).catch(toFailure)),
  );
  if (outcomes.some((outcome) => 'cancelled' in outcome)) throw new CancelledError();
  const first = outcomes.find((outcome) => 'preflight' in outcome);
  if (!first) throw fromFailure(outcomes[0] as Failure);

  const data = choices.map(({ datasetId }) => store.datasets.get(datasetId));
  const names = data.map((own) =>
    data.some((other) => other !== own && other.name === own.name) ? own.source : own.name,
  );
  const title = name ?? benchmarkKind.defaultName(config, counted(data.length + unread.length, 'data set'));

  return change(['experiments'], () => {
    // Warnings are about one data set, and stay with its comparison.
    const preflight = { ...first.preflight, warnings: [] };
    const parentId = storeNewExperiment(services, {
      ...first,
      preflight,
      config,
      data: choices,
      name: title,
    });
    const parts = comparisons.map((own, i): BenchmarkPart => {
      const outcome = outcomes[i];
      if (!('preflight' in outcome)) return failedPart(names[i], outcome);
      const [target, usual] = [outcome, first].map(({ encoding }) => TARGET_NAMES[targetIn(encoding)]);
      if (target !== usual) {
        const fault = `Its label is read as ${target}, and the first data set’s as ${usual}, so no metric ranks both.`;
        return failedPart(names[i], toFailure(new InputError(fault)));
      }
      const id = storeNewExperiment(services, { ...outcome, ...own });
      const { preflight } = outcome;
      return { name: names[i], id, status: 'queued', failure: null, runs: store.runs.of(id), preflight };
    });
    const ids = parts.flatMap(({ id }) => id ?? []);
    const commands = ids.map((id) => store.experiments.get(id).command);
    store.experiments.attachParts(parentId, ids, joinCommands(commands));
    const titles = variantTitles(store.runs.of(ids[0]));
    for (const { position, source, failure } of unread)
      parts.splice(position, 0, failedPart(source, failure));
    store.experiments.saveProgress({ ...store.experiments.getOfKind('benchmark', parentId), titles, parts });
    return parentId;
  });
}

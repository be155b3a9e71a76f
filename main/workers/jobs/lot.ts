// The run of a fitted model that goes on training. It has no checkpoints: after a pause, the lot starts again.
import { CancelledError, toFailure } from '../../../app/core/errors.ts';
import type { Predictor } from '../../../app/models/predictor.ts';
import type { ComparisonConfig } from '../../../app/studies/config.ts';
import { goOn } from '../../../app/studies/lots/going-on.ts';
import type { LotResult } from '../../../app/studies/lots/judging.ts';
import { harmWarnings } from '../../../app/studies/lots/report.ts';
import { ProgressiveRun, type RunContext } from '../../../app/studies/progressive.ts';
import type { SplitRows } from '../../../app/studies/rows.ts';
import type { RunOutcome, TrainReport } from '../checkpoints.ts';
import type { Context } from '../context.ts';
import { runFiguresOf, writeModel } from '../stored-models.ts';

export { reportOf, takesLots, tryOnCopy, withLot } from '../../../app/studies/lots/going-on.ts';

/** A Newton model that a fit returned may have become a fitted one, so the run takes its learner and kernel too. */
export function lotProgress({ model, outcome, scores, warnings }: LotResult) {
  return {
    ...runFiguresOf(model),
    mistakes: null,
    metrics: {},
    fraction: 1,
    warnings,
    lot: { outcome, scores },
  };
}

interface LotInput {
  /** It has the lot's encoding and origin, and has learned nothing yet. */
  run: ProgressiveRun;
  earlier: Predictor;
  rows: SplitRows;
  config: ComparisonConfig;
  runContext: RunContext;
  keepModel: boolean;
}

export async function trainOnLot(
  { run, earlier, rows, config, runContext, keepModel }: LotInput,
  context: Context<TrainReport>,
): Promise<RunOutcome> {
  const waiting = { ...run.progress(0), mistakes: null, warnings: [] };
  const notes = run.progress(0).warnings;
  try {
    const steps = goOn(run.toModel(), earlier, rows, config, runContext);
    const result = context.complete(steps, (fraction) => ({ progress: { ...waiting, fraction } }));
    const { scores } = result;
    const isTested = scores?.on === 'test';
    const warnings = [...notes, ...result.warnings, ...(isTested ? harmWarnings(scores) : [])];
    return {
      status: 'finished',
      progress: lotProgress({ ...result, warnings }),
      test: isTested ? scores.after : undefined,
      model: keepModel ? await writeModel(context.store, result.model) : undefined,
    };
  } catch (error) {
    if (!(error instanceof CancelledError))
      return { status: 'failed', progress: waiting, failure: toFailure(error) };
    return { status: context.stopReason === 'cancel' ? 'cancelled' : 'paused', progress: waiting };
  }
}

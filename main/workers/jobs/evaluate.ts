import { sum } from '../../../app/core/statistics.ts';
import { Encoder } from '../../../app/data/encoding/encoder.ts';
import { ALL_ROWS } from '../../../app/data/order.ts';
import { warned } from '../../../app/data/wording.ts';
import { expectProbabilities } from '../../../app/models/classifier.ts';
import { type Deciding, decisionFor, thresholdOf } from '../../../app/models/decision.ts';
import { evaluate } from '../../../app/models/evaluation.ts';
import { testWarnings } from '../../../app/models/testing.ts';
import type { Evaluation } from '../../../app/models/views.ts';
import { DEFAULT_JUDGING } from '../../../app/studies/config.ts';
import type { Split } from '../../../app/studies/experiment.ts';
import { countClasses, heldOutBatches, withUnknownClasses } from '../../../app/studies/rows.ts';
import { Context } from '../context.ts';
import type { RowProgress } from '../protocol.ts';
import { readModel } from '../stored-models.ts';
import { storedRows } from '../stored-rows.ts';

export interface EvaluateInput {
  blobId: number;
  datasetId: number;
  /** Takes only the rows that this run of an experiment was tested on. */
  heldOutBy?: { experimentId: number; split: Split };
  /** For this evaluation alone, in place of the model's own. */
  deciding?: Deciding;
  /** What the user should know about these rows. */
  notes?: string[];
}

export async function evaluateModel(
  input: EvaluateInput,
  context: Context<RowProgress>,
): Promise<Evaluation> {
  const { store } = context;
  const model = await readModel(store, input.blobId);
  const { heldOutBy, deciding = DEFAULT_JUDGING, notes = [] } = input;
  const heldOut =
    heldOutBy &&
    storedRows(store.experiments.get(heldOutBy.experimentId).config, context, heldOutBy.split).test;
  const rows = heldOut ?? { data: store.datasets.open(input.datasetId), include: ALL_ROWS };
  const counts = countClasses(rows, model.encoding);
  // A model of format 1 has no positive class, so it takes the rarer one of these rows.
  const decision = decisionFor(deciding, model.encoding, counts, model.decision);
  if (thresholdOf(decision) !== null) expectProbabilities(model);
  const chain = { ...model, decision };
  const { classes } = withUnknownClasses(model.encoding, rows);
  const steps = evaluate(chain, classes, heldOutBatches(rows, model.encoding));
  const { test, ...evaluation } = context.complete(steps, (done) => ({
    rows: done,
    fraction: done / sum(counts),
  }));
  const { warnings } = new Encoder(model.encoding, rows.data.description);
  return { ...evaluation, ...warned([...notes, ...warnings, ...testWarnings(test, chain)]) };
}

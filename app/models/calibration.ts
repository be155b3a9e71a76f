// From scores to probabilities: Platt's sigmoid for two classes (Platt 1999), and a temperature for more (Guo and others 2017).
import { z } from 'zod';
import { topClass } from '../core/prediction.ts';

/** The probabilities are the softmax of slope·evidence, with the bias added for the second of two classes. */
export const calibrationSchema = z.object({ slope: z.number().min(0), bias: z.number() });
export type Calibration = z.infer<typeof calibrationSchema>;

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));

/** Writes them into `out`. A class that has no evidence yet gets 0. */
export function probabilitiesOf(
  { slope, bias }: Calibration,
  evidence: Float64Array,
  out: Float64Array,
): Float64Array {
  if (evidence.length === 2) {
    const logit = slope * (evidence[1] - evidence[0]) + bias;
    out[1] = sigmoid(logit);
    out[0] = logit > 0 ? sigmoid(-logit) : 1 - out[1];
    return out;
  }
  const top = evidence[topClass(evidence)];
  let total = 0;
  for (let c = 0; c < evidence.length; c++) total += out[c] = Math.exp(slope * (evidence[c] - top));
  for (let c = 0; c < evidence.length; c++) out[c] /= total;
  return out;
}

// What a LIBSVM model can hold of a calibration and a threshold.
import { InputError } from '../../core/errors.ts';
import { classCount, holdsElection, ruleOf } from '../../core/hypothesis.ts';
import { describeDecision, thresholdOf } from '../decision.ts';
import type { Predictor } from '../predictor.ts';

interface LibsvmDecision {
  /** To be added to rho, so that the decision value changes sign where the model changes its mind. */
  shift: number;
  lines: string[];
  notes: string[];
}

export function libsvmDecision({ hypothesis, encoding, head }: Predictor): LibsvmDecision {
  const { calibration, decision } = head;
  if (!calibration) return { shift: 0, lines: [], notes: [] };
  if (calibration.slope === 0) {
    throw new InputError(
      'This model’s probabilities do not depend on its scores, which LIBSVM cannot express. Export it as ONNX instead.',
      'format',
    );
  }
  const rule = ruleOf(hypothesis);
  if (classCount(rule) > 2) {
    const ties = holdsElection(rule)
      ? ' Where no class beats all the others, its vote may also name another class.'
      : '';
    const note = `LIBSVM cannot give this model’s probabilities for more than two classes; ONNX can.${ties}`;
    return { shift: 0, lines: [], notes: [note] };
  }
  // The decision value speaks for the second class. With one output it is half the gap between the two scores.
  const slope = calibration.slope * (rule.decision === 'top' ? 1 : 2);
  const threshold = thresholdOf(decision) ?? 0.5;
  const cut = Math.log(threshold / (1 - threshold)) * (decision?.positive === 0 ? -1 : 1);
  const named = decision && describeDecision(decision, encoding.classes);
  return {
    shift: (cut - calibration.bias) / slope,
    lines: [`probA ${-slope}`, `probB ${-cut}`],
    notes: [
      named
        ? `svm-predict names ${named}. With -b 1 it gives the model’s probabilities, but names the likelier class.`
        : 'With -b 1, svm-predict gives the model’s probabilities.',
    ],
  };
}

import type { Prediction } from '../core/prediction.ts';
import type { State } from '../core/state.ts';
import { counted } from '../data/wording.ts';
import { type Calibration, probabilitiesOf } from '../models/calibration.ts';
import { Calibrator } from '../models/calibrator.ts';
import { CalibratedPrediction } from '../models/classifier.ts';
import { type Decision, thresholdOf } from '../models/decision.ts';
import type { Model } from '../models/model.ts';
import type { LateLabel } from './feedback.ts';
import type { UnseenRow } from './trainers/trainer.ts';

/** Below this many rows, the user is warned that the probabilities are rough. */
const FEW_ROWS = 100;

/** Fits a run's calibration to the scores that its learner gives rows before it learns them. */
export class OnlineCalibration {
  private calibrator: Calibrator;
  private probabilities: Float64Array;
  /** Also covers the rows that were left over at the end. It holds until another row comes. */
  private provisional: { calibration: Calibration; rows: number } | undefined;

  constructor(classes: number, saved?: Pick<Model, 'calibration' | 'calibrator'>) {
    this.calibrator = saved?.calibrator
      ? Calibrator.load(saved.calibrator, classes)
      : new Calibrator(classes);
    this.probabilities = new Float64Array(classes);
    if (!saved?.calibration) return;
    if (!saved.calibrator) this.calibrator.settled = saved.calibration;
    this.provisional = { calibration: saved.calibration, rows: Infinity };
  }

  get calibration(): Calibration {
    return this.provisional?.calibration ?? this.calibrator.calibration();
  }

  get warnings(): string[] {
    const rows = this.provisional?.rows ?? this.calibrator.rows;
    return rows < FEW_ROWS
      ? [`The probabilities were fitted on only ${counted(rows, 'row')}, so they are rough.`]
      : [];
  }

  /**
   * Gives the prediction its probabilities, and then learns from it if its label is at hand. The learner's own class stands unless the
   * decision has a threshold, so that asking for probabilities does not change its online mistakes.
   */
  calibrate(scored: Prediction, label: number | null, decision: Decision | null): Prediction {
    const { evidence } = scored;
    const probabilities = probabilitiesOf(this.calibrator.settled, evidence, this.probabilities);
    const prediction = new CalibratedPrediction(scored, probabilities, decision);
    if (scored.isTie || thresholdOf(decision) === null) {
      prediction.label = scored.label;
      prediction.isTie = scored.isTie;
    }
    if (label !== null && !scored.isTie) this.calibrator.add(label, evidence);
    this.provisional = undefined;
    return prediction;
  }

  /** Evidence from before the latest class appeared is of no use. */
  addLate({ x, evidence }: LateLabel): void {
    if (evidence.length === this.probabilities.length) this.calibrator.add(x.label, evidence);
  }

  add(rows: UnseenRow[], calibrator = this.calibrator): void {
    for (const { label, prediction } of rows) calibrator.add(label, prediction.evidence);
    if (rows.length) this.provisional = undefined;
  }

  /** For rows that will be solved again if the stream goes on. */
  addProvisionally(rows: UnseenRow[]): void {
    if (!rows.length) return;
    // These rows come in no order of age, so they are fitted at once and none fades.
    const calibrator = new Calibrator(this.probabilities.length, Infinity);
    this.add(rows, calibrator);
    this.provisional = { calibration: calibrator.calibration(), rows: calibrator.rows };
  }

  /** The slope carries over. The bias belonged to two classes. */
  widen(classes: number): void {
    const { slope } = this.calibration;
    this.calibrator = new Calibrator(classes);
    this.calibrator.settled = { slope, bias: 0 };
    this.probabilities = new Float64Array(classes);
    this.provisional = undefined;
  }

  save(): State {
    return this.calibrator.save();
  }
}

import { CancelledError, toFailure } from '../../../app/core/errors.ts';
import { type Experiment, isActive, type Status } from '../../../app/studies/experiment.ts';
import type { Services } from '../services.ts';
import { Race } from './race.ts';
import { Shift } from './shift.ts';
import { conductStudy } from './study.ts';
import { tune } from './tune.ts';

function statusAfter({ experiment: { runs, failure, fraction, study }, halt }: Shift): Status {
  if (failure) return 'failed';
  if (study) return fraction === 1 ? 'finished' : (halt ?? 'failed');
  const has = (status: Status) => runs.some((run) => run.status === status);
  if (halt && has(halt)) return halt;
  if (has('finished')) return 'finished';
  return has('failed') ? 'failed' : 'cancelled';
}

/** Takes an experiment from where it stands to its end. */
export class Driver {
  readonly shift: Shift;
  readonly race: Race;
  /** Never fails: a failure is the experiment's. */
  readonly done: Promise<void>;

  constructor(services: Services, experiment: Experiment) {
    this.shift = new Shift(services, experiment);
    this.race = new Race(this.shift);
    this.done = this.drive();
  }

  private async drive(): Promise<void> {
    const { shift } = this;
    const { experiment, services } = shift;
    try {
      if (experiment.config.tune) await tune(shift);
      await (experiment.config.kind === 'incremental' ? conductStudy(shift) : this.race.run());
    } catch (error) {
      if (!(error instanceof CancelledError)) experiment.failure = toFailure(error);
    }
    const stranded = experiment.runs.filter((run) => isActive(run.status));
    for (const run of stranded) run.status = shift.halt ?? 'interrupted';
    experiment.status = statusAfter(shift);
    try {
      shift.save([], () => stranded.forEach((run) => services.store.runs.save(run)));
    } catch (error) {
      // The workspace still shows it as under way, which reads as interrupted once nobody drives it.
      experiment.failure ??= toFailure(error);
      experiment.status = 'failed';
    }
  }
}

// A page in a browser can outlive the program that served it.
import { isActive, type Status } from '../../app/studies/experiment.ts';

export const UNREACHABLE =
  'Budgetron is no longer running. Start it again, and open the address that it prints.';

export const connection = $state({ isLost: false });

/** Nothing runs once the program has gone: the next start will find such work interrupted. */
export function interruptedIfLost<Work extends { status: Status }>(work: Work): Work {
  return connection.isLost && isActive(work.status) ? { ...work, status: 'interrupted' } : work;
}

// Work in a workspace is marked with its process, so that another can tell whether it was abandoned.
import { uptime } from 'node:os';

const CLOCK_SLACK_MS = 60_000;

export function newOwner(): string {
  return `${process.pid}@${Date.now()}`;
}

/** For the mark of another process. */
export function isAlive(owner: string): boolean {
  const [pid, since] = owner.split('@').map(Number);
  // Process ids are used again, soonest after a restart of the machine.
  if (since < Date.now() - 1000 * uptime() - CLOCK_SLACK_MS) return false;
  if (pid === process.pid) return since >= Math.floor(performance.timeOrigin);
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

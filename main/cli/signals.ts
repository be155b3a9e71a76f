// Answering Ctrl-C and the system's requests to stop.
import { removeOwnFiles } from '../temporary.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Signals this close together count as one, since npm passes on a Ctrl-C that has reached this process already. */
export const ECHO_MS = 1000;
/** Less than the ten seconds after which Docker kills. */
const DEADLINE_MS = 6000;

/** `process.exit` would wait for any thread that is blocked on a pipe. */
function endAtOnce(): void {
  removeOwnFiles();
  process.removeAllListeners('SIGTERM').kill(process.pid, 'SIGTERM');
}

/**
 * Each Ctrl-C takes the next step, and after the last another ends the process. Nobody is there to repeat a SIGTERM
 * or a SIGHUP, so after one of those the steps follow by themselves. Returns the function that stops listening.
 */
export function onInterrupt(...steps: (() => void)[]): () => void {
  const pause = DEADLINE_MS / steps.length;
  const next = () => (steps.shift() ?? endAtOnce)();
  let last = -Infinity;
  let timer: NodeJS.Timeout | undefined;
  const listener = (signal: NodeJS.Signals) => {
    if (signal !== 'SIGINT') timer ??= setInterval(next, pause).unref();
    if (performance.now() - last < ECHO_MS) return;
    last = performance.now();
    next();
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  return () => SIGNALS.forEach((signal) => process.off(signal, listener));
}

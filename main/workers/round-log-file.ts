import { PassThrough } from 'node:stream';
import { ROUND_LOG_HEADER, RoundLog } from '../../app/reports/round-log.ts';
import { writeAtomically } from '../disk.ts';

/** A log that is written as its run goes, for rows that cannot be read again. The file appears once it is closed. */
export function openRoundLog(file: string, title: string) {
  const log = new RoundLog(title, { repeat: 0, fold: null });
  const pieces = new PassThrough();
  pieces.write(ROUND_LOG_HEADER);
  let written: Promise<void> | undefined;
  // Begun late, so that a run which cannot start leaves nothing behind.
  const writing = () => (written ??= writeAtomically(file, pieces));
  return {
    onRound: log.onRound,
    flush: () => Promise.race([writing(), new Promise((resolve) => pieces.write(log.take(), resolve))]),
    close(): Promise<void> {
      pieces.end(log.take());
      return writing();
    },
  };
}

// A helper thread's entry. It works for one crew at a time, and loads only the engine, the solver and the scorer.
import { on } from 'node:events';
import { type MessagePort, workerData } from 'node:worker_threads';
import { type Briefing, fulfil, type Order, type SharedTask } from '../../app/engine/crew.ts';
import { withSharedHeap } from '../../app/engine/engine.ts';
import { SCORE_ROWS } from '../../app/models/scorer.ts';
import { SOLVE_PAIRS } from '../../app/svm/one-against-one.ts';

const TASKS = [SOLVE_PAIRS, SCORE_ROWS] as SharedTask<unknown, unknown, unknown>[];

const port = workerData as MessagePort;
const messages = on(port, 'message');
const nextMessage = async () => ((await messages.next()).value as [Briefing | Order])[0];

/** Fulfils orders until the next briefing, which it returns. */
async function serve({ task, setup }: Briefing): Promise<Briefing> {
  const work = TASKS.filter(({ name }) => name === task)[0].start(setup);
  for (;;) {
    const message = await nextMessage();
    if ('task' in message) return message;
    fulfil(message, work, (delivery) => port.postMessage(delivery));
  }
}

for (let briefing = (await nextMessage()) as Briefing; ;)
  briefing = await withSharedHeap(() => serve(briefing));

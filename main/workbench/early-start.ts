// Apart from the workbench, so that a shell can start a worker while the rest still loads.
export { startThreadEarly } from '../workers/threads.ts';

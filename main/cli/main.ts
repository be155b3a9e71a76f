// The `budgetron` command's entry. A worker takes as long to load as the commands do, so the two load side by side.
import { startThreadEarly } from '../workers/threads.ts';

startThreadEarly();
void import('./program.ts');

/** Runs work that yields now and then to its end, without pausing. */
export function finishSteps<Result>(steps: Iterator<unknown, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets a generator that has not ended release what it holds. */
export const abandon = (steps: Generator) => void steps.return(undefined);

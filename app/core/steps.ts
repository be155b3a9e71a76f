// Long work is a generator that yields its progress, so that its caller can pause it, report on it or stop it.

/** Runs work that yields now and then to its end, without pausing. */
export function finishSteps<Result>(steps: Iterator<unknown, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets a generator that has not ended release what it holds. A plug-in may give a plain iterator in its place. */
export const abandon = (steps: Iterator<unknown>) => void steps.return?.();

/** Runs a task, and yields what `convert` makes of its progress. */
export function* relay<From, To, Result>(
  task: Generator<From, Result>,
  convert: (progress: From) => To,
): Generator<To, Result> {
  try {
    for (let next = task.next(); ; next = task.next()) {
      if (next.done) return next.value;
      yield convert(next.value);
    }
  } finally {
    abandon(task);
  }
}

const REPORT_MILLISECONDS = 20;

/** Runs a task that pauses very often, and passes on only as many of its reports as anyone can use. */
export function* paced<Progress, Result>(task: Generator<Progress, Result>): Generator<Progress, Result> {
  let due = 0;
  try {
    for (let next = task.next(); ; next = task.next()) {
      if (next.done) return next.value;
      if (performance.now() < due) continue;
      yield next.value;
      due = performance.now() + REPORT_MILLISECONDS;
    }
  } finally {
    abandon(task);
  }
}

/** Runs the work one call at a time. All the calls made during one run share the next. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | null = null;
  const begin = () => {
    next = null;
    return work();
  };
  return () => {
    if (!next) current = next = current.then(begin, begin);
    return next;
  };
}

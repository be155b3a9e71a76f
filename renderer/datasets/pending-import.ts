// An import goes on in main while the page reloads, so the page keeps a note of it.
const KEY = 'budgetron-import';

interface PendingImport {
  task: string;
  name: string;
}

export async function rememberAcrossReload<Value>(
  pending: PendingImport,
  work: Promise<Value>,
): Promise<Value> {
  const note = () => sessionStorage.setItem(KEY, JSON.stringify(pending));
  // The note is written only as the page goes. One written earlier would be cleared when leaving fails the request.
  addEventListener('beforeunload', note);
  try {
    return await work;
  } finally {
    removeEventListener('beforeunload', note);
  }
}

/** The import that was under way before the page was reloaded. It is given once. */
export function takePending(): PendingImport | null {
  const note = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  return note === null ? null : (JSON.parse(note) as PendingImport);
}

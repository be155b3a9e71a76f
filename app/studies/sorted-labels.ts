import { advice, type Message, message } from '../core/message.ts';
import { sum } from '../core/statistics.ts';
import { tally } from '../data/counting.ts';

/** Real streams keep their class for a while too: Electricity changes it a third as often as its shuffle does. */
const SORTED_SHARE = 0.1;

/** Says so if the class changes from row to row far less often than it would after a shuffle. */
export function sortedWarning(labels: Int16Array): Message | undefined {
  const counts = tally(labels);
  const changes = labels.filter((label, row) => row > 0 && label !== labels[row - 1]).length;
  const shuffled = labels.length - sum([...counts.values()].map((count) => count ** 2)) / labels.length;
  if (changes > Math.max(counts.size - 1, SORTED_SHARE * shuffled) || shuffled <= 3 * changes)
    return undefined;
  return message`The rows are sorted by class, so in the file’s order a learner scores well by repeating the last label, and may end as a poor model. ${advice`Shuffle them with ${{ setting: 'order', value: 'shuffle' }}.`}`;
}

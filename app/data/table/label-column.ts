import { InputError } from '../../core/errors.ts';
import type { Purpose, ReadOptions } from '../dataset.ts';
import { columnFinder, columnKey, positionIn } from '../names.ts';
import { quote, quoteSome } from '../wording.ts';

export const LABEL_NAMES = ['class', 'label', 'target', 'y'];

/** The position of the column that an option names or numbers. */
export function locateColumn(names: string[], column: string, field: keyof ReadOptions): number {
  const position = positionIn(names, column);
  if (position >= 0) return position;
  throw new InputError(
    `there is no column ${quote(column)}. The columns are ${quoteSome(names, 20)}.`,
    field,
  );
}

/** The label's position, or -1 in a prediction file that has none. `byName` says how to match the training data. */
export function findLabel(
  names: string[],
  chosen: string | undefined,
  { like, labels }: Purpose,
  byName: boolean,
): number {
  if (!like) {
    if (chosen !== undefined) return locateColumn(names, chosen, 'label');
    const keys = names.map(columnKey);
    return (
      LABEL_NAMES.map((name) => keys.indexOf(name)).find((position) => position >= 0) ?? names.length - 1
    );
  }

  // The choice may have been made for the training file, so one that does not fit this file is no fault.
  const optional = labels === 'optional';
  const position = chosen === undefined ? -1 : positionIn(names, chosen);
  if (!byName) {
    if (names.length === like.columns.length && optional) return -1;
    return position >= 0 ? position : Math.min(like.labelPosition ?? like.columns.length, names.length - 1);
  }
  const find = columnFinder(names);
  const isFeature = position >= 0 && columnFinder(like.columns.map(({ name }) => name))(names[position]) >= 0;
  const found = [find(chosen ?? '\0'), find(like.label ?? '\0'), isFeature ? -1 : position].find(
    (at) => at >= 0,
  );
  if (found !== undefined || optional) return found ?? -1;
  throw new InputError(
    `the label column ${quote(like.label ?? 'class')} is missing. The columns are ${quoteSome(names, 20)}.`,
    'label',
  );
}

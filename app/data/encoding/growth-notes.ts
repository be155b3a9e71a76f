import { counted, quote, quoteSome } from '../wording.ts';
import { OTHER_NUMBERING } from './encoder.ts';
import { type EncodedColumn, type Encoding, isTable } from './schema.ts';

const MOST_CATEGORY_NOTES = 10;

function categoryNote(old: EncodedColumn, column: EncodedColumn): string[] {
  if (old.type !== 'category' || column.type !== 'category') return [];
  const added = column.categories.slice(old.categories.length);
  const count = counted(added.length, 'category', 'categories');
  return added.length > 0 ? [`Added ${count} to column ${quote(column.name)}: ${quoteSome(added, 3)}.`] : [];
}

function hasBegunToVary(old: EncodedColumn, column: EncodedColumn): boolean {
  if (!('factor' in old && 'factor' in column)) return old.type !== column.type;
  return old.factor !== column.factor || Boolean(column.curve && !old.curve);
}

/** What has been added to an encoding, for its user to hear. */
export function growthNotes(earlier: Encoding, grown: Encoding): string[] {
  const classes = grown.classes.slice(earlier.classes.length);
  const varying = grown.columns
    .filter((column, at) => hasBegunToVary(earlier.columns[at], column))
    .map(({ name }) => name);
  return [
    classes.length > 0 &&
      `Added ${counted(classes.length, 'class', 'classes')} to the model: ${quoteSome(classes)}.`,
    ...grown.columns
      .flatMap((column, at) => categoryNote(earlier.columns[at], column))
      .slice(0, MOST_CATEGORY_NOTES),
    varying.length > 0 &&
      `Took in ${counted(varying.length, 'column')} that used to be constant or empty: ${quoteSome(varying)}.`,
    !isTable(grown) &&
      grown.features > earlier.features &&
      `Added features: the highest was ${earlier.features}, and is now ${grown.features}.`,
    Boolean(grown.usesIndexZero && !earlier.usesIndexZero) && OTHER_NUMBERING,
  ].filter((note) => note !== false);
}

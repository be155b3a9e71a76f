import { counted, quoteSome } from '../wording.ts';
import { OTHER_NUMBERING } from './encoder.ts';
import { columnFeatures, type Feature } from './features.ts';
import { type Encoding, isTable, usedColumns } from './schema.ts';

const MOST_COLUMN_NOTES = 10;

const isRescaled = (old: Feature[], features: Feature[]) =>
  old.some(({ factor, curve }, at) => factor !== features[at].factor || (!curve && features[at].curve));

/** What has been added to an encoding, for its user to hear. */
export function growthNotes(earlier: Encoding, grown: Encoding): string[] {
  const classes = grown.classes.slice(earlier.classes.length);
  const before = new Map(usedColumns(earlier).map((used) => [used.position, used]));
  const [varying, columnNotes]: string[][] = [[], []];
  for (const used of usedColumns(grown)) {
    const old = before.get(used.position);
    if (!old || isRescaled(columnFeatures(old), columnFeatures(used))) varying.push(used.column.name);
    if (old) columnNotes.push(...(used.type.growthNotes?.(old.column, used.column) ?? []));
  }
  return [
    classes.length > 0 &&
      `Added ${counted(classes.length, 'class', 'classes')} to the model: ${quoteSome(classes)}.`,
    ...columnNotes.slice(0, MOST_COLUMN_NOTES),
    varying.length > 0 &&
      `Took in ${counted(varying.length, 'column')} that used to be constant or empty: ${quoteSome(varying)}.`,
    !isTable(grown) &&
      grown.features > earlier.features &&
      `Added features: the highest was ${earlier.features}, and is now ${grown.features}.`,
    Boolean(grown.usesIndexZero && !earlier.usesIndexZero) && OTHER_NUMBERING,
  ].filter((note) => note !== false);
}

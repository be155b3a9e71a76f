import { InputError } from '../../core/errors.ts';
import { type Encoding, fitEncoding } from '../../data/encoding.ts';
import { filteredChunks } from '../../data/order.ts';
import { quote } from '../../data/wording.ts';
import type { Rows } from '../rows.ts';

/** A table gets robust scaling, for its dates and gaps. LIBSVM data stays sparse, since a fit scales each feature itself. */
export function encodingForFit({ data, include }: Rows, without: readonly string[]): Encoding {
  const { description } = data;
  const columns = description.columns.map((column) =>
    without.includes(column.name) ? { ...column, type: 'ignored' as const } : column,
  );
  const isSparse = description.format === 'libsvm';
  const stray = without.find((name) =>
    isSparse ? featureCalled(name) === null : !columns.some((column) => column.name === name),
  );
  if (stray !== undefined) {
    throw new InputError(
      `There is no column called ${quote(stray)}${isSparse ? '. Those of LIBSVM data are called "feature 1" and so on' : ''}.`,
      'without',
    );
  }
  const chunks = filteredChunks(data, include);
  return fitEncoding({ ...description, columns }, chunks, isSparse ? 'none' : 'robust');
}

export function featureCalled(name: string): number | null {
  const digits = /^(?:feature )?(\d+)$/.exec(name)?.[1];
  return digits === undefined ? null : Number(digits);
}

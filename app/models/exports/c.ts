// A model as C99 that allocates nothing. A rounded model's tables take just the bytes that `predictorBytes` counts.
import { InputError } from '../../core/errors.ts';
import { formatCount } from '../../core/format.ts';
import type { Predictor } from '../predictor.ts';
import { curveReader, Statements } from './c/code.ts';
import { dataOf } from './c/data.ts';
import { headerOf, identifierOf, refusalOf, signatureOf } from './c/header.ts';
import { layoutOf } from './c/tables.ts';
import { checkSize, type ExportedModel } from './exportable.ts';
import { describeNegatives } from './histograms.ts';
import { lower } from './lowering.ts';

/** No byte of a table takes more characters than this to write. */
const LETTERS_A_BYTE = 6;

/** `name` is the file's, without its extension. The header and the function are called after it. */
export function toC(model: Predictor, name: string): ExportedModel {
  if (/["'\\\p{Cc}]|\?\?/u.test(name))
    throw new InputError(
      'A C file cannot include a header with a quote, a backslash or ?? in its name. Pick another name.',
    );
  const prefix = identifierOf(name).replace(/^(?=\d|$)/, 'model');
  const lowering = lower(model);
  const layout = layoutOf(lowering);
  checkSize(2 * LETTERS_A_BYTE * layout.bytes);
  const header = headerOf(lowering, prefix);
  const curves = ['curve', 'answer'].filter((own) =>
    layout.tables.some((table) => table.name === `${own}_xs`),
  );
  const source = [
    `/* A model from Budgetron. Its header names the columns and says more.\n *\n${header.usage.replace(/^/gm, ' *     ')}\n */`,
    `#include <math.h>\n#include "${name}.h"`,
    dataOf(layout),
    ...curves.map(curveReader),
    `${signatureOf(lowering, prefix)} {\n${new Statements(lowering, layout).body().replace(/^(?=.)/gm, '  ')}\n}\n`,
  ];
  return {
    bytes: new TextEncoder().encode(source.join('\n\n')),
    header: header.text,
    usage: `#include "${name}.h"\n${header.usage}`,
    notes: [
      `Its data takes up to ${formatCount(layout.bytes)} bytes. Link it with -lm.`,
      ...describeNegatives(lowering, `the function gives ${refusalOf(lowering)}`),
    ],
  };
}

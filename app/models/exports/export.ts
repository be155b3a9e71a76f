import { InputError } from '../../core/errors.ts';
import type { Model } from '../model.ts';
import { encodeModel } from '../model-file.ts';
import type { Predictor } from '../predictor.ts';
import { describePredictorOnly, predictorOnly } from '../predictor-only.ts';
import { refuseSequences } from '../rows-alone.ts';
import { toC } from './c.ts';
import type { ExportedModel } from './exportable.ts';
import { EXPORT_FORMATS, type ExportFormat } from './formats.ts';
import { checkText } from './free-text.ts';
import { toLibsvm } from './libsvm.ts';
import { toOnnx } from './onnx.ts';
import { addColumns } from './onnx/columns.ts';
import { toScript } from './script.ts';
import { javascript } from './script/javascript.ts';
import { python } from './script/python.ts';
import { toSql } from './sql.ts';
import { quoted } from './text.ts';

type ForeignFormat = Exclude<ExportFormat, 'predictor'>;

const stemOf = (file: string) => file.replace(/(?<=.)\.[^.]*$/, '');
const inShell = (file: string) => (/^\w[\w.-]*$/.test(file) ? file : `'${file.replaceAll("'", "'\\''")}'`);

const EXPORTERS: Record<ForeignFormat, (model: Predictor, file: string) => ExportedModel> = {
  c: (model, file) => toC(model, stemOf(file)),
  js: (model, file) => toScript(model, file, javascript),
  python: (model, file) => toScript(model, file, python),
  sql: toSql,
  onnx: toOnnx,
  'onnx-columns': (model, file) => toOnnx(model, file, addColumns),
  libsvm: (model, file) => ({ ...toLibsvm(model), usage: `svm-predict DATA ${inShell(file)} LABELS` }),
};

/** A file for another tool, which predicts as the model does. `file` is its name, without a folder. */
export function exportModel(
  model: Predictor,
  format: ForeignFormat,
  file = `model${EXPORT_FORMATS[format].extension}`,
): ExportedModel {
  refuseSequences(model.encoding, `be exported as ${EXPORT_FORMATS[format].title}, only as a predictor`);
  checkText(model.encoding, format);
  return EXPORTERS[format](model, file);
}

/** The export under that name, and any header or feature map that goes beside it. */
export async function exportFiles(model: Model, format: ExportFormat, file: string) {
  if (format === 'predictor') {
    const bytes = await encodeModel(predictorOnly(model));
    const usage = `budgetron predict ${inShell(file)} DATA`;
    return { files: [{ name: file, bytes }], usage, notes: describePredictorOnly(model) };
  }
  if (format === 'c' && /\.h$/i.test(file))
    throw new InputError(`Name the .c file, not ${quoted(file)}. Its header is written beside it.`);
  const { bytes, featureMap, header, usage, notes } = exportModel(model.predictor, format, file);
  const beside = (name: string, text?: string) =>
    text ? [{ name, bytes: new TextEncoder().encode(text) }] : [];
  return {
    files: [
      { name: file, bytes },
      ...beside(`${stemOf(file)}.h`, header),
      ...beside(`${file}.features.csv`, featureMap),
    ],
    usage,
    notes,
  };
}

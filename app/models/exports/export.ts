import type { ExportableModel, ExportedModel } from './exportable.ts';
import { toLibsvm } from './libsvm.ts';
import { toOnnx } from './onnx.ts';

const EXPORTERS = { libsvm: toLibsvm, onnx: toOnnx };
export type ModelFormat = keyof typeof EXPORTERS;

/** A file for another tool, which predicts as the model does. */
export function exportModel(model: ExportableModel, format: ModelFormat): ExportedModel {
  return EXPORTERS[format](model);
}

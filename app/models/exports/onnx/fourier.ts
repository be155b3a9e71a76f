import { InputError } from '../../../core/errors.ts';
import { frequenciesOf, type Spectrum } from '../../../engine/fourier.ts';
import type { Kernel } from '../../../engine/kernel.ts';
import { checkSize } from '../exportable.ts';
import type { Graph, Tensor } from './graph.ts';
import type { Input } from './input.ts';

/** (cos u·x, sin u·x)/√B, with the frequencies u written out. */
export function fourierRow(graph: Graph, kernel: Kernel, spectrum: Spectrum, input: Input): Tensor {
  const { x, indices, unseen } = input;
  const { count } = spectrum;
  if (unseen) {
    throw new InputError(
      'ONNX would have to list the random frequencies of every feature, and this data has too many. Keep the model as a Budgetron file.',
      'format',
    );
  }
  checkSize(8 * indices.length * count);
  const frequencies = new Float64Array(indices.length * count);
  indices.forEach((index, row) => frequencies.set(frequenciesOf(kernel, spectrum, index), row * count));
  const angles = graph.apply('MatMul', [x, graph.doubles(frequencies, [indices.length, count])]);
  // ONNX Runtime has a sine in float64, but not always a cosine.
  const shifted = graph.apply('Concat', [graph.apply('Add', [angles, Math.PI / 2]), angles], { axis: 1 });
  // It would fold a single factor into the next product, in float32.
  const amplitudes = graph.doubles(new Float64Array(2 * count).fill(1 / Math.sqrt(count)));
  return graph.apply('Mul', [graph.apply('Sin', [shifted]), amplitudes]);
}

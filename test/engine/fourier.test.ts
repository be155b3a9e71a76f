import { expect, test } from 'vitest';
import { Engine } from '../../app/engine/engine.ts';
import { FourierFeatures, frequenciesOf } from '../../app/engine/fourier.ts';
import { Vector } from '../../app/engine/vector.ts';
import { clusters, kernelOf, labelled, plainKernel } from '../support/examples.ts';

function featuresOf(kernel, spectrum, examples) {
  const engine = new Engine();
  const features = new FourierFeatures(engine, kernel, spectrum);
  return examples.map((x) => features.row(x, new Vector(engine)));
}

test.each([0.01, 3, -1000])('the features of %f are the cosines and sines of its angles', (value) => {
  const [kernel, spectrum] = [kernelOf('gaussian'), { seed: 5, count: 101 }];
  const [z] = featuresOf(kernel, spectrum, [labelled([0, value], 0)]);
  const angles = frequenciesOf(kernel, spectrum, 1).map((u) => u * value);
  const expected = [...angles.map(Math.cos), ...angles.map(Math.sin)];
  expect(z.length).toBe(202);
  expected.forEach((wave, i) => expect(z.data[i] * Math.sqrt(101)).toBeCloseTo(wave, 9));
});

test.each(['gaussian', 'laplacian'])('their products near the %s kernel', (type) => {
  const [kernel, examples] = [kernelOf(type), clusters({ rows: 8 })];
  const z = featuresOf(kernel, { seed: 1, count: 20_000 }, examples);
  examples.forEach((x, i) =>
    expect(Math.abs(z[i].dot(z[0]) - plainKernel(kernel, x, examples[0]))).toBeLessThan(0.02),
  );
});

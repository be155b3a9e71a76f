import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { Random } from '../../app/core/random.ts';
import { Engine } from '../../app/engine/engine.ts';
import { Singles } from '../../app/engine/singles.ts';
import { columnsOf, startingAxes } from '../../app/learners/fit/axes.ts';
import { basisOf } from '../../app/learners/fit/basis.ts';
import { BATCH } from '../../app/learners/fit/kernel-layer.ts';
import { Network } from '../../app/learners/fit/network.ts';
import { RECIPES } from '../../app/learners/fit/recipes.ts';
import { clusters, plainKernel } from '../support/examples.ts';

const SHAPES = [
  { mixes: false, features: 5, classes: 2 },
  { mixes: true, features: 5, classes: 5 },
  { mixes: true, features: 70, classes: 3 },
];

/** A network at a random point, with no noise, and with so many rows that its penalties vanish. */
function networkAtRandom({ mixes, features, classes }) {
  const random = new Random(3);
  const batch = clusters({ rows: BATCH, features, classes });
  const axes = startingAxes(columnsOf(batch), batch.length);
  const network = new Network(
    new Engine(),
    { ...RECIPES[0], mixes },
    { axes, size: 11, classes, rows: 1e12 },
    random,
  );
  network.start(batch.slice(0, 11), 1 / Math.sqrt(features), Array(classes).fill(1));
  const { layer, curves, projection } = network;
  const { logScales, centres, weights, biases } = layer;
  const parameters = {
    logScales,
    centres,
    weights,
    biases,
    stretches: curves.stretches,
    ...(mixes && { directions: projection.directions }),
  };
  const loss = () => (curves.refresh(), network.forward(batch, false) / BATCH);
  // A step along the gradient's own entries leaves the padding and the anchors' bumps at 0, as training does.
  weights.data.forEach(
    (_, at) =>
      at % layer.width < 11 && at < classes * layer.width && (weights.data[at] = 2 * random.normal()),
  );
  loss();
  network.backward();
  for (const { data, gradient } of [...Object.values(parameters), curves.bumps]) {
    gradient.data.forEach((slope, at) => slope && (data[at] += 0.1 * random.normal()));
    gradient.data.fill(0);
  }
  return { network, batch, loss, random, parameters: { ...parameters, bumps: curves.bumps } };
}

test.for(SHAPES)('every gradient agrees with finite differences: %o', (shape) => {
  const { network, loss, random, parameters } = networkAtRandom(shape);
  loss();
  network.backward();
  for (const [name, { data, gradient }] of Object.entries(parameters)) {
    const steepest = Math.max(...gradient.data.map(Math.abs));
    expect(steepest, name).toBeGreaterThan(1e-4);
    const learned = [...data.keys()].filter((at) => data[at] !== 0);
    for (const at of random.shuffle(learned).slice(0, 25)) {
      const value = data[at];
      const [above, below] = [1, -1].map((side) => ((data[at] = value + side * 0.02), loss()));
      data[at] = value;
      expect(Math.abs((above - below) / 0.04 - gradient.data[at]), `${name} ${at}`).toBeLessThan(
        0.01 * steepest + 3e-5,
      );
    }
  }
});

test.for(SHAPES)('the model in float64 has the loss of the network: %o', (shape) => {
  const { network, batch, loss } = networkAtRandom(shape);
  // An axis with so small a scale is dropped.
  network.layer.logScales.data[1] = -6;
  const expected = loss();
  const { space, centres, outputs } = basisOf(network, shape.classes);
  const losses = batch.map((x) => {
    const phi = [
      1,
      ...centres.map((centre) => plainKernel({ type: 'gaussian', gamma: 1 }, centre, space.map(x))),
    ];
    const own = outputs.map((w) => w.reduce((sum, weight, j) => sum + weight * phi[j], 0));
    const scores = own.length === 1 ? [-own[0], own[0]] : own;
    return Math.log(scores.reduce((sum, score) => sum + Math.exp(score), 0)) - scores[x.label];
  });
  expect(space.axes).toHaveLength(shape.mixes ? shape.features : shape.features - 1);
  expect(losses.reduce((a, b) => a + b) / BATCH).toBeCloseTo(expected, 3);
});

test('the float32 products agree with ml-matrix', () => {
  const [engine, random] = [new Engine(), new Random(1)];
  const [a, b, c, out] = [
    [12, 8],
    [8, 24],
    [6, 8],
    [12, 24],
  ].map(([rows, columns]) => {
    const singles = new Singles(engine, rows, columns);
    singles.data.set(singles.data.map(() => random.normal()));
    return Object.assign(singles, { matrix: Matrix.from1DArray(rows, columns, singles.data) });
  });
  const expectProduct = (product) =>
    product.to1DArray().forEach((value, at) => expect(out.data[at]).toBeCloseTo(value, 4));
  engine.simd.multiply(out.address, a.address, 8, 1, b.address, 12, 8, 24);
  expectProduct(a.matrix.mmul(b.matrix));
  engine.simd.multiply(out.address, b.address, 1, 24, c.address, 24, 6, 8);
  expectProduct(b.matrix.subMatrix(0, 5, 0, 23).transpose().mmul(c.matrix));
  engine.simd.multiplyTransposed(out.address, a.address, c.address, 12, 8, 6);
  expectProduct(a.matrix.mmul(c.matrix.transpose()));
});

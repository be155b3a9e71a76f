import { expect, test } from 'vitest';
import { parseSizes } from '../../app/core/byte-size.ts';
import { denseRule } from '../../app/core/hypothesis.ts';
import { fittedHypothesis, LearnedSpace, UNIT_GAUSSIAN } from '../../app/engine/learned-space.ts';
import { PLAIN_HEAD } from '../../app/models/head.ts';
import { predictorBytes } from '../../app/models/predictor-bytes.ts';
import { decodeModel } from '../../app/models/model-file.ts';
import { fit, loadModel, readData } from '../../main/library.ts';
import { cli, cliJson } from '../support/cli.ts';
import { encodingFor } from '../support/examples.ts';
import { fileWith, scratchFile } from '../support/files.ts';
import { ringTable } from './tables.ts';

const ring = () => fileWith('ring.csv', ringTable({ rows: 150 }));

test.each([
  ['2000', [2000]],
  ['2kB', [2000]],
  ['2 KiB', [2048]],
  ['1.5kb', [1500]],
  ['1MB, 500,4kB', [500, 4000, 1e6]],
])('the size %s is %j', (text, sizes) => expect(parseSizes(text)).toEqual(sizes));

test.each(['', 'big', '2GB', '-1', '0', '2,000', '1,5kB'])('"%s" is no size', (text) =>
  expect(() => parseSizes(text)).toThrow(/is not a size|could be part of a number/),
);

test('a size that cannot be met is refused with the least that can', async () => {
  const { stderr } = await cli(['fit', ring(), '--size', '20']);
  const size = Number(/The least that can be met is (\d+) bytes/.exec(stderr)[1]);
  const model = await fit(await readData(ring()), { size });
  expect(predictorBytes((await decodeModel(await model.toBytes(), 'model')).predictor)).toBeLessThanOrEqual(
    size,
  );
});

test(
  'of several sizes the smallest good one is saved, and the figures are that model’s',
  { timeout: 120_000 },
  async () => {
    const [file, unseen] = [scratchFile('ring.budgetron'), fileWith('new.csv', ringTable({ seed: 2 }))];
    const result = await cliJson([
      'fit',
      ring(),
      '--size',
      '400,800',
      '--within',
      '50',
      '--test',
      unseen,
      '--save',
      file,
    ]);
    expect(result.sizes.map(({ size }) => size)).toEqual([400, 800]);
    expect(result.predictorBytes).toBeLessThanOrEqual(400);
    expect(result.test.metrics.error).toBeLessThan(0.15);
    expect((await cliJson(['evaluate', file, unseen])).metrics).toEqual(result.test.metrics);
  },
);

test('it stays within its size with a lot, and refuses single rows', { timeout: 120_000 }, async () => {
  const [file, more] = [scratchFile('ring.budgetron'), fileWith('more.csv', ringTable({ seed: 3 }))];
  await cliJson(['fit', ring(), '--size', '400', '--save', file]);
  const result = await cliJson(['train', more, '--resume', file]);
  expect(result.examples).toBe(450);
  expect(result.predictorBytes).toBeLessThanOrEqual(400);

  const refusal = /held to 400 bytes, and learning row by row would make it larger/;
  expect((await cli(['train', more, '--resume', file, '--delay', '5'])).stderr).toMatch(refusal);
  const [model, data] = [await loadModel(file), await readData(more)];
  const [[{ features, label }], before] = [data, await model.toBytes()];
  expect(() => model.learn(features, label)).toThrow(refusal);
  expect(() => model.train(data, { labelShare: 0.5 })).toThrow(refusal);
  expect((await decodeModel(await model.toBytes(), 'after')).predictor).toEqual(
    (await decodeModel(before, 'before')).predictor,
  );
});

test('a space is priced by its knots before it has any vector, since the plan of a size starts from that', () => {
  const bytesWith = (length) => {
    const knots = Float64Array.from({ length }, (_, at) => Math.sqrt(at));
    const space = new LearnedSpace([{ feature: 1, knots, heights: knots.map(Math.sin) }]);
    const hypothesis = fittedHypothesis({ space, centres: [] }, [], denseRule([new Float64Array()], [0]));
    return predictorBytes({ encoding: encodingFor(2), kernel: UNIT_GAUSSIAN, hypothesis, head: PLAIN_HEAD });
  };
  expect(bytesWith(30) - bytesWith(5)).toBeGreaterThanOrEqual(50);
});

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Engine, sharedHeapBytes, withOwnEngines, withSharedHeap } from '../../app/engine/engine.ts';
import { KernelRows } from '../../app/svm/kernel-rows.ts';
import { solveDual } from '../../app/svm/solver.ts';
import { kernelOf } from '../support/examples.ts';
import { root } from '../support/files.ts';
import { clouds, drain, SHAPES } from '../svm/problems.ts';

function* trial(value) {
  const array = new Engine().allocate(100_000);
  const wasClean = !array.some(Boolean);
  array.fill(value);
  yield;
  return { wasClean, kept: array.every((entry) => entry === value), address: array.byteOffset };
}

test('jobs and trials take turns in one heap, and each starts from zeros', async () => {
  const results = [];
  const before = sharedHeapBytes();
  for (let job = 0; job < 3; job++) {
    await withSharedHeap(() => {
      for (let i = 1; i <= 10; i++) results.push(drain(withOwnEngines(trial(i))).result);
      // A cancelled trial is never run to its end.
      withOwnEngines(trial(-1)).next();
    });
  }
  expect(results).toEqual(Array(30).fill({ wasClean: true, kept: true, address: results[0].address }));
  expect(sharedHeapBytes() - before).toBeLessThan(1e6);
});

test('a trial hands back its own engines alone, however it is interleaved with others', () =>
  withSharedHeap(() => {
    const [first, second] = [1, 2].map((value) => withOwnEngines(trial(value)));
    first.next();
    const held = new Engine().allocate(1000).fill(7);
    second.next();
    first.next();
    drain(withOwnEngines(trial(3)));
    expect(second.next().value.kept).toBe(true);
    expect(held.every((entry) => entry === 7)).toBe(true);
  }));

test('an engine ends with its job, but outside a job it lives as long as it is held', async () => {
  const late = await withSharedHeap(() => new Engine());
  expect(() => late.allocate(1)).toThrow('after its job');
  const [held, other] = [new Engine(), new Engine()].map((engine) => engine.allocate(8));
  expect(held.buffer).not.toBe(other.buffer);
});

test.each(SHAPES)('what an earlier job left in the cache changes no SVM of %s rows', async (shape) => {
  const solve = (cacheBytes) => {
    const examples = clouds(203, { shape });
    const classes = [0, 1].map((label) => examples.filter((x) => x.label === label));
    const rows = new KernelRows(new Engine(), kernelOf('gaussian', { gamma: 0.5 }), cacheBytes);
    rows.load(classes);
    rows.select(0, 1);
    return drain(solveDual(rows, ...classes.map(({ length }) => ({ size: length, cost: 10 })))).result;
  };
  for (const litter of [NaN, Infinity, -Infinity, -1e308]) {
    for (const cacheBytes of [100, 2 ** 15, 2 ** 20]) {
      await withSharedHeap(() => new Engine().allocate(2 ** 18).fill(litter));
      expect(await withSharedHeap(() => solve(cacheBytes))).toEqual(solve(cacheBytes));
    }
  }
});

test('engines that are dropped in one synchronous loop are collected', () => {
  const script = `
    import { Engine } from '${pathToFileURL(path.join(root, 'app/engine/engine.ts'))}';
    for (let i = 0; i < 1000; i++) new Engine().allocate(2 ** 17).fill(1);
    console.log(process.resourceUsage().maxRSS);`;
  const kibibytes = Number(execFileSync(process.execPath, ['--input-type=module', '--eval', script]));
  // Together they would hold 1,000 MiB.
  expect(kibibytes / 1024).toBeLessThan(500);
});

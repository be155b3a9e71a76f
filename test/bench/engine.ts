// The engine in this process: how fast its loops are, and how a run's cost grows.
import binaryen from 'assemblyscript/binaryen';
import { CholeskyFactor } from '../../app/engine/cholesky.ts';
import { Engine } from '../../app/engine/engine.ts';
import { fromDense } from '../../app/core/example.ts';
import { SupportSet } from '../../app/engine/support-set.ts';
import { Vector } from '../../app/engine/vector.ts';
import { formatBytes } from '../../app/core/format.ts';
import { Random } from '../../app/core/random.ts';
import { clusters, feed, kernelOf, newTrainer } from '../support/examples.ts';
import { median, REPEATS, seconds, table, times } from './measure.ts';

/** Calls a second: the best of many short spells, since the compiler and other programs disturb most of them. */
function rateOf(work) {
  const spell = () => {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < 10; calls += 20) for (let i = 0; i < 20; i++) work();
    return (1000 * calls) / (performance.now() - start);
  };
  return Math.max(...Array.from({ length: 300 }, spell));
}

/** GFLOP/s of 128-bit multiplications and additions that read no memory and do not wait for each other. */
function peak() {
  // There are registers for 14 chains. An addition is ready sooner, so its chains take two steps a round.
  const [products, sums, rounds] = [9, 5, 100_000];
  const chains = products + sums;
  const step = (i, operation) => `(local.set ${i} (f64x2.${operation} (local.get ${i}) (local.get 2)))`;
  const each = (text) => Array.from({ length: chains }, (_, i) => text(i + 3)).join(' ');
  const module = binaryen.parseText(`(module (func (export "spin") (param f64 i32) (result f64)
    (local v128) ${each(() => '(local v128)')}
    (local.set 2 (f64x2.splat (local.get 0)))
    ${each((i) => `(local.set ${i} (f64x2.splat (f64.add (local.get 0) (f64.const ${i}))))`)}
    (loop $again
      ${each((i) => (i < 3 + sums ? step(i, 'add').repeat(2) : step(i, 'mul')))}
      (br_if $again (local.tee 1 (i32.sub (local.get 1) (i32.const 1)))))
    ${each((i) => `(local.set 2 (f64x2.add (local.get 2) (local.get ${i})))`)}
    (f64x2.extract_lane 0 (local.get 2))))`);
  const { spin } = new WebAssembly.Instance(new WebAssembly.Module(module.emitBinary())).exports;
  return (2 * (products + 2 * sums) * rounds * rateOf(() => spin(1, rounds))) / 1e9;
}

export function loops() {
  const [engine, random] = [new Engine(), new Random(1)];
  const out = new Vector(engine);
  const filled = (length) => new Vector(engine).load(Float64Array.from({ length }, () => random.next()));
  const row = table('Loop', 'Rate');
  const most = peak();
  row('The 128-bit peak, without fused operations', `${most.toFixed(1)} GFLOP/s`);
  const flops = (title, operations, work) => {
    const rate = (operations * rateOf(work)) / 1e9;
    row(title, `${rate.toFixed(1)} GFLOP/s, ${((100 * rate) / most).toFixed(0)}%`);
  };
  const rowsOf = (type, size, width, draw) => {
    const example = () => fromDense(Array.from({ length: width }, draw));
    const [support, x] = [
      new SupportSet(engine, kernelOf(type, { gamma: 0.01 }), Array.from({ length: size }, example)),
      example(),
    ];
    return () => support.row(x, out);
  };
  flops(
    'Dense products, 512 vectors of 128',
    2 * 512 * 128,
    rowsOf('linear', 512, 128, () => random.normal()),
  );
  const [a, b] = [filled(2000), filled(2000)];
  flops('Scoring, 2,000 vectors', 2 * 2000, () => a.dot(b));
  const factor = new CholeskyFactor(engine);
  for (let i = 0; i < 300; i++) factor.append(filled(i).scale(0.01), 1);
  const k = filled(300);
  flops('Triangular solve, 300 vectors', 300 * 300, () => factor.solveForward(out.assign(k)));
  flops('Rank-one change of that factor', (5 / 2) * 300 * 300, () => factor.addOuter(k, 1e-9));
  for (const [title, work] of [
    ['Gaussian values, 16 dense features', rowsOf('gaussian', 2000, 16, () => random.normal())],
    [
      'Gaussian values, 123 features of 0/1',
      rowsOf('gaussian', 2000, 123, () => Number(random.next() < 0.1)),
    ],
  ]) {
    row(title, `${(1e9 / (2000 * rateOf(work))).toFixed(2)} ns each`);
  }
}

export function growth() {
  const base = { rows: 20_000, budget: 100, features: 20 };
  const row = table(
    'Learner',
    'Base: 20,000 rows, budget 100, 20 features',
    '10 × rows',
    '10 × budget',
    '10 × features',
  );
  for (const name of ['forgetron', 'projectron++', 'newton']) {
    const [first, ...larger] = [null, 'rows', 'budget', 'features'].map((grown) => {
      const { rows, budget, features } = { ...base, [grown]: 10 * base[grown] };
      // Overlapping classes keep about the same share of mistakes as the features grow.
      const examples = clusters({ rows, features, noise: Math.sqrt(features) / 1.5 });
      const kernel = kernelOf('gaussian', { gamma: 4 / features ** 2 });
      const runs = Array.from({ length: REPEATS }, () => {
        const start = performance.now();
        const { bytes } = feed(newTrainer(name, { kernel, parameters: { budget } }), examples);
        return { time: (performance.now() - start) / 1000, bytes };
      });
      return { time: median(runs.map(({ time }) => time)), bytes: runs[0].bytes };
    });
    const ratios = larger.map(
      ({ time, bytes }) => `${times(time / first.time)} time, ${times(bytes / first.bytes)} memory`,
    );
    row(name, `${seconds(first.time)}, ${formatBytes(first.bytes)}`, ...ratios);
  }
}

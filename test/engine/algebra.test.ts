import fc from 'fast-check';
import { CholeskyDecomposition, Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { CholeskyFactor, squaredResidual } from '../../app/engine/cholesky.ts';
import { Engine } from '../../app/engine/engine.ts';
import { Vector } from '../../app/engine/vector.ts';
import { Random } from '../../app/core/random.ts';

const engine = new Engine();
const vectorOf = (values) => new Vector(engine).load(Float64Array.from(values));

function expectClose(actual, expected) {
  const scale = Math.max(...expected.map(Math.abs));
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, i) => expect(Math.abs(actual[i] - value)).toBeLessThanOrEqual(1e-10 * scale));
}

test.each([0, 1, 2, 3, 7, 8, 9, 31, 101])('vector loops of length %i follow their formulas', (length) => {
  const random = new Random(length);
  const [a, b] = [0, 1].map(() => Array.from({ length }, () => random.normal()));
  expectClose([vectorOf(a).dot(vectorOf(b))], [a.reduce((sum, value, i) => sum + value * b[i], 0)]);
  expect([...vectorOf(a).addScaled(vectorOf(b), 0.3).save()]).toEqual(
    a.map((value, i) => value + 0.3 * b[i]),
  );
  expect([...vectorOf(a).scale(-2).save()]).toEqual(a.map((value) => -2 * value));
});

test.each([1, 2, 3, 4, 5, 7, 13, 38, 67])(
  'a factor grown to %i rows is ml-matrix’s, and solves as it does',
  (size) => {
    const random = new Random(size);
    const points = Matrix.rand(size, size + 3, { random: () => random.normal() });
    const gram = points.mmul(points.transpose());
    const factor = new CholeskyFactor(engine);
    for (let i = 0; i < size; i++) {
      const z = factor.solveForward(vectorOf(gram.getRow(i).slice(0, i)));
      factor.append(z, squaredResidual(gram.get(i, i), z));
    }
    const lower = new CholeskyDecomposition(gram).lowerTriangularMatrix.to2DArray();
    expectClose(
      factor.save(),
      lower.flatMap((row, i) => row.slice(0, i + 1)),
    );

    const k = Array.from({ length: size }, () => random.normal());
    const d = factor.solveBackward(factor.solveForward(vectorOf(k)));
    expectClose(d.save(), solve(gram, Matrix.columnVector(k)).getColumn(0));
  },
);

test('vectors keep their contents whatever their neighbours allocate and release', () => {
  const step = fc.record({ which: fc.nat(4), length: fc.nat(20_000), release: fc.boolean() });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const own = new Engine();
      const vectors = Array.from({ length: 5 }, () => new Vector(own));
      for (const { which, length, release } of steps) {
        if (release) {
          vectors[which].release();
          vectors[which] = new Vector(own, length);
          expect(vectors[which].save().every((value) => value === 0)).toBe(true);
        }
        const kept = release ? 0 : Math.min(length, vectors[which].length);
        vectors[which].resize(length).data.fill(which + 1, kept, length);
      }
      vectors.forEach((vector, which) =>
        expect(vector.save().every((value) => value === which + 1)).toBe(true),
      );
    }),
  );
});

import type { Engine } from '../../engine/engine.ts';
import { padded, Singles } from '../../engine/singles.ts';
import { Parameter } from './parameter.ts';

export const BATCH = 64;
/** The exponent of the columns that only pad the vectors' count. */
const NOWHERE = -1000;

/**
 * From a batch of points h to the scores b + Σ Wⱼ exp(−‖z − cⱼ‖²), where z = s·h and cⱼ = s·centreⱼ under the scales s.
 * Rows (z, 1, −‖z‖²) times columns (2c, −‖c‖², 1) give all the exponents in one product, and the two products of the
 * way back then bring the row and column sums that the gradients need.
 */
export class KernelLayer {
  /** ln s */
  readonly logScales: Parameter;
  /** A column for each vector. */
  readonly centres: Parameter;
  /** A row for each class. */
  readonly weights: Parameter;
  readonly biases: Parameter;
  /** The input, which `forward` turns into the rows (z, 1, −‖z‖²). */
  readonly points: Singles;
  /** The output. Before `backward`, the loss's derivatives by the scores take its place. */
  readonly scores: Singles;
  /** After `backward`: the loss's derivatives by h. */
  readonly pointSlopes: Singles;
  readonly scales: Float64Array;
  readonly size: number;
  /** The size, padded. */
  readonly width: number;
  private readonly engine: Engine;
  private readonly dimensions: number;
  private readonly classes: number;
  private readonly columns: Singles;
  private readonly columnSlopes: Singles;
  private readonly kernel: Singles;
  private readonly exponentSlopes: Singles;

  constructor(engine: Engine, dimensions: number, size: number, classes: number) {
    const [width, depth, outputs] = [padded(size), padded(dimensions + 2), padded(classes, 4)];
    const pair = (rows: number, columns: number) => [0, 1].map(() => new Singles(engine, rows, columns));
    this.engine = engine;
    [this.dimensions, this.size, this.width, this.classes] = [dimensions, size, width, classes];
    this.logScales = new Parameter(engine, 1, dimensions);
    this.centres = new Parameter(engine, dimensions, width);
    this.weights = new Parameter(engine, outputs, width);
    this.biases = new Parameter(engine, 1, outputs);
    this.scores = new Singles(engine, BATCH, outputs);
    this.scales = new Float64Array(dimensions);
    [this.points, this.pointSlopes] = pair(BATCH, depth);
    [this.columns, this.columnSlopes] = pair(depth, width);
    [this.kernel, this.exponentSlopes] = pair(BATCH, width);
  }

  /** `mask` is the address of a factor for each kernel value, for dropout. */
  forward(mask?: number): void {
    const { points, columns, kernel, scores, weights, dimensions, width } = this;
    const { simd } = this.engine;
    const [depth, outputs] = [points.columns, scores.columns];
    this.scaleCentres();
    this.scalePoints();
    simd.multiply(kernel.address, points.address, depth, 1, columns.address, BATCH, dimensions + 2, width);
    simd.exponentiate(kernel.address, BATCH * width);
    if (mask !== undefined) simd.mixProducts(kernel.address, 0, kernel.address, mask, 1, BATCH * width);
    simd.multiplyTransposed(scores.address, kernel.address, weights.address, BATCH, width, outputs);
    for (let row = 0; row < BATCH; row++)
      simd.mixSingles(scores.row(row), 1, this.biases.address, 1, outputs);
  }

  backward(): void {
    const { points, columns, kernel, scores, weights, exponentSlopes: slopes, width } = this;
    const { simd } = this.engine;
    const [depth, outputs] = [points.columns, scores.columns];
    const byWeight = weights.gradient;
    for (let row = 0; row < BATCH; row++)
      simd.mixSingles(this.biases.gradient.address, 1, scores.row(row), 1, outputs);
    simd.multiply(byWeight.address, scores.address, 1, outputs, kernel.address, outputs, BATCH, width);
    simd.multiply(slopes.address, scores.address, outputs, 1, weights.address, BATCH, this.classes, width);
    simd.mixProducts(slopes.address, 0, slopes.address, kernel.address, 1, BATCH * width);
    const rows = padded(this.dimensions + 1, 4);
    simd.multiply(this.columnSlopes.address, points.address, 1, depth, slopes.address, rows, BATCH, width);
    simd.multiplyTransposed(this.pointSlopes.address, slopes.address, columns.address, BATCH, width, depth);
    this.unscaleCentreSlopes();
    this.unscalePointSlopes();
  }

  private scaleCentres(): void {
    const { columns, scales, dimensions, width } = this;
    const { simd } = this.engine;
    const norms = dimensions * width;
    columns.data.fill(0, norms, norms + this.size).fill(NOWHERE, norms + this.size, norms + width);
    columns.data.fill(1, norms + width, norms + 2 * width);
    for (let d = 0; d < dimensions; d++) {
      scales[d] = Math.exp(this.logScales.data[d]);
      simd.mixSingles(columns.row(d), 0, this.centres.row(d), 2 * scales[d], width);
      simd.mixProducts(columns.row(dimensions), 1, columns.row(d), columns.row(d), -1 / 4, width);
    }
  }

  private scalePoints(): void {
    const { scales, dimensions } = this;
    const { data, columns } = this.points;
    for (let first = 0; first < BATCH * columns; first += columns) {
      let norm = 0;
      for (let d = 0; d < dimensions; d++) norm += (data[first + d] *= scales[d]) ** 2;
      data[first + dimensions] = 1;
      data[first + dimensions + 1] = -norm;
    }
  }

  /** A scale multiplies c and z, so the derivative by its logarithm is Σ c·∂c + Σ z·∂z. This is the first sum. */
  private unscaleCentreSlopes(): void {
    const { columns, columnSlopes: slopes, dimensions, width } = this;
    const { simd } = this.engine;
    for (let d = 0; d < dimensions; d++) {
      simd.mixProducts(slopes.row(d), 2, columns.row(d), slopes.row(dimensions), -1, width);
      simd.mixSingles(this.centres.gradient.row(d), 0, slopes.row(d), this.scales[d], width);
      this.logScales.gradient.data[d] = simd.dotSingles(slopes.row(d), columns.row(d), width) / 2;
    }
  }

  private unscalePointSlopes(): void {
    const { scales, dimensions } = this;
    const { data: z, columns } = this.points;
    const [slopes, byLogScale] = [this.pointSlopes.data, this.logScales.gradient.data];
    for (let first = 0; first < BATCH * columns; first += columns) {
      const rowSum = slopes[first + dimensions + 1];
      for (let d = 0; d < dimensions; d++) {
        const slope = slopes[first + d] - 2 * rowSum * z[first + d];
        byLogScale[d] += slope * z[first + d];
        slopes[first + d] = slope * scales[d];
      }
      slopes[first + dimensions] = slopes[first + dimensions + 1] = 0;
    }
  }
}

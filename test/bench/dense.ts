// The multiclass Perceptron on Fashion-MNIST against NumPy on one OpenBLAS thread.
import { spawnSync } from 'node:child_process';
import { createWriteStream, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import { available, duelTable, scratch, timed, trainInOrder } from './measure.ts';

const FOLDER = process.env.FASHION_MNIST ?? '/usr/share/datasets/fashion-mnist';
const [IMAGES, LABELS] = ['train-images-idx3-ubyte.gz', 'train-labels-idx1-ubyte.gz'].map((name) =>
  path.join(FOLDER, name),
);
const PIXELS = 784;
/** For pixels from 0 to 1. */
const GAMMA = 0.02;
const BLOCK = 256;

/** A block of rows meets the stored vectors in one matrix product. */
const NUMPY = `
import gzip, sys, time, numpy as np
X = np.frombuffer(gzip.open(sys.argv[1]).read(), np.uint8, offset=16).reshape(-1, ${PIXELS}) / 255.0
labels = np.frombuffer(gzip.open(sys.argv[2]).read(), np.uint8, offset=8)
block, norms, n = ${BLOCK}, (X * X).sum(1), 0
S, stored, A = np.empty_like(X), np.empty(len(X)), np.zeros((len(X), 10))
start = time.time()
for first in range(0, len(X), block):
    rows, m = slice(first, first + block), n
    scores = np.exp(-${GAMMA} * (norms[rows, None] + stored[:m] - 2 * (X[rows] @ S[:m].T))) @ A[:m]
    for i, f in enumerate(scores, first):
        if n > m:
            f = f + np.exp(-${GAMMA} * (norms[i] + stored[m:n] - 2 * (S[m:n] @ X[i]))) @ A[m:n]
        own, f[labels[i]] = f[labels[i]], -np.inf
        if own <= f.max():
            S[n], stored[n], A[n, labels[i]], A[n, f.argmax()] = X[i], norms[i], 1, -1
            n += 1
print(time.time() - start, n / len(X))`;

function* asLibsvm(divisor) {
  const images = gunzipSync(readFileSync(IMAGES)).subarray(16);
  for (const [row, label] of gunzipSync(readFileSync(LABELS)).subarray(8).entries()) {
    const pixels = images.subarray(row * PIXELS, (row + 1) * PIXELS);
    yield `${label}${Array.from(pixels, (value, i) => (value ? ` ${i + 1}:${Number((value / divisor).toFixed(6))}` : '')).join('')}\n`;
  }
}

async function numpy(python) {
  const env = { PATH: process.env.PATH, OPENBLAS_NUM_THREADS: '1' };
  const result = await timed(python, ['-c', NUMPY, IMAGES, LABELS], { env });
  const [work, error] = result.text.split(' ').map(Number);
  return { ...result, work, error };
}

/** Each takes long, so each runs once. */
export async function dense() {
  if (!available(existsSync(IMAGES), 'Fashion-MNIST is not in the folder FASHION_MNIST')) return;
  const python = ['python3', '/usr/bin/python3'].find(
    (name) => spawnSync(name, ['-c', 'import numpy']).status === 0,
  );
  available(python, 'NumPy is not installed');
  const theirs = python && (await numpy(python));
  const row = duelTable('NumPy');
  for (const divisor of [1, 255]) {
    await pipeline(asLibsvm(divisor), createWriteStream(scratch('fashion.svm')));
    const flags = ['--learner', 'perceptron', '--gamma', GAMMA * (divisor / 255) ** 2];
    row(`Pixels from 0 to ${255 / divisor}`, await trainInOrder(scratch('fashion.svm'), ...flags), theirs);
    if (divisor === 1) continue;
    const rounded = await trainInOrder(scratch('fashion.svm'), ...flags, '--low-precision');
    row('The same at low precision', rounded, theirs);
  }
}

import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,js}'],
    setupFiles: ['test/support/seed.ts'],
    // Many tests wait on other processes, so one more than the cores keeps them all busy.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

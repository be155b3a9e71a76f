import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** These replace the module `electron`, which takes Vite's module runner and a process for each file. */
const WITH_MOCKS = 'test/electron/*.test.ts';

/** Vitest goes by the files' sizes, and would leave one core to finish a short file of long tests alone. */
class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => /\/test\/(cli|packaging|window|learners\/conformance)\b/.test(moduleId);
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    setupFiles: ['test/support/seed.ts'],
    // Many tests wait on other processes, so one more than the cores keeps them all busy.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    sequence: { sequencer: SlowFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 40_000 } },
    unstubEnvs: true,
    projects: [
      { extends: true, test: { name: 'electron', include: [WITH_MOCKS] } },
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: [WITH_MOCKS],
          // Node loads the sources itself, once for all the files of a process, and they run at full speed.
          isolate: false,
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
    ],
  },
});

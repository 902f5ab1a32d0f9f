import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'test/support/build-package.js',
    setupFiles: ['test/support/scratch-home.js', 'test/support/mac/imitate.js'],
    // Importing the source again for each file would cost more than most files' tests.
    isolate: false,
    unstubEnvs: true,
    // Tests wait for processes and timers much of the time, so one worker to a core would leave the cores idle.
    maxWorkers: availableParallelism() * 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});

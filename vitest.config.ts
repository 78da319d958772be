import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Only the tests of search itself run the model, and they turn it on.
    env: { CAIRN_EMBEDDING_MODEL: 'off' },
    // Loading the engine anew for each file would take longer than the tests do.
    isolate: false,
    // So would compiling it anew for each run.
    experimental: { fsModuleCache: true, fsModuleCachePath: '.cache/vitest' },
    unstubEnvs: true,
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 20 } },
  },
});

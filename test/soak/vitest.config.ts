import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/soak/*.soak.ts'],
    globalSetup: 'test/support/global-setup.ts',
    env: { CAIRN_EMBEDDING_MODEL: 'off' },
    isolate: false,
    experimental: { fsModuleCache: true, fsModuleCachePath: '.cache/vitest' },
    // Some parts time what they do, so only the short form runs them side by side.
    maxWorkers: process.env.CAIRN_SOAK === 'short' ? '100%' : 1,
    reporters: ['verbose'],
    disableConsoleIntercept: true,
    testTimeout: 45 * 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 60_000, interval: 50 } },
  },
});

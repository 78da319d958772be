import { defineConfig } from 'vitest/config';

/** Each gets fresh workers. A worker grows as it runs, and a large one is slow to start git. */
const GROUPS = [
  'code/{indexing,watching,repositories,files}',
  'code/{graph,breaks,search,analysis}',
  '{history,secrets,sessions}',
  '{notes,fleet}',
];

const project = (name: string, folders: string, others: string[] = []) => ({
  test: {
    name,
    include: [`test/${folders}**/*.test.ts`],
    exclude: others.map((group) => `test/${group}/**`),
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

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    projects: [
      ...GROUPS.map((group, at) => project(`${at + 1}`, `${group}/`)),
      project(`${GROUPS.length + 1}`, '', GROUPS),
    ],
  },
});

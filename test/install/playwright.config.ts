import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

export default defineConfig(base, {
  testDir: '.',
  outputDir: '../../test-results/install',
  // On Node 20, an install compiles SQLite.
  timeout: 15 * 60_000,
  workers: 2,
});

import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

export default defineConfig(base, {
  testDir: '.',
  outputDir: '../../test-results/screenshots',
  // The first run fetches Django.
  timeout: 10 * 60_000,
});

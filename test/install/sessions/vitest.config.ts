import { defineConfig } from 'vitest/config';
import base from '../../../vitest.config.ts';

export default defineConfig({
  test: {
    ...base.test,
    include: ['test/install/sessions/*.check.ts'],
    // Clients give a hook a few seconds, so each has the machine to itself.
    maxWorkers: 1,
    testTimeout: 180_000,
    // These are other makers' programs, with timeouts and races of their own.
    retry: 1,
  },
});

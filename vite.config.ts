import { join } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  root: join(import.meta.dirname, 'renderer'),
  plugins: [svelte()],
  logLevel: 'warn',
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The content security policy allows no inline fonts.
    assetsInlineLimit: 0,
    // These are the first to know light-dark(), on which the design tokens rest.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    // The page comes from this machine. Split by view, it would only move its cost to a view switch.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});

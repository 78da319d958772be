import { app } from 'electron';

const PATIENCE_MS = 3000;

/**
 * Resolves once Chromium has settled how it will draw. Call it before Electron is ready.
 * On Linux without working graphics drivers the GPU process fails a few times before it falls back
 * to software, and a window that opens meanwhile may stay blank for good.
 */
export function whenGpuSettles(): Promise<void> {
  if (process.platform !== 'linux') return Promise.resolve();
  return new Promise((resolve) => {
    app.once('gpu-info-update', resolve);
    setTimeout(resolve, PATIENCE_MS);
  });
}

// npm run package [-- TARGET...]: the app for this system, in release/. `dir` is the unpacked build.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, Platform } from 'electron-builder';
import { buildIfNeeded } from './build-if-needed.js';
import { findElectron } from './electron-runtime.js';
import { precompile } from './precompile.js';

await buildIfNeeded();
const targets = process.argv.slice(2);
await build({
  projectDir: join(import.meta.dirname, '..'),
  targets: Platform.current().createTarget(targets.length > 0 ? targets : undefined),
  config: process.platform === 'linux' ? await electronAtHand() : {},
});

/** The Electron that runs the checkout is packaged, so that nothing is downloaded twice. */
async function electronAtHand() {
  const binary = await findElectron();
  if (!binary) return {};
  await precompile(binary);
  const electronDist = dirname(binary);
  const electronVersion = readFileSync(join(electronDist, 'version'), 'utf8').trim();
  return { electronDist, electronVersion };
}

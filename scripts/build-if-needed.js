import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const projectRoot = join(import.meta.dirname, '..');

const SOURCE_FOLDERS = ['main', 'native', 'preload', 'renderer', 'assets', 'scripts'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'vite.config.ts'];
const OUTPUTS = ['dist/cli.js', 'dist/desktop.js', 'dist/preload.cjs', 'dist/renderer/index.html'];

/** Builds when a source is newer than `dist/`. An installed package has no sources, and never does. */
export async function buildIfNeeded() {
  if (!existsSync(join(projectRoot, 'main'))) return;
  const builtAt = Math.min(...OUTPUTS.map(modifiedAt));
  if (sources().every((path) => modifiedAt(path) <= builtAt)) return;
  console.log('Building Cairn…');
  await import('./build.js');
}

function sources() {
  const within = (folder) =>
    readdirSync(join(projectRoot, folder), { recursive: true }).map((name) => join(folder, name));
  const isOutput = (path) => path.startsWith(join('native', 'build'));
  return [...SOURCE_FILES, ...SOURCE_FOLDERS.flatMap(within)].filter((path) => !isOutput(path));
}

function modifiedAt(path) {
  return statSync(join(projectRoot, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

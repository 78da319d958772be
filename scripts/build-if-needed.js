import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const projectRoot = join(import.meta.dirname, '..');

const SOURCE_FOLDERS = ['main', 'native', 'preload', 'renderer', 'assets', 'scripts'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'vite.config.ts'];
const OUTPUTS = ['dist/cli.js', 'dist/desktop.js', 'dist/preload.cjs', 'dist/renderer/index.html'];

export async function buildIfNeeded() {
  if (isBuilt()) return;
  console.log('Building Cairn…');
  await import('./build.js');
}

/** Whether no source is newer than `dist/`. An installed package has no sources. */
export function isBuilt() {
  if (!existsSync(join(projectRoot, 'main'))) return true;
  const builtAt = Math.min(...OUTPUTS.map(modifiedAt));
  return sources().every((path) => modifiedAt(path) <= builtAt);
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

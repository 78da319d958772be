import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds Cairn's package.json, whether this code runs from source or `dist/`. */
export const packageRoot = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

function findPackageRoot(folder: string): string {
  // dist/ has a package.json too, which only says how to load its files.
  if (['package.json', 'assets'].every((name) => existsSync(join(folder, name)))) return folder;
  const parent = dirname(folder);
  if (parent === folder) throw new Error('Cairn cannot find its own package.json.');
  return findPackageRoot(parent);
}

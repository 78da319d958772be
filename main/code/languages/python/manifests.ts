import type { ManifestLanguage } from '../language';
import { folderOf, joinPath } from '../paths';

/** By the name of a package, or `''` for all, the folder that a distribution says holds it. */
export type PackageFolders = Record<string, string | undefined>;

export const FOLDERS_KEY = 'python-package-folders';

const TABLE =
  /^\[tool\.setuptools\.package-dir\]((?:\s*^(?!\[).*)*)|^\s*package-dir\s*=\s*\{([^}]*)\}/m;
const WHERE = /\bwhere\s*=\s*\[\s*["']([^"']+)/;

/** Setuptools' `package-dir` and `packages.find`. */
export const pyproject: ManifestLanguage = {
  id: 'pyproject',
  family: 'python',
  isManifest: true,
  paths: /(^|\/)pyproject\.toml$/,
  read(text, path) {
    const [, table, inline] = TABLE.exec(text) ?? [];
    const entries = Array.from(
      (table ?? inline ?? '').matchAll(/["']?([\w.]*)["']?\s*=\s*["']([^"']*)["']/g),
      ([, name = '', folder = '']) => [name, folder],
    );
    const where = WHERE.exec(text)?.[1];
    if (where) entries.push(['', where]);
    const manifest = Object.fromEntries(
      entries.map(([name = '', folder = '']) => [name, joinPath(folderOf(path), folder)]),
    );
    return { manifest, provides: entries.length > 0 ? [FOLDERS_KEY] : [] };
  },
};

import { readFileSync, statSync, type Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checkout } from '../../code';
import { byText } from '../../platform/collections';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import { canonical, childOf, pathInside, ROOT } from '../../platform/paths';
import { decodeText } from '../../platform/text';

const MAX_READ_BYTES = 1024 * 1024;
const MAX_WALKED = 50_000;
const NOT_OWN =
  /(^|\/)(\.git|node_modules|vendor|third_party|\.?venv|__pycache__|target|dist)(\/|$)/;

/** All of a project's own files, code or not. The shallowest come first. */
export class ProjectFiles {
  private constructor(
    private readonly root: string,
    readonly paths: readonly string[],
  ) {}

  static async list({ root, isGit }: Pick<Checkout, 'root' | 'isGit'>): Promise<ProjectFiles> {
    const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'] as const;
    const listed = isGit ? await tryGit(root, listing) : undefined;
    const paths = listed === undefined ? await walk(root) : [...new Set(recordsOf(listed))];
    const own = paths.filter((path) => !NOT_OWN.test(path)).sort(byText);
    const byDepth = own.map((path) => ({ path, depth: path.split('/').length }));
    byDepth.sort((a, b) => a.depth - b.depth);
    return new ProjectFiles(
      root,
      byDepth.map(({ path }) => path),
    );
  }

  matching(pattern: RegExp): string[] {
    return this.paths.filter((path) => pattern.test(path));
  }

  /** Empty for a file that is gone, very large, or a link to somewhere outside the project. */
  read(path: string): string {
    const real = canonical(join(this.root, path));
    try {
      const stats = statSync(real);
      const isFit = stats.isFile() && stats.size <= MAX_READ_BYTES;
      return isFit && pathInside(this.root, real) ? decodeText(readFileSync(real)) : '';
    } catch {
      return '';
    }
  }
}

async function walk(root: string): Promise<string[]> {
  const paths: string[] = [];
  const folders = [ROOT];
  for (const folder of folders) {
    if (paths.length > MAX_WALKED) break;
    const listing = readdir(join(root, folder), { withFileTypes: true });
    for (const entry of await listing.catch((): Dirent[] => [])) {
      const path = childOf(folder, entry.name);
      if (!NOT_OWN.test(path)) (entry.isDirectory() ? folders : paths).push(path);
    }
  }
  return paths;
}

import { createHash } from 'node:crypto';
import { createReadStream, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gitBytes, tryGit } from './run-git';

const POINTER = /^version https:\/\/git-lfs\S+\noid sha256:(\w{64})\nsize (\d+)\n$/;

/**
 * Those of these files that hold what their blob, a pointer of Git LFS, stands for. Cairn runs no
 * filter, so git compares such a file with its pointer, and calls it changed once it is touched.
 */
export async function unchangedInLfs(
  root: string,
  files: { path: string; blob?: string }[],
): Promise<Set<string>> {
  const unchanged = new Set<string>();
  if (files.length === 0) return unchanged;
  const input = files.map(({ path }) => `${path}\0`).join('');
  const output = await gitBytes(root, ['check-attr', '-z', '--stdin', 'filter'], { input });
  const fields = output.toString().split('\0');
  for (const [index, { path, blob }] of files.entries()) {
    if (!blob || fields[3 * index + 2] !== 'lfs') continue;
    const [, id, size] = POINTER.exec((await tryGit(root, ['cat-file', 'blob', blob])) ?? '') ?? [];
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size !== Number(size)) continue;
    const hash = createHash('sha256');
    await pipeline(createReadStream(join(root, path)), hash);
    if (hash.digest('hex') === id) unchanged.add(path);
  }
  return unchanged;
}

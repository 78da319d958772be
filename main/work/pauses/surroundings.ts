import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { changesIn, revisionsSince, runQuery, symbolId, type QueryServices } from '../../code';
import { nothingIfRefused } from '../../platform/errors';
import { tryGit } from '../../platform/git/run-git';

/** An address on the web cannot be checked without leaving the machine, so it counts as there. */
export function artifactExists(path: string, root: string | undefined): boolean {
  if (/^https?:\/\//i.test(path)) return true;
  const absolute = resolve(root ?? homedir(), path.replace(/^~(?=[/\\])/, homedir));
  return existsSync(absolute) || existsSync(absolute.replace(/(?::\d+)+$/, ''));
}

/** The repository's linked worktrees. Git lists the main checkout first. */
export async function worktreesOf(root: string): Promise<string[]> {
  const listing = (await tryGit(root, ['worktree', 'list', '--porcelain'])) ?? '';
  const folders = [...listing.matchAll(/^worktree (.+)$/gm)].map((match) => resolve(match[1]!));
  return folders.slice(1).filter((folder) => existsSync(folder));
}

/**
 * Each symbol that differs from `commit`, with a hash of its text. Two such lists show exactly what
 * changed between them, committed or not, and whether or not Cairn was running. Undefined where the
 * folder is not indexed, or git cannot compare it.
 */
export async function symbolsDifferingFrom(
  services: QueryServices,
  root: string,
  commit: string | undefined,
): Promise<Record<string, string> | undefined> {
  const differing: Record<string, string> = {};
  try {
    await runQuery({ repo_id: root }, services, { transport: 'internal' }, async (query) => {
      for (const revision of await revisionsSince(query, commit)) {
        const { changed, deleted, after } = await changesIn(query, revision);
        const idOf = (key: string): string => symbolId(revision.path, key);
        for (const key of changed) differing[idOf(key)] = String(after?.get(key)?.textHash);
        for (const { key } of deleted) differing[idOf(key)] = 'deleted';
      }
      return {};
    });
    return differing;
  } catch (error) {
    return nothingIfRefused(error);
  }
}

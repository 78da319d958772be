import { readdirSync, type Dirent, type Stats } from 'node:fs';
import { join } from 'node:path';
import { systemCodeOf } from '../../platform/errors';
import { childOf, statInPlace } from '../../platform/paths';
import { isMedia } from './file-kinds';
import type { IgnoreRules } from './ignore-rules';

/**
 * Every path at or below `scope` that the index must account for: files that may be text, and
 * the links, unreadable folders and empty submodules that may hide some. It never follows a link.
 */
export function* candidatesIn(rules: IgnoreRules, scope: string): Generator<string> {
  const stats = statInPlace(rules.root, scope);
  if (stats) yield* visit(rules, scope, stats);
}

export function isCandidate(rules: IgnoreRules, path: string): boolean {
  const [first] = candidatesIn(rules, path);
  return first === path;
}

function* visit(rules: IgnoreRules, path: string, entry: Dirent | Stats): Generator<string> {
  const isFolder = entry.isDirectory();
  if ((!isFolder && isMedia(path)) || rules.excluding(path, isFolder)) return;

  const children = isFolder ? list(join(rules.root, path)) : undefined;
  if (!children || (children.length === 0 && rules.isSubmodule(path))) yield path;
  for (const child of children ?? []) yield* visit(rules, childOf(path, child.name), child);
}

/** Undefined when the folder is there but cannot be read. */
function list(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return /^(ENOENT|ENOTDIR)$/.test(systemCodeOf(error) ?? '') ? [] : undefined;
  }
}

import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { renamePatiently } from '../../platform/rename';
import { ATTACHED, USER_FILES } from './contents';

/** A file or folder, and the name that it has in a backup. */
export interface Source {
  name: string;
  path: string;
  /** Set for a folder of the user's own, where a link may lead to anything. */
  skipLinks?: boolean;
}

export type Files = Map<string, { path: string; stats: Stats }>;

/** The files of a home, or of a backup that is a folder, without its database. */
export function sourcesIn(folder: string, names = [...USER_FILES, ATTACHED]): Source[] {
  return names.map((name) => ({ name, path: join(folder, name) }));
}

/** By their names in a backup. Of two with one name, the later source's counts. */
export function filesOf(sources: Source[]): Files {
  const files: Files = new Map();
  const visit = ({ name, path, skipLinks }: Source, above: string[]): void => {
    const stats = (skipLinks ? lstatSync : statSync)(path, { throwIfNoEntry: false });
    if (stats?.isFile()) files.set(name, { path, stats });
    if (!stats?.isDirectory()) return;
    const folder = realpathSync(path);
    if (above.includes(folder)) return;
    for (const each of readdirSync(path)) {
      visit({ name: join(name, each), path: join(path, each), skipLinks }, [...above, folder]);
    }
  };
  for (const source of sources) visit(source, []);
  return files;
}

/** Copies those of `files` that `folder` lacks or has in another version, each whole or not at all. */
export function copyInto(folder: string, files: Files, copy = copyExactly): void {
  for (const [name, { path, stats }] of files) {
    const target = join(folder, name);
    const present = statSync(target, { throwIfNoEntry: false });
    if (present?.size === stats.size && Math.abs(present.mtimeMs - stats.mtimeMs) < 1) continue;
    const draft = `${target}.tmp`;
    mkdirSync(dirname(target), { recursive: true });
    try {
      copy(path, draft);
      utimesSync(draft, stats.atimeMs / 1000, stats.mtimeMs / 1000);
      renamePatiently(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

function copyExactly(from: string, to: string): void {
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

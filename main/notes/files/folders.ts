import { lstatSync, mkdirSync, readdirSync, statSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../platform/atomic-write';
import { CairnError } from '../../platform/errors';
import { canonical, pathInside } from '../../platform/paths';

export interface Found {
  absolute: string;
  stats: Stats;
}

/** Where a source keeps its notes. Paths are from its root, with forward slashes. */
export interface FolderLayout {
  mayHoldNotes(folder: string): boolean;
  isNoteFile(path: string): boolean;
  /** Otherwise a symbolic link is no file, and none is followed out of a root. */
  followsLinks?: boolean;
}

/**
 * The folders that hold one source's files. New files go to the first, and a path means the file
 * in the first folder that has it.
 */
export class Folders {
  constructor(
    readonly roots: readonly [string, ...string[]],
    readonly layout: FolderLayout,
  ) {}

  find(path: string): Found | undefined {
    for (const root of this.roots) {
      const absolute = join(root, path);
      const stats = this.statOf(absolute);
      if (stats?.isFile() && (this.layout.followsLinks || staysIn(root, absolute))) {
        return { absolute, stats };
      }
    }
    return undefined;
  }

  /** Every note's file. `onFolder` hears of each folder before it is read. */
  list(onFolder: (absolute: string, path: string) => void = () => {}): Map<string, Found> {
    const files = new Map<string, Found>();
    const visit = (root: string, folder: string): void => {
      onFolder(join(root, folder), folder);
      for (const name of namesIn(join(root, folder))) {
        const path = folder === '' ? name : `${folder}/${name}`;
        const absolute = join(root, path);
        const stats = this.statOf(absolute);
        if (stats?.isDirectory() && this.layout.mayHoldNotes(path)) visit(root, path);
        else if (stats?.isFile() && this.layout.isNoteFile(path))
          files.set(path, { absolute, stats });
      }
    };
    for (const root of this.roots.toReversed()) visit(root, '');
    return files;
  }

  write(path: string, content: string | Buffer): void {
    const found = this.find(path);
    const absolute = found?.absolute ?? this.prepare(path);
    writeAtomically(absolute, content, found && found.stats.mode & 0o777);
  }

  /** Where a file of the first folder goes, with the folders above it made. */
  prepare(path: string): string {
    const [root] = this.roots;
    const absolute = join(root, path);
    if (!staysIn(root, absolute)) {
      const message = `${absolute} leads out of ${root} through a link.`;
      throw new CairnError('invalid_path', message, 'Replace the link with a real folder.');
    }
    mkdirSync(dirname(absolute), { recursive: true });
    return absolute;
  }

  private statOf(absolute: string): Stats | undefined {
    return statOf(absolute, this.layout.followsLinks ? statSync : lstatSync);
  }
}

export function statOf(absolute: string, stat = lstatSync): Stats | undefined {
  try {
    return stat(absolute, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function staysIn(root: string, absolute: string): boolean {
  return pathInside(canonical(root), canonical(absolute)) !== undefined;
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

import { lstatSync, mkdirSync, readdirSync, type Dirent, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../../../platform/atomic-write';
import { CairnError } from '../../../../platform/errors';
import { canonical, pathInside } from '../../../../platform/paths';
import { clipped } from '../../../../platform/wording';
import { KIND_BY_FOLDER } from './document';

export interface Found {
  absolute: string;
  stats: Stats;
}

/** An archived file's name is that of the document, and when it was archived. */
export const ARCHIVED = /^(.+)\.archived-(\d+)$/;

const DOCUMENT_NAME = /^[^.].*\.md(\.archived-\d+)?$/i;
const MAX_PATH_LENGTH = 1024;

/**
 * The folders that make up one brain. New files go to the first, and a path means the file in the
 * first folder that has it. No link is followed out of a folder.
 */
export class Folders {
  constructor(readonly roots: readonly [string, ...string[]]) {}

  find(path: string): Found | undefined {
    for (const root of this.roots) {
      const absolute = join(root, path);
      const stats = statOf(absolute);
      if (stats?.isFile() && staysIn(root, absolute)) return { absolute, stats };
    }
    return undefined;
  }

  /** Every document and archived file. `onFolder` hears of each folder before it is read. */
  list(onFolder: (absolute: string, path: string) => void = () => {}): Map<string, string> {
    const files = new Map<string, string>();
    const visit = (root: string, folder: string): void => {
      onFolder(join(root, folder), folder);
      for (const entry of entriesOf(join(root, folder))) {
        const path = folder === '' ? entry.name : `${folder}/${entry.name}`;
        if (entry.isDirectory() && mayHoldDocuments(path)) visit(root, path);
        else if (entry.isFile() && isDocumentPath(path)) files.set(path, join(root, path));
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
    if (!staysIn(root, absolute)) throw outsideBrain(path);
    mkdirSync(dirname(absolute), { recursive: true });
    return absolute;
  }
}

/** The path that a caller's id names, with `.md`. Refuses one that leaves the brain. */
export function documentPath(given: string): string {
  const steps = given.trim().replaceAll('\\', '/').replace(/^\.\//, '').split('/');
  const isOdd = (step: string): boolean => step === '' || step === '..' || /[\0:]/.test(step);
  if (given.length > MAX_PATH_LENGTH || steps.some(isOdd)) throw outsideBrain(given);
  const path = steps.filter((step) => step !== '.').join('/');
  return /\.md(\.archived-\d+)?$/i.test(path) ? path : `${path}.md`;
}

export function isDocumentPath(path: string): boolean {
  const slash = path.lastIndexOf('/');
  return (
    slash > 0 && mayHoldDocuments(path.slice(0, slash)) && DOCUMENT_NAME.test(path.slice(slash + 1))
  );
}

export function statOf(absolute: string): Stats | undefined {
  try {
    return lstatSync(absolute, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function mayHoldDocuments(folder: string): boolean {
  return KIND_BY_FOLDER.has(folder.split('/', 1)[0]!) && !folder.includes('/.');
}

function staysIn(root: string, absolute: string): boolean {
  return pathInside(canonical(root), canonical(absolute)) !== undefined;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function outsideBrain(id: string): CairnError {
  return new CairnError(
    'invalid_path',
    `${JSON.stringify(clipped(id, 120))} is not a path inside the brain.`,
    'Give an id as recall lists it, such as memory/use-utc.md.',
  );
}

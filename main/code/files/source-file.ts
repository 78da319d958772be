import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, realpathSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { systemClock } from '../../platform/clock';
import { messageOf, systemCodeOf } from '../../platform/errors';
import { pathInside } from '../../platform/paths';
import { decodeText } from '../../platform/text';
import { counted } from '../../platform/wording';
import { looksBinary, looksMinified } from './content-checks';
import { holdsCredentials, isLog } from './file-kinds';

export interface Skip {
  reason: SkipReason;
  message: string;
}

/** A file as it was just now. `hash` differs whenever the outcome of indexing it could. */
export type SourceFile = { stamp: string; hash: string } & (Content | { skip: Skip });

export interface Content {
  bytes: Buffer;
  text: string;
  /** When it was last written or moved, by the disk's clock. */
  writtenAt: number;
}

type Read = { stamp: string } & (Content | { skip: Skip });

/** Matches no file, so that its content is compared. */
export const NO_STAMP = '';

/** The coarsest step in which file systems keep time. */
const TIMESTAMP_STEP_MS = 2000;

/** Reads a file, or says why it cannot be indexed. Undefined when it is gone. */
export function readSourceFile(
  root: string,
  path: string,
  maxBytes: number,
): SourceFile | undefined {
  const file = readSourceText(root, path, maxBytes);
  if (!file) return undefined;
  if ('skip' in file) return { ...file, hash: hashOf('', file.skip.message) };
  return { ...file, hash: hashOf(path, file.bytes) };
}

/** The same without the hash, which only indexing needs. */
export function readSourceText(root: string, path: string, maxBytes: number): Read | undefined {
  const file = readPlainFile(root, path, maxBytes);
  if (!file || 'skip' in file || !looksMinified(path, file.text)) return file;
  return skipped(file.stamp, { reason: 'minified', message: 'It is minified.' });
}

/** The same for any text that may be read, also one that is not worth indexing. */
export function readPlainFile(root: string, path: string, maxBytes: number): Read | undefined {
  try {
    // The stamp comes first: a write that follows it then shows as a change.
    const stats = lstatSync(join(root, path));
    const stamp = stampFrom(stats, maxBytes);
    const refusal = refuseUnread(root, path, stats, maxBytes);
    if (refusal) return skipped(stamp, refusal);

    const bytes = readFileSync(join(root, path));
    if (looksBinary(bytes)) {
      const message = 'It holds binary data, or UTF-16 without a byte-order mark.';
      return skipped(stamp, { reason: 'binary', message });
    }
    return { stamp, bytes, text: decodeText(bytes), writtenAt: stats.ctimeMs };
  } catch (error) {
    const code = systemCodeOf(error);
    // A name that is not UTF-8 is listed with a replacement character, and is not found by that.
    if (code === 'ENOENT' && path.includes('\uFFFD')) {
      return skipped(NO_STAMP, { reason: 'unreadable', message: 'Its name is not valid UTF-8.' });
    }
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    const message = `It cannot be read (${code ?? messageOf(error)}). Check its permissions.`;
    return skipped(NO_STAMP, { reason: 'unreadable', message });
  }
}

/** While a file keeps its stamp, it has not changed. */
export function stampOf(root: string, path: string, maxBytes: number): string {
  try {
    return stampFrom(lstatSync(join(root, path)), maxBytes);
  } catch {
    return NO_STAMP;
  }
}

function stampFrom({ size, mtimeMs, ctimeMs, ino }: Stats, maxBytes: number): string {
  // Another write within the same step could leave all of these as they are. The disk's times are
  // real ones, so no other clock would do.
  const age = systemClock.now() - Math.max(mtimeMs, ctimeMs);
  if (age < TIMESTAMP_STEP_MS) return NO_STAMP;
  return `${size > maxBytes ? `>${maxBytes}` : size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

function refuseUnread(root: string, path: string, stats: Stats, max: number): Skip | undefined {
  if (stats.isSymbolicLink()) return { reason: 'symlink', message: describeLink(root, path) };
  // A folder gets here when listing it failed, and a second try throws the cause.
  if (stats.isDirectory() && readdirSync(join(root, path)).length === 0) {
    const message = 'It is a submodule that is not checked out. Run git submodule update --init.';
    return { reason: 'submodule', message };
  }
  if (!stats.isFile()) return { reason: 'unreadable', message: 'It is not a regular file.' };
  if (holdsCredentials(path)) {
    return { reason: 'credentials', message: 'Files of credentials are never read.' };
  }
  if (stats.size <= max)
    return isLog(path) ? { reason: 'data', message: 'It is a log.' } : undefined;
  const message = `It is too large: the setting max_file_bytes allows ${counted(max, 'byte')}.`;
  return { reason: 'too_large', message };
}

function describeLink(root: string, path: string): string {
  try {
    const target = pathInside(root, realpathSync.native(join(root, path)));
    return target === undefined
      ? 'It is a symlink that leads outside the repository.'
      : `It is a symlink to ${target || 'the root'}, and files are indexed under their real paths.`;
  } catch (error) {
    return systemCodeOf(error) === 'ELOOP' ? 'It is a symlink loop.' : 'It is a broken symlink.';
  }
}

function skipped(stamp: string, skip: Skip): Read {
  return { stamp, skip };
}

/** Facts follow from path and content alone, so this is also the key of a parse. */
export function hashOf(path: string, content: Buffer | string): string {
  return createHash('sha256').update(`${path}\0`).update(content).digest('base64url').slice(0, 22);
}

export type SkipReason =
  | 'lock_file'
  | 'data'
  | 'credentials'
  | 'submodule'
  | 'too_large'
  | 'minified'
  | 'binary'
  | 'unreadable'
  | 'symlink'
  | 'parse_timeout'
  | 'parse_failed';

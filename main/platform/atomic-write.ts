import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { systemCodeOf } from './errors';
import { renamePatiently } from './rename';

/** Readers see the old content or the new, never part of it, also after a crash. */
export function writeAtomically(path: string, content: string | Buffer, mode = 0o600): void {
  // Renaming onto a link would replace the link, and leave the file behind it as it was.
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, content, { mode, flush: true });
    renamePatiently(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/**
 * Changes a file of the user's only if it still holds `expected`, and says whether it did.
 * Undefined stands for no file: as `expected` it creates one, and as `content` it deletes one.
 *
 * It writes in place. A rename would replace whatever was saved while its draft was written, and
 * would drop the file's hard links, owner and attributes.
 */
export function writeIfUnchanged(
  path: string,
  expected: Buffer | undefined,
  content: Buffer | undefined,
): boolean {
  if (!expected && !content) return !existsSync(path);
  let descriptor: number;
  try {
    descriptor = openSync(path, expected ? 'r+' : 'wx+');
  } catch (error) {
    if (systemCodeOf(error) === (expected ? 'ENOENT' : 'EEXIST')) return false;
    throw error;
  }
  try {
    const found = readFileSync(descriptor);
    // An editor that saves by renaming leaves this descriptor on the file that it replaced.
    const isCurrent = (): boolean =>
      statSync(path, { throwIfNoEntry: false })?.ino === fstatSync(descriptor).ino;
    if (!found.equals(expected ?? Buffer.alloc(0)) || !isCurrent()) return false;
    if (!content) {
      rmSync(path);
      return true;
    }
    try {
      overwrite(descriptor, content);
    } catch (error) {
      // On a full disk the old content still has its blocks.
      if (expected) overwrite(descriptor, expected);
      else rmSync(path);
      throw error;
    }
    const isWritten = isCurrent();
    fsyncSync(descriptor);
    return isWritten;
  } finally {
    closeSync(descriptor);
  }
}

function overwrite(descriptor: number, content: Buffer): void {
  for (let at = 0; at < content.length;) {
    at += writeSync(descriptor, content, at, content.length - at, at);
  }
  ftruncateSync(descriptor, content.length);
}

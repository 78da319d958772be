import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';

/** Readers see the old content or the new, never part of it, also after a crash. */
export function writeAtomically(path: string, content: string | Buffer, mode = 0o644): void {
  // Renaming onto a link would replace the link, and leave the file behind it as it was.
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, content, { mode, flush: true });
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

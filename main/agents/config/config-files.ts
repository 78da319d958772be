import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
} from 'node:fs';
import { readFileSync, realpathSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeAtomically } from '../../platform/atomic-write';
import { unifiedDiff } from '../../platform/diff';
import { decodeText, rewriteText } from '../../platform/text';
import type { Receipts } from '../receipts';
import type { Edit } from './edit';
import { editorFor } from './editors';
import { withoutMade } from './json-editors';

export interface FileChange {
  file: string;
  change: 'created' | 'changed' | 'removed';
  /** Left out for a file that is wholly Cairn's. It has no unchanged lines, which may hold secrets. */
  diff?: string;
}

/** Edits agents' files, and notes in the receipts what had to be made. A dry run only remembers. */
export class ConfigFiles {
  private readonly unwritten = new Map<string, Buffer | undefined>();

  constructor(
    private readonly made: Receipts['made'],
    private readonly dryRun: boolean,
  ) {}

  /** All of a file's edits land, or none does. Undefined when they change nothing. */
  edit(file: string, removed: Edit[], added: Edit[]): FileChange | undefined {
    const before = this.read(file);
    const keys = new Set(this.made.keys[file]);
    const edited = rewriteText(
      before ?? Buffer.alloc(0),
      (text) => {
        const cleared = removed.reduce((rest, edit) => editorFor(edit).remove(rest, edit), text);
        const filled = added.reduce((rest, edit) => editorFor(edit).add(rest, edit, keys), cleared);
        return withoutMade(filled, keys);
      },
      'it',
    );
    if (edited.equals(before ?? Buffer.alloc(0))) return undefined;

    const isWhole = [...removed, ...added].some(({ kind }) => kind === 'file');
    const isSpent = edited.length === 0 && (isWhole || this.made.paths.includes(file));
    this.write(file, isSpent ? undefined : edited);
    if (keys.size > 0) this.made.keys[file] = [...keys];
    else delete this.made.keys[file];
    const written = before ? 'changed' : 'created';
    const [old, now] = [before ? decodeText(before) : '', decodeText(edited)];
    return {
      file,
      change: isSpent ? 'removed' : written,
      diff: isWhole ? undefined : unifiedDiff(old, now, { context: 0 }),
    };
  }

  /** Removes the folders that Cairn made and that hold nothing now, the deepest first. */
  tidy(): void {
    if (this.dryRun) return;
    for (const path of [...this.made.paths].sort().reverse()) {
      const isFolder = lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
      if (isFolder && readdirSync(path).length === 0) rmdirSync(path);
    }
    this.made.paths = this.made.paths.filter(existsSync);
  }

  private read(file: string): Buffer | undefined {
    if (this.unwritten.has(file)) return this.unwritten.get(file);
    if (existsSync(file)) return readFileSync(file);
    if (lstatSync(file, { throwIfNoEntry: false }))
      throw new Error('it is a link that leads nowhere');
    return undefined;
  }

  private write(file: string, content: Buffer | undefined): void {
    const mode = statSync(file, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined) {
      // Replacing a file needs no right to write to it, and root has every right.
      if ((mode & 0o222) === 0) throw new Error('it is read-only');
      accessSync(realpathSync(file), constants.W_OK);
    }
    if (this.dryRun) return void this.unwritten.set(file, content);
    if (!content) return rmSync(file);
    for (let path = file; !existsSync(path); path = dirname(path)) this.made.paths.push(path);
    mkdirSync(dirname(file), { recursive: true });
    writeAtomically(file, content, mode ?? 0o644);
    // A new file's mode is narrowed by the umask.
    if (mode !== undefined) chmodSync(file, mode);
  }
}

/** Whether its file has this already. One that cannot be read or parsed has nothing. */
export function isInPlace(edit: Edit): boolean {
  try {
    const text = decodeText(readFileSync(edit.file));
    return editorFor(edit).add(text, edit, new Set()) === text;
  } catch {
    return false;
  }
}

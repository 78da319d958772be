import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../platform/atomic-write';
import { renamePatiently } from '../../platform/rename';
import { rewordBytes } from '../../platform/rewriting';
import { maskStored } from '../../platform/secrets';
import { MANIFEST, manifestAt, type Manifest } from '../backup/contents';
import { copyInto, filesOf, sourcesIn, type Source } from '../backup/user-files';

export interface NotesCopy {
  sources: Source[];
  attached?: Manifest['attached'];
  folder: string;
  /** That of the copy of the database beside it. */
  time: number;
  /** Leaves the files that the copy has as they are, so that a mistake does not reach it at once. */
  onlyNew?: boolean;
  /** Where the copy is kept instead of being overwritten, should most of its files be gone. */
  keepAt?: string;
}

/** Brings the automatic copy of the notes and settings up to date, writing only what differs. */
export function copyNotes({ sources, attached, folder, time, onlyNew, keepAt }: NotesCopy): void {
  const [files, copied] = [filesOf(sources), filesOf(sourcesIn(folder))];
  if (onlyNew) {
    for (const name of copied.keys()) files.delete(name);
    if (files.size === 0) return;
  } else if (keepAt && files.size < copied.size / 2) {
    renamePatiently(folder, keepAt);
  } else {
    for (const [name, { path }] of copied) if (!files.has(name)) remove(path);
  }
  mkdirSync(folder, { recursive: true });
  copyInto(folder, files, copyMasked);
  const manifest = manifestAt(time, files.size + (onlyNew ? copied.size : 0), { attached });
  writeAtomically(join(folder, MANIFEST), JSON.stringify(manifest));
}

/** A note that was edited by hand may hold a credential. */
function copyMasked(from: string, to: string): void {
  writeFileSync(to, rewordBytes(from, readFileSync(from), maskStored), { mode: 0o600 });
}

/** With the folders that it leaves empty, whose names may be those of forgotten repositories. */
function remove(file: string): void {
  rmSync(file);
  for (let folder = dirname(file); readdirSync(folder).length === 0; folder = dirname(folder)) {
    rmdirSync(folder);
  }
}

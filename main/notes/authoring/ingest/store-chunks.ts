import { posix } from 'node:path';
import { freeName } from '../../../platform/file-names';
import { fieldOf, writeFrontMatter, type Fields } from '../../../platform/front-matter';
import type { Work } from '../../../platform/slices';
import type { Brain } from '../../sources/brain/brain';
import { slugOf } from '../../sources/brain/memories/inference';
import type { Document } from '../../sources/brain/store/document';

export const EXTRACTED = 'chunks/extracted';
/** Extracted text is the source's own, but nobody has checked it against the code. */
export const CHUNK_CONFIDENCE = 0.7;

export interface NewFile {
  path: string;
  fields: Fields;
  body: string;
}

/** Named for the file. Another source of the same name gets a folder of its own. */
export function folderFor(brain: Brain, source: string): string {
  const chunks = brain.documents('chunk').filter(({ path }) => path.startsWith(`${EXTRACTED}/`));
  const earlier = chunks.find(({ fields }) => fieldOf(fields, 'source') === source);
  if (earlier) return posix.dirname(earlier.path);

  const taken = new Set(chunks.map(({ path }) => posix.dirname(path).toLowerCase()));
  const short = `${EXTRACTED}/${slugOf(posix.parse(source).name)}`;
  // Onboarding keeps the names that begin so for itself.
  if (!taken.has(short) && !short.startsWith(`${EXTRACTED}/project-`)) return short;
  return freeName(`${EXTRACTED}/${slugOf(source)}`, (folder) => taken.has(folder));
}

/** Archives `old`, then writes `files`. If a write fails, as on a full disk, `old` comes back. */
export function* replaceFiles(
  brain: Brain,
  old: readonly Document[],
  files: readonly NewFile[],
): Work<Document[]> {
  const archived: string[] = [];
  const written: Document[] = [];
  try {
    for (const { path } of old) {
      if (brain.get(path)) archived.push(brain.archive(path));
      yield;
    }
    for (const { path, fields, body } of files) {
      // A file that the index does not list is still somebody's.
      if (brain.folders.find(path)) {
        brain.reindex(path);
        archived.push(brain.archive(path));
      }
      written.push(brain.write(path, writeFrontMatter(fields, body)));
      yield;
    }
  } catch (error) {
    for (const { path } of written) brain.erase(path);
    for (const path of archived) brain.restore(path);
    throw error;
  }
  void brain.index.notes.vectors.fill();
  return written;
}

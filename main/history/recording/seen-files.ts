import { readSourceFile, type AppliedChange, type IndexedText } from '../../code';
import { pause, systemClock } from '../../platform/clock';
import { parentOf, ROOT, statInPlace } from '../../platform/paths';
import { TimeSlicer } from '../../platform/slices';
import { isTeamMemory } from '../diffing/symbol-differ';

/** A file at the moment when the index read it. */
export interface SeenFile {
  path: string;
  /** Undefined when it has left the index. */
  content: Omit<IndexedText, 'path'> | undefined;
  /** By the disk's clock. For a file that is gone, the earliest that is likely. */
  writtenAt: number;
}

const DELETION_DELAY_MS = 1000;
/** An editor that empties or removes a file before it writes it is done within this time. */
const REWRITE_MS = 80;

/** The files of a change, with the text that was indexed. A very large one gives a part. */
export function filesSeenIn({ files, texts, removedLockFiles }: AppliedChange): SeenFile[] {
  const removed = files.filter(({ change }) => change === 'removed');
  const seen = [
    ...texts.map(seenAs),
    ...[...removed.map(({ file_path }) => file_path), ...removedLockFiles].map(gone),
  ];
  return seen.filter(({ path }) => !isTeamMemory(path));
}

export function gone(path: string): SeenFile {
  return { path, content: undefined, writtenAt: systemClock.now() - DELETION_DELAY_MS };
}

export async function readFiles(
  root: string,
  paths: string[],
  maxBytes: number,
  signal: AbortSignal,
): Promise<SeenFile[]> {
  const slicer = new TimeSlicer(signal);
  const files: SeenFile[] = [];
  for (const path of paths) {
    const file = statInPlace(root, path) && readSourceFile(root, path, maxBytes);
    if (file && 'text' in file) files.push(seenAs({ path, ...file }));
    if (slicer.isDue) await slicer.pause();
  }
  return files;
}

/** Leaves out the files that were empty or absent for a moment only, and those that still exist. */
export async function withoutPassingGaps(root: string, files: SeenFile[]): Promise<SeenFile[]> {
  if (files.every(({ content }) => content?.text)) return files;
  await pause(systemClock, REWRITE_MS);
  return files.filter(({ path, content }) => content?.text || !statInPlace(root, path)?.size);
}

function seenAs({ path, ...content }: IndexedText): SeenFile {
  return { path, content, writtenAt: content.writtenAt };
}

/** No earlier than the deletion, which changed the nearest folder that is left. */
export function deletedAt(root: string, path: string): number {
  const folder = parentOf(path);
  const time = statInPlace(root, folder)?.mtimeMs;
  return time ?? (folder === ROOT ? systemClock.now() : deletedAt(root, folder));
}

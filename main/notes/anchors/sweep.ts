import type { AnchoredFile, Baseline, AnchorTable } from './baselines';
import type { Judge } from './judge';

/** What a sweep leaves for the next one. */
export interface Swept {
  /** Of the repository's graphs. While it stays, no indexed file has changed. */
  revision: string;
  /** Anchored files that the index does not vouch for, so that the disk must be asked. */
  loose: AnchoredFile[];
}

/** Finds the anchors of a repository whose code may differ from when they were last judged. */
export async function dueAnchors(
  baselines: AnchorTable,
  judge: Judge,
  revision: string,
  last: Swept | undefined,
): Promise<{ due: Baseline[]; swept: Swept }> {
  const { repoId } = judge.main.checkout;
  const kept = last?.revision === revision ? last.loose : undefined;
  const due = kept ? [] : baselines.unplaced(repoId);
  const loose: AnchoredFile[] = [];

  for (const file of kept ?? baselines.files(repoId)) {
    const { root, path, seen } = file;
    const code = await judge.codeAt(root);
    const hasMerged =
      root !== '' && (code === judge.main || judge.main.indexed(path)?.hash === seen);
    if (!hasMerged && code.indexed(path)?.hash === seen) continue;
    if (hasMerged || code.seen(path) !== seen) due.push(...baselines.inFile(repoId, file));
    loose.push({ ...file, seen: code.seen(path) });
  }
  return { due, swept: { revision, loose } };
}

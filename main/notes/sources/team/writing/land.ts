import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../../../platform/atomic-write';
import { CairnError } from '../../../../platform/errors';
import { gitLocationAt } from '../../../../platform/git/location';
import { findingLine, hasConflictMarkers, lint } from '../lint';
import { INDEX_FILE } from '../store/index-file';
import { isInside } from '../store/snapshot';
import type { TeamStore } from '../store/team-store';
import { commitDraft, requireCommittable, updateStaged } from './commit';
import type { Draft } from './draft';

export interface Landed {
  /** Null when there was no commit to make, or none was wanted. */
  commit: string | null;
  warnings: string[];
}

/** Writes a draft and commits it under `subject`. On any failure the files are as they were. */
export async function land(
  store: TeamStore,
  draft: Draft,
  { subject, commit }: { subject: string; commit: boolean },
): Promise<Landed> {
  const { indexBudget, trailer, problems: warnings } = store.config;
  await requireClean(draft, indexBudget);
  const location = commit ? gitLocationAt(store.project) : undefined;
  if (commit && !location) warnings.push('Not committed, as the project is not a git repository.');
  if (location) await requireCommittable(location, draft);
  if (store.read() !== draft.before) {
    throw new CairnError(
      'conflict',
      'The store changed meanwhile. Nothing was saved.',
      'Try again.',
    );
  }

  const undoes: (() => void)[] = [];
  try {
    const indexPath = join(store.folder, INDEX_FILE);
    const index = draft.indexFrom(existsSync(indexPath) ? readFileSync(indexPath) : undefined);
    for (const [path, bytes] of draft.files) replace(join(store.folder, path), bytes, undoes);
    replace(indexPath, index, undoes);
    if (!location) return { commit: null, warnings };

    const trailers = [...draft.files.keys()].map((path) => `${trailer}: ${path}`);
    const made = await commitDraft(location, draft, `${subject}\n\n${trailers.join('\n')}\n`);
    if (made) warnings.push(...(await updateStaged(location, draft, made)));
    return { commit: made?.commit ?? null, warnings };
  } catch (error) {
    for (const undo of undoes.reverse()) undo();
    throw error;
  }
}

/** Faults that the store has already do not stop a write, but it may add none. */
async function requireClean(draft: Draft, budget: number): Promise<void> {
  const { before, after, files, folder } = draft;
  for (const path of [INDEX_FILE, ...files.keys()]) {
    if (hasConflictMarkers(before.texts.get(path))) {
      const message = `${path} holds conflict markers from a merge. Nothing was saved.`;
      throw new CairnError('conflict', message, 'Resolve the conflict, then try again.');
    }
    if (!isInside(folder, path)) {
      const message = `${path} leads out of the store through a link. Nothing was saved.`;
      throw new CairnError('forbidden', message, 'Replace the link with a real file or folder.');
    }
  }
  if (after.lineCount > Math.max(budget, before.lineCount)) {
    throw new CairnError(
      'refused',
      `${INDEX_FILE} would have ${after.lineCount} lines, over its budget of ${budget}. Nothing was saved: prune it first.`,
      'Call team_prune, merge or delete some entries, then try again.',
    );
  }
  const known = new Set((await lint(before, Infinity)).map(findingLine));
  const findings = (await lint(after, Infinity)).filter(
    (finding) => files.has(finding.path) && !known.has(findingLine(finding)),
  );
  if (findings.length === 0) return;
  throw new CairnError(
    'refused',
    `The store would not lint clean, so nothing was saved. ${findings.map(findingLine).join('; ')}.`,
    'Correct the entry, then try again.',
    { findings },
  );
}

function replace(path: string, bytes: Buffer | undefined, undoes: (() => void)[]): void {
  const put = (content: Buffer | undefined): void =>
    content ? writeAtomically(path, content) : rmSync(path, { force: true });
  const former = existsSync(path) ? readFileSync(path) : undefined;
  const madeFolder = mkdirSync(dirname(path), { recursive: true });
  if (madeFolder) undoes.push(() => rmSync(madeFolder, { recursive: true, force: true }));
  put(bytes);
  undoes.push(() => put(former));
}

import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeIfUnchanged } from '../../../../platform/atomic-write';
import { unifiedDiff } from '../../../../platform/diff';
import { CairnError } from '../../../../platform/errors';
import { gitLocationAt } from '../../../../platform/git/location';
import { readHead } from '../../../../platform/git/refs';
import { findingLine, lint } from '../lint';
import { hasConflictMarkers } from '../store/entry';
import { INDEX_FILE } from '../store/index-file';
import { STORE_PATH } from '../store/location';
import { isInside } from '../store/snapshot';
import type { TeamStore } from '../store/team-store';
import { commitChanges, requireCommittable } from './commit';
import type { Draft } from './draft';
import { contentOf } from './users-git';
import { FileChange, textOf } from './versions';

/** `preview` writes nothing, and `write` makes no commit. */
export type Mode = 'preview' | 'write' | 'commit';

export interface Landed {
  /** Null when there was no commit to make, or none was wanted. */
  commit: string | null;
  warnings: string[];
  /** All that the commit would hold. */
  preview?: { message: string; files: { path: string; diff: string }[] };
}

/** Writes a draft and commits it under `subject`. On any failure it takes back what it wrote. */
export async function land(
  store: TeamStore,
  draft: Draft,
  subject: string,
  mode: Mode,
): Promise<Landed> {
  const { indexBudget, trailer, problems: warnings } = store.config;
  requireClean(draft, indexBudget);
  const paths = [...draft.files.keys(), INDEX_FILE];
  const location = gitLocationAt(store.project);
  if (mode === 'commit') {
    if (location) await requireCommittable(location, paths);
    else warnings.push('Not committed, as the project is not a git repository.');
  }
  const parent = location ? (await readHead(location)).commit : null;
  const changes: FileChange[] = [];
  for (const path of paths) {
    const read = bytesAt(join(store.folder, path));
    if (textOf(read) !== (draft.before.texts.get(path) ?? '')) throw changedMeanwhile();
    const head = parent ? await contentOf(store.project, path, { commit: parent }) : undefined;
    changes.push(new FileChange(draft, path, read, location ? head : read));
  }
  const trailers = [...draft.files.keys()].map((path) => `${trailer}: ${path}`);
  const message = `${subject}\n\n${trailers.join('\n')}\n`;
  if (mode === 'preview') {
    const files = changes.map(({ path, head, committed }) => ({
      path: `${STORE_PATH}/${path}`,
      diff: unifiedDiff(textOf(head), textOf(committed), { context: 1 }),
    }));
    return {
      commit: null,
      warnings,
      preview: { message, files: files.filter(({ diff }) => diff) },
    };
  }

  const undoes: (() => void)[] = [];
  try {
    for (const change of changes) write(join(store.folder, change.path), change, undoes);
    for (const { path, written } of changes.filter(({ isDirty }) => !isDirty)) {
      for (const source of ['', draft.source]) draft.own.add(path, textOf(written), source);
    }
    if (!location || mode === 'write') return { commit: null, warnings };
    const made = await commitChanges(location, parent, changes, message);
    return { commit: made.commit, warnings: [...warnings, ...made.warnings] };
  } catch (error) {
    for (const undo of undoes.reverse()) undo();
    throw error;
  }
}

/** Faults that the store has already do not stop a write, but it may add none. */
function requireClean(draft: Draft, budget: number): void {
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
      {
        agent: 'Call team_prune, merge or delete some entries, then try again.',
        window: 'Merge or delete some entries, then try again.',
      },
    );
  }
  const known = new Set(lint(before, Infinity).map(findingLine));
  const findings = lint(after, Infinity).filter(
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

function write(file: string, change: FileChange, undoes: (() => void)[]): void {
  if (change.written) makeFolder(dirname(file), undoes);
  if (!writeIfUnchanged(file, change.read, change.written)) throw changedMeanwhile();
  undoes.push(() => {
    const now = bytesAt(file);
    if (existsSync(dirname(file))) writeIfUnchanged(file, now, change.takenBack(now));
  });
}

function makeFolder(folder: string, undoes: (() => void)[]): void {
  if (existsSync(folder)) return;
  makeFolder(dirname(folder), undoes);
  mkdirSync(folder);
  undoes.push(() => existsSync(folder) && readdirSync(folder).length === 0 && rmdirSync(folder));
}

function bytesAt(file: string): Buffer | undefined {
  return existsSync(file) ? readFileSync(file) : undefined;
}

function changedMeanwhile(): CairnError {
  const message = 'The store changed meanwhile. Nothing was saved.';
  return new CairnError('conflict', message, 'Try again.');
}

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, sep } from 'node:path';
import type { CheckoutRef, Checkouts } from '../../code';
import { groupBy, sumOf } from '../../platform/collections';
import { unsynced } from '../../platform/database/user-db';
import { CairnError } from '../../platform/errors';
import type { JobControl } from '../../platform/jobs';
import type { Platform } from '../../platform/platform';
import type { SessionLog } from '../log/session-log';
import type { ReadTurn } from './conversation';
import { mergeTurns } from './merging';
import { readTranscript } from './reading';

/** Where a client keeps its transcripts. */
export interface TranscriptPlace {
  /** By default, the one whose format a transcript has. */
  agent?: string;
  /** A folder, or one transcript. */
  path: string;
  /** Fits the path of each transcript from there on, with forward slashes. */
  names: RegExp;
  depth: number;
}

export interface Imported {
  transcripts: number;
  /** Sessions that are new, and those that were known and have grown. */
  imported: number;
  updated: number;
  turns: number;
  /** Sessions that were left: known already, or forgotten; of no indexed repository; of one that is not recorded. */
  skipped: { known: number; not_indexed: number; not_recorded: number };
  problems: { path: string; message: string }[];
}

export const IMPORT_STAGE = 'transcripts';
const PROBLEMS_NAMED = 100;

type Services = Platform & { checkouts: Checkouts; sessionLog: SessionLog };
type Fate = 'imported' | 'updated' | keyof Imported['skipped'];

/** Reads earlier transcripts into the record. Gives the turns that are new, by session. */
export async function importTranscripts(
  services: Services,
  { places, repoId }: { places: readonly TranscriptPlace[]; repoId?: string },
  { signal, progress }: JobControl,
): Promise<{ report: Imported; added: Map<string, number[]> }> {
  const { sessionLog: log, userDb, events, checkouts } = services;
  // The oldest first, so that the turns which a fork has copied go to the session that had them.
  const files = (await Promise.all(places.map(filesIn))).flat().sort((a, b) => a.born - b.born);
  const total = sumOf(files, ({ size }) => size);
  const roots = checkouts.repositoryIds().flatMap((id) => checkouts.rootsOf(id));
  const [fates, added] = [new Map<string, Fate>(), new Map<string, number[]>()];
  const problems: Imported['problems'] = [];
  let done = 0;

  for (const { agent, path, size } of files) {
    const touched = new Map<string, string>();
    let isWanted = true;
    const takeSession = (session_id: string, turns: ReadTurn[]): boolean => {
      const checkout = checkoutOf(checkouts, turns[0]!.folder ?? folderNamedBy(path, roots));
      if (checkout && repoId !== undefined && checkout.repoId !== repoId) return false;
      if (!checkout || !log.isRecording(checkout.repoId)) {
        if (!fates.has(session_id))
          fates.set(session_id, checkout ? 'not_recorded' : 'not_indexed');
        return touched.has(session_id);
      }
      const wasKnown = log.get(session_id) !== undefined;
      const session = {
        session_id,
        agent: agent ?? turns[0]!.format ?? 'unknown',
        repo_id: checkout.repoId,
        root: checkout.root,
      };
      const merged = unsynced(userDb, () => mergeTurns(log, { ...session, branch: null }, turns));
      if (merged.changed.length === 0) {
        if (!fates.has(session_id)) fates.set(session_id, 'known');
      } else if (fates.get(session_id) !== 'imported') {
        fates.set(session_id, wasKnown ? 'updated' : 'imported');
      }
      if (merged.added.length > 0) {
        if (!added.has(session_id)) added.set(session_id, []);
        added.get(session_id)!.push(...merged.added);
      }
      touched.set(session_id, checkout.repoId);
      return true;
    };
    let read = 0;
    const message = await readTranscript(path, {
      signal,
      progress: (bytes) => progress(IMPORT_STAGE, Math.min(done + (read += bytes), total), total),
      take(turns) {
        const sessions = [...groupBy(turns, ({ sessionId }) => sessionId)];
        return (isWanted = sessions.map((each) => takeSession(...each)).includes(true));
      },
    });
    if (message && isWanted) problems.push({ path, message });
    unsynced(userDb, () =>
      touched.forEach((_, id) => log.warn(id, message && `${path}: ${message}`)),
    );
    for (const repo_id of new Set(touched.values())) events.emit('session_changed', { repo_id });
    progress(IMPORT_STAGE, (done += size), total);
  }

  const count = (fate: Fate): number => [...fates.values()].filter((each) => each === fate).length;
  const report = {
    transcripts: files.length,
    imported: count('imported'),
    updated: count('updated'),
    turns: sumOf(added.values(), ({ length }) => length),
    skipped: {
      known: count('known'),
      not_indexed: count('not_indexed'),
      not_recorded: count('not_recorded'),
    },
    problems: problems.slice(0, PROBLEMS_NAMED),
  };
  return { report, added };
}

async function filesIn({ agent, path: top, names, depth }: TranscriptPlace) {
  const found: { agent?: string; path: string; size: number; born: number }[] = [];
  const visit = async (path: string, name: string, left: number): Promise<void> => {
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isFile() && (name === '' || names.test(name)))
      found.push({ agent, path, size: stats.size, born: stats.birthtimeMs || stats.mtimeMs });
    if (!stats?.isDirectory() || left === 0) return;
    for (const each of await readdir(path).catch(() => []))
      await visit(join(path, each), `${name}/${each}`, left - 1);
  };
  await visit(top, '', depth);
  return found;
}

/** For a client that names the project only by the folder in which it keeps the transcript. */
function folderNamedBy(path: string, roots: readonly string[]): string | undefined {
  const marker = join(dirname(path), '..', '.project_root');
  if (existsSync(marker)) return readFileSync(marker, 'utf8').trim();
  const slugOf = (text: string) =>
    text
      .replace(/[^a-z\d]+/gi, '-')
      .replace(/^-/, '')
      .toLowerCase();
  const folders = path.split(sep).map(slugOf);
  return roots.find((root) =>
    [slugOf(root), createHash('sha256').update(root).digest('hex')].some((name) =>
      folders.includes(name),
    ),
  );
}

function checkoutOf(checkouts: Checkouts, cwd: string | undefined): CheckoutRef | undefined {
  try {
    return cwd && isAbsolute(cwd)
      ? checkouts.refOf(undefined, { transport: 'internal', cwd })
      : undefined;
  } catch (error) {
    if (error instanceof CairnError) return undefined;
    throw error;
  }
}

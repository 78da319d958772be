import { resolve } from 'node:path';
import type { CheckoutRef } from '../../code';
import type { Clock } from '../../platform/clock';
import { gitLocationAt } from '../../platform/git/location';
import { tryGit } from '../../platform/git/run-git';
import { canonical, pathInside } from '../../platform/paths';
import { shareIn, termsOf } from '../../search';
import type { Anchor } from '../anchors/anchor';
import type { Note } from '../note';
import type { Notes } from '../notes';
import { termsIn } from '../ranking/matches';
import { rank, type Hit } from '../ranking/rank';
import { relevantAmong } from '../ranking/relevance';
import type { Entry } from '../sources/team/store/entry';
import { headlineOf } from '../sources/team/store/entry-note';
import type { Snapshot } from '../sources/team/store/snapshot';
import type { TeamStore } from '../sources/team/store/team-store';
import type { Team } from '../sources/team/team';
import type { NoteView } from '../view';
import { matchCommits, type CommitMatch } from './team-commits';

export interface EntryMatch extends Entry {
  /** 1 if its line in the index shows the match, and 2 if only its text does. */
  rung: 1 | 2;
  /** From 0 to 1. */
  score: number;
  anchors: Anchor[];
}

export type Find =
  | EntryMatch
  | CommitMatch
  | { rung: 4; command: string }
  | { rung: 5; id: string; summary: string };

export interface Recalled {
  /** In the order of their rungs. */
  results: Find[];
  total: number;
  suggestion?: string;
  warnings: string[];
}

interface Services {
  team: Team;
  notes: Notes;
  clock: Clock;
}

/** An entry that matches this well answers the question, so the slower rungs are left out. */
const ANSWERED = 0.75;
const FORGE_WORDS = 6;
const WRITE_BACK =
  'Something was found outside the store. If it answers the question and passes the gates, ' +
  'write it back with team_remember, so that nobody has to dig for it again.';

/** Climbs from the cheapest source to the dearest. `limit` holds for each rung. */
export async function recall(
  { team, notes, clock }: Services,
  place: CheckoutRef,
  { query, deep, limit }: { query: string; deep: boolean; limit: number },
): Promise<Recalled> {
  const store = team.storeAt(place);
  const snapshot = await team.read(place);
  const warnings = [...store.config.problems, ...snapshot.damage.values()];
  const view = await notes.viewOf(place);
  const found = await rank(view, query, { accepts: isEntry });
  const relevant = new Set(relevantAmong(found, query).map(({ note }) => note));
  const entries = found.hits.flatMap((hit): EntryMatch[] => {
    const match = relevant.has(hit.note) && entryMatchOf(view, snapshot, hit);
    if (!match) return [];
    const isInIndex = shareIn(headlineOf(match, snapshot), termsIn(hit, found.terms)) > 0.5;
    return [{ ...match, rung: isInIndex ? 1 : 2 }];
  });
  const rungs: Find[][] = [1, 2].map((rung) => entries.filter((entry) => entry.rung === rung));

  if (deep || !entries.some(({ score }) => score >= ANSWERED)) {
    const isKnown = ({ memory_refs }: CommitMatch): boolean =>
      entries.some(({ path }) => memory_refs.includes(path));
    const [commits, command, memories] = await Promise.all([
      commitsOf(store, place, query, clock, warnings),
      forgeSearch(place.root, query),
      rank(view, query, { accepts: ({ source }) => source === 'brain' }),
    ]);
    rungs.push(
      commits.filter((commit) => !isKnown(commit)),
      command ? [{ rung: 4, command }] : [],
      memories.hits.slice(0, limit).map(({ note: { id, summary } }) => ({ rung: 5, id, summary })),
    );
  }
  const results = rungs.flatMap((finds) => finds.slice(0, limit));
  const isDeepFind = results.some(({ rung }) => rung === 3 || rung === 5);
  return {
    results,
    total: rungs.flat().length,
    suggestion: isDeepFind ? WRITE_BACK : undefined,
    warnings,
  };
}

export function isEntry({ source }: Note): boolean {
  return source === 'team';
}

export function entryMatchOf(view: NoteView, snapshot: Snapshot, hit: Hit): EntryMatch | undefined {
  const entry = snapshot.entry(hit.note.id);
  const score = Number(Math.max(hit.weight, hit.score).toFixed(2));
  return entry && { rung: 2, ...entry, score, anchors: view.anchorsOf(hit.note) };
}

async function commitsOf(
  { project, config }: TeamStore,
  place: CheckoutRef,
  query: string,
  clock: Clock,
  warnings: string[],
): Promise<CommitMatch[]> {
  const listed = config.repos.map((path) => canonical(resolve(project, path)));
  const found: CommitMatch[] = [];
  for (const root of new Set([project, place.root, ...listed])) {
    const repo = pathInside(project, root);
    if (repo === undefined || !gitLocationAt(root)) {
      if (listed.includes(root)) warnings.push(`${root} is not a clone inside the project.`);
      continue;
    }
    const search = { query, trailer: config.trailer, clock };
    const { matches, isWhole } = await matchCommits(root, repo || '.', search);
    if (!isWhole) warnings.push(`The history of ${root} was too long to search whole.`);
    found.push(...matches);
  }
  return found.sort((a, b) => b.score - a.score || b.date.localeCompare(a.date));
}

/** Only letters, digits and a few safe marks reach the command, so any shell can run it. */
async function forgeSearch(root: string, query: string): Promise<string | undefined> {
  const terms = termsOf(query);
  const words = query.match(/[\p{L}\p{N}_][\p{L}\p{N}_./-]*/gu) ?? [];
  const telling = words.filter((word) => shareIn(word, terms) > 0).slice(0, FORGE_WORDS);
  if (telling.length === 0) return undefined;
  const remote = (await tryGit(root, ['config', '--get', 'remote.origin.url']))?.trim() ?? '';
  const repo = /github\.com[:/](\w[\w.-]*\/[\w.-]+?)(?:\.git)?\/?$/.exec(remote)?.[1];
  if (repo) return `gh search issues ${telling.join(' ')} --include-prs --repo ${repo}`;
  return `gh pr list --state all --search "${telling.join(' ')}"`;
}

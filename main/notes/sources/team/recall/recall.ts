import { resolve } from 'node:path';
import type { CheckoutRef } from '../../../../code';
import type { Clock } from '../../../../platform/clock';
import { gitLocationAt } from '../../../../platform/git/location';
import { tryGit } from '../../../../platform/git/run-git';
import { canonical, pathInside } from '../../../../platform/paths';
import { hasConflictMarkers } from '../lint';
import type { TeamStore } from '../store/team-store';
import type { Team } from '../team';
import { termsIn, termsOf } from '../terms';
import type { PersonalMemory } from '../writing/promotion';
import { matchCommits, type CommitMatch } from './commits';
import { matchEntries, type EntryMatch } from './entries';

/** What team memory needs of the brain, which it may not import. */
export interface PersonalMemories {
  search(
    place: CheckoutRef,
    query: string,
    limit: number,
  ): Promise<{ id: string; summary: string }[]>;
  read(place: CheckoutRef, id: string): Promise<PersonalMemory>;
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
  personal: PersonalMemories;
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
  { team, personal, clock }: Services,
  place: CheckoutRef,
  { query, deep, limit }: { query: string; deep: boolean; limit: number },
): Promise<Recalled> {
  const store = team.storeAt(place);
  const snapshot = await team.read(place);
  const conflicted = [...snapshot.texts].filter(([, text]) => hasConflictMarkers(text));
  const warnings = [
    ...store.config.problems,
    ...snapshot.warnings,
    ...conflicted.map(([path]) => `${path} holds conflict markers from a merge.`),
  ];
  const entries = await matchEntries(team, place, snapshot, query);
  const rungs: Find[][] = [1, 2].map((rung) => entries.filter((entry) => entry.rung === rung));

  if (deep || !entries.some(({ score }) => score >= ANSWERED)) {
    const isKnown = ({ memory_refs }: CommitMatch): boolean =>
      entries.some(({ path }) => memory_refs.includes(path));
    const [commits, command, memories] = await Promise.all([
      commitsOf(store, place, query, clock, warnings),
      forgeSearch(place.root, query),
      personal.search(place, query, limit),
    ]);
    rungs.push(
      commits.filter((commit) => !isKnown(commit)),
      command ? [{ rung: 4, command }] : [],
      memories.map(({ id, summary }) => ({ rung: 5, id, summary })),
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
  const telling = words.filter((word) => termsIn(word, terms).length > 0).slice(0, FORGE_WORDS);
  if (telling.length === 0) return undefined;
  const remote = (await tryGit(root, ['config', '--get', 'remote.origin.url']))?.trim() ?? '';
  const repo = /github\.com[:/](\w[\w.-]*\/[\w.-]+?)(?:\.git)?\/?$/.exec(remote)?.[1];
  if (repo) return `gh search issues ${telling.join(' ')} --include-prs --repo ${repo}`;
  return `gh pr list --state all --search "${telling.join(' ')}"`;
}

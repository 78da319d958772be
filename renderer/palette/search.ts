import { distance } from 'fastest-levenshtein';
import type { CodeSymbol, SearchMode } from '../../main/code';
import type { Invoke, ResultOf } from '../../main/engine/operations';
import { wordsOf } from '../wording';

type CodeMatch = ResultOf<'find_code'>['results'][number];

export interface Hit {
  repo: string;
  symbol: CodeSymbol;
  /** Where the words stand, for a hit in a body. */
  line?: number;
}

export interface Hits {
  byName: Hit[];
  inCode: Hit[];
}

export interface CodeHits {
  hits: Hit[];
  mode?: SearchMode;
}

const HITS_PER_GROUP = 12;
/** After names that hold what was typed, more of these would only push memories out of sight. */
const NEAR_MISSES = 2;
/** Many types have a field of one name, and the functions that use it say more. */
const MOST_FIELDS = 3;
const SHORTEST_WORD = 3;
/** A word this long is also found by its start: `post` in `posts`. */
const SHORTEST_STEM = 4;

/** Names are asked for apart from code, so that they never wait for the model to start. */
export async function searchNames(invoke: Invoke, repos: string[], name: string): Promise<Hit[]> {
  const lists = await inEach(name === '' ? [] : repos, async (repo) => {
    const found = await invoke('find_symbol', {
      repo_id: repo,
      name,
      fuzzy: true,
      limit: 3 * HITS_PER_GROUP,
    });
    return found.results.map((symbol) => ({ repo, symbol }));
  });
  const all = bestOf(
    lists,
    ({ symbol }) => -fitOf(symbol, name),
    ({ symbol }) => Number(isField(symbol)),
    ({ symbol }) => distance(folded(symbol.name), folded(name.split(/[.:]/).at(-1) ?? '')),
  );
  const crowd = all.filter(({ symbol }) => isField(symbol)).slice(MOST_FIELDS);
  const hits = all.filter((hit) => !crowd.includes(hit));
  const fitting = hits.filter(({ symbol }) => fitOf(symbol, name) > 0).length;
  return hits.slice(0, Math.min(HITS_PER_GROUP, fitting > 0 ? fitting + NEAR_MISSES : Infinity));
}

export async function searchCode(
  invoke: Invoke,
  repos: string[],
  query: string,
): Promise<CodeHits> {
  const answers = await inEach(query === '' ? [] : repos, (repo_id) =>
    invoke('find_code', { repo_id, query, limit: HITS_PER_GROUP }),
  );
  const lists = answers.map(({ repo_id: repo, results }) => {
    // A score is relative to its repository, where even a poor match is the best. So each
    // repository is weighed too, by how much of the query it has in one place.
    const worth = Math.max(...results.map((match) => coverageOf(match, query)));
    return results.map((symbol) => ({
      repo,
      symbol,
      line: symbol.line,
      score: symbol.score + worth,
    }));
  });
  const mode = answers.find(({ mode }) => mode === 'hybrid') ?? answers[0];
  return { hits: bestOf(lists, ({ score }) => -score), mode };
}

export function joinHits(byName: Hit[], inCode: Hit[]): Hits {
  const isNew = ({ repo, symbol }: Hit): boolean =>
    !byName.some((hit) => hit.repo === repo && hit.symbol.id === symbol.id);
  return { byName, inCode: inCode.filter(isNew).slice(0, HITS_PER_GROUP) };
}

/** Fails only if it does in every repository. */
async function inEach<Answer>(
  repos: string[],
  ask: (repo: string) => Promise<Answer>,
): Promise<Answer[]> {
  const outcomes = await Promise.allSettled(repos.map(ask));
  const answers = outcomes.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  if (answers.length === 0 && outcomes[0]?.status === 'rejected') throw outcomes[0].reason;
  return answers;
}

/** One list of all. The lowest of the first cost wins, then of the next, then the place in its own. */
function bestOf<Found>(lists: Found[][], ...costs: ((found: Found) => number)[]): Found[] {
  return lists
    .flatMap((list) =>
      list.map((hit, rank) => ({ hit, key: [...costs.map((of) => of(hit)), rank] })),
    )
    .sort((a, b) => a.key.map((cost, at) => cost - b.key[at]!).find(Boolean) ?? 0)
    .map(({ hit }) => hit);
}

/** 0 for a name that is only a near spelling of what was typed. */
function fitOf({ name, qualified_name }: CodeSymbol, typed: string): number {
  const wanted = folded(typed);
  const tests = [
    name === typed || qualified_name === typed,
    folded(name) === wanted || folded(qualified_name) === wanted,
    folded(name).startsWith(wanted) || folded(qualified_name).endsWith(`.${wanted}`),
    folded(qualified_name).includes(wanted),
  ];
  return tests.includes(true) ? tests.length - tests.indexOf(true) : 0;
}

function isField({ kind }: CodeSymbol): boolean {
  return kind === 'field' || kind === 'enum_member';
}

/** The share of the query's words that a match shows. */
function coverageOf(
  { qualified_name, file_path, signature, snippet }: CodeMatch,
  query: string,
): number {
  const split = (text: string): string[] => wordsOf(text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));
  const shown = split(`${qualified_name} ${file_path} ${signature} ${snippet}`);
  const begins = (start: string, word: string): boolean =>
    start === word || (start.length >= SHORTEST_STEM && word.startsWith(start));
  const asked = split(query).filter((word) => word.length >= SHORTEST_WORD);
  const found = asked.filter((a) => shown.some((b) => begins(a, b) || begins(b, a)));
  return found.length / (asked.length || 1);
}

function folded(name: string): string {
  return name.toLowerCase().replace(/[\s_#-]+/g, '');
}

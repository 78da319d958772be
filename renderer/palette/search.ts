import type { CodeSymbol, SearchMode } from '../../main/code';
import type { Invoke } from '../../main/engine/operations';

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

/** Names are asked for apart from code, so that they never wait for the model to start. */
export async function searchNames(invoke: Invoke, repos: string[], name: string): Promise<Hit[]> {
  const lists = await inEach(name === '' ? [] : repos, async (repo) => {
    const found = await invoke('find_symbol', {
      repo_id: repo,
      name,
      fuzzy: true,
      limit: HITS_PER_GROUP,
    });
    return found.results.map((symbol) => ({ repo, symbol }));
  });
  // Each repository gives its best, and that may be only a near spelling.
  const wanted = name.toLowerCase();
  const fit = ({ symbol }: Hit): number => {
    const own = symbol.name.toLowerCase();
    const tests = [
      symbol.name === name,
      own === wanted,
      own.startsWith(wanted),
      symbol.qualified_name.toLowerCase().includes(wanted),
    ];
    return tests.filter(Boolean).length;
  };
  const hits = takingTurns(lists).sort((a, b) => fit(b) - fit(a));
  const fitting = hits.filter((hit) => fit(hit) > 0).length;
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
  const lists = answers.map(({ repo_id: repo, results }) =>
    results.map((symbol) => ({ repo, symbol, line: symbol.line })),
  );
  const mode = answers.find(({ mode }) => mode === 'hybrid') ?? answers[0];
  return { hits: takingTurns(lists), mode };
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

/** Scores do not compare across repositories, so each gives its best, then its second best. */
export function takingTurns<Found>(lists: Found[][]): Found[] {
  return lists
    .flatMap((hits) => hits.map((hit, rank) => ({ hit, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ hit }) => hit);
}

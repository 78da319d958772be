import { distance } from 'fastest-levenshtein';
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
  const hits = bestOf(
    lists,
    ({ symbol }) => -fitOf(symbol, name),
    ({ symbol }) => Number(symbol.kind === 'field' || symbol.kind === 'enum_member'),
    ({ symbol }) => distance(folded(symbol.name), folded(name.split(/[.:]/).at(-1) ?? '')),
  );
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
  const lists = answers.map(({ repo_id: repo, results }) =>
    results.map((symbol) => ({ repo, symbol, line: symbol.line })),
  );
  const mode = answers.find(({ mode }) => mode === 'hybrid') ?? answers[0];
  return { hits: bestOf(lists, ({ symbol }) => -symbol.score), mode };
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

function folded(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}

import type { CodeSymbol } from '../../main/code/model';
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

const HITS_PER_GROUP = 12;

/** Searches every repository, by name and in code. It fails only if every search does. */
export async function search(invoke: Invoke, repos: string[], text: string): Promise<Hits> {
  if (text === '' || repos.length === 0) return { byName: [], inCode: [] };
  const limit = HITS_PER_GROUP;

  const nameSearches = repos.map(async (repo) => {
    const found = await invoke('find_symbol', { repo_id: repo, name: text, fuzzy: true, limit });
    return found.results.map((symbol) => ({ repo, symbol }));
  });
  const codeSearches = repos.map(async (repo) => {
    const found = await invoke('find_code', { repo_id: repo, query: text, limit });
    return found.results.map((symbol) => ({ repo, symbol, line: symbol.line }));
  });
  const searches = [...nameSearches, ...codeSearches];
  await Promise.any(searches).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));

  const isExact = ({ symbol }: Hit): number => Number(symbol.name === text);
  const byName = (await takingTurns(nameSearches))
    .sort((a, b) => isExact(b) - isExact(a))
    .slice(0, limit);
  const isNew = ({ repo, symbol }: Hit): boolean =>
    !byName.some((hit) => hit.repo === repo && hit.symbol.id === symbol.id);
  return { byName, inCode: (await takingTurns(codeSearches)).filter(isNew).slice(0, limit) };
}

/** Scores do not compare across repositories, so each gives its best, then its second best. */
async function takingTurns(searches: Promise<Hit[]>[]): Promise<Hit[]> {
  const lists = await Promise.all(searches.map((each) => each.catch((): Hit[] => [])));
  return lists
    .flatMap((hits) => hits.map((hit, rank) => ({ hit, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ hit }) => hit);
}

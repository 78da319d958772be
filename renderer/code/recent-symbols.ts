import type { CodeSymbol } from '../../main/code';
import { engine } from '../engine/engine.svelte';
import { Query } from '../engine/query.svelte';
import { changesGraph } from '../repositories/engine-status.svelte';

export interface RecentSymbol {
  repo: string;
  symbol: CodeSymbol;
}

const KEPT = 8;

/** The symbols that were opened in this window, latest first. */
let opened: { repo: string; id: string }[] = [];

export function noteOpened(repo: string, id: string): void {
  const others = opened.filter((each) => each.repo !== repo || each.id !== id);
  opened = [{ repo, id }, ...others].slice(0, KEPT);
}

/** Those of them that can still be opened, as they are now. */
export function recentSymbols(): Query<RecentSymbol[]> {
  return new Query(async () => (await Promise.all(opened.map(lookUp))).flat(), changesGraph);
}

async function lookUp({ repo, id }: { repo: string; id: string }): Promise<RecentSymbol[]> {
  const found = await engine.invoke('find_symbol', { repo_id: repo, name: id }).catch(() => null);
  const symbol = found?.results.find((each) => each.id === id);
  return symbol ? [{ repo, symbol }] : [];
}

import type { CodeSymbol } from '../../main/code';

export interface RecentSymbol {
  repo: string;
  symbol: CodeSymbol;
}

const KEPT = 8;

/** The symbols that were opened in this window, latest first. */
class RecentSymbols {
  list = $state.raw<RecentSymbol[]>([]);

  add({ repo, symbol }: RecentSymbol): void {
    const others = this.list.filter((each) => each.repo !== repo || each.symbol.id !== symbol.id);
    this.list = [{ repo, symbol }, ...others].slice(0, KEPT);
  }
}

export const recentSymbols = new RecentSymbols();

import type { CodeSymbol } from '../../main/code';
import { hrefOf } from '../shell/route';

/** As much of a symbol as a link to it shows. */
export type SymbolLabel = Pick<CodeSymbol, 'id' | 'qualified_name' | 'kind'>;

/** `repo` is a repository's id, or the folder of one of its worktrees. */
export function symbolHref(repo: string, id: string, line?: number): string {
  return hrefOf('symbol', { repo, id, line });
}

/** A symbol's history, open at one episode or at the latest. */
export function replayHref(repo: string, id: string, episode?: number): string {
  return hrefOf('replay', { repo, id, episode });
}

/** One episode in its repository's feed. */
export function episodeHref(repo: string, episode: number): string {
  return hrefOf('replay', { repo, episode });
}

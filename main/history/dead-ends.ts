import { currentGraph, readSourceFile, type Checkout } from '../code';
import type { Platform } from '../platform/platform';
import type { DeadEnd } from './model';
import { abandonedIn, deadEndOf } from './replay/dead-ends';
import { storyOf } from './replay/story';
import type { Abandoned } from './replay/walk';
import { digestOf } from './store/packing';
import type { Entry, Records } from './store/records';
import type { DeadEndWarnings } from './warnings';

/** An agent that has not asked. */
export interface Listener {
  agentId: string | undefined;
  /** The lines of the file that it is about to change, from 1. */
  editedLines?: readonly number[];
}

const MOST_UNASKED = 2;

/** The dead ends of a checkout's symbols. What its files hold now is none, whatever history saw. */
export class DeadEnds {
  constructor(
    private readonly platform: Platform,
    private readonly records: Records,
    private readonly warnings: DeadEndWarnings,
  ) {}

  /** Oldest first. */
  inStory(checkout: Checkout, symbolId: string, story: Entry[]): Abandoned[] {
    const abandoned = abandonedIn(this.records, story);
    const now = abandoned.length > 0 ? this.onDisk(checkout, symbolId) : undefined;
    return abandoned.filter(({ attempt }) => !attempt?.isMadeIn(now?.source));
  }

  /** The latest first. A class does not repeat those of its methods. */
  of(checkout: Checkout, symbolIds: readonly string[]): DeadEnd[] {
    return symbolIds.flatMap((id) =>
      this.ownOf(checkout, id).map((each) => deadEndOf(this.records, id, each)),
    );
  }

  /** Those worth an interruption: with a reason or at the edit, and not what it has just backed out. */
  unasked(checkout: Checkout, symbolId: string, { agentId, editedLines }: Listener): DeadEnd[] {
    const others = this.newsTo(agentId, checkout, symbolId);
    const now = others.length > 0 && editedLines && this.onDisk(checkout, symbolId);
    const edited = now ? editedLines.map((line) => line - now.startLine) : [];
    const worthy = [
      ...others.filter(({ reason }) => reason),
      ...others.filter(
        ({ reason, attempt }) => !reason && now && attempt?.liesAt(now.source, edited),
      ),
    ];
    // The saves that one step backed out are drafts of one attempt.
    return worthy
      .filter((each) => worthy.find((other) => isSameAttempt(other, each)) === each)
      .slice(0, MOST_UNASKED)
      .map((each) => deadEndOf(this.records, symbolId, each));
  }

  /** Whether a hook may give an agent this reason, which a search has found. */
  isNews(
    checkout: Checkout,
    { symbol_id, reason }: Pick<DeadEnd, 'symbol_id' | 'reason'>,
    agentId: string | undefined,
  ): boolean {
    return this.newsTo(agentId, checkout, symbol_id).some((each) => each.reason === reason);
  }

  private newsTo(agentId: string | undefined, checkout: Checkout, symbolId: string): Abandoned[] {
    return this.ownOf(checkout, symbolId).filter(
      (each) => !agentId || !this.warnings.isOwnFreshRevert(agentId, each),
    );
  }

  private ownOf(checkout: Checkout, symbolId: string): Abandoned[] {
    const story = storyOf(this.records, checkout.repoId, symbolId);
    const abandoned = this.inStory(checkout, symbolId, story);
    return abandoned.filter(({ written }) => written.change.is_own).reverse();
  }

  /** A module's is its file, with the lines of the symbols in it left empty. */
  private onDisk(
    checkout: Checkout,
    symbolId: string,
  ): { source: string; startLine: number } | undefined {
    const { indexDb, settings } = this.platform;
    const graph = currentGraph(indexDb, checkout);
    const node = graph.withId(symbolId);
    const file =
      node && readSourceFile(checkout.root, node.file.path, settings.current.max_file_bytes);
    if (!file || !('text' in file)) return undefined;
    const lines = file.text.split('\n');
    const { kind, start_line, end_line } = node.symbol;
    if (kind !== 'module') {
      return { source: lines.slice(start_line - 1, end_line).join('\n'), startLine: start_line };
    }
    for (const { symbol } of graph.childrenOf(node))
      lines.fill('', symbol.start_line - 1, symbol.end_line);
    return { source: lines.join('\n'), startLine: 1 };
  }
}

/** What a session remembers of having been told it. A reason that comes later is worth telling. */
export function deadEndKey({
  symbol_id,
  ast_hash,
  reason,
}: Pick<DeadEnd, 'symbol_id' | 'reason'> & { ast_hash?: string }): string {
  return `dead end ${symbol_id} ${reason ? digestOf(reason) : ast_hash}`;
}

function isSameAttempt(first: Abandoned, second: Abandoned): boolean {
  return (
    first.backedOutBy === second.backedOutBy && (!second.reason || first.reason === second.reason)
  );
}

import { isDeepStrictEqual } from 'node:util';
import { isoTime } from '../platform/clock';
import type { Episode, ExplainedDeadEnd } from './model';
import { abandonedIn } from './replay/dead-ends';
import { storyOf } from './replay/story';
import type { Records } from './store/records';

interface Listing {
  deadEnds: readonly ExplainedDeadEnd[];
  /** Of every symbol that has a reason, whether or not it has a dead end now. */
  lineages: Set<string>;
  isStale: boolean;
}

/** The dead ends of each repository that have a reason, worked out again only when they may differ. */
export class ExplainedDeadEnds {
  private readonly listings = new Map<string, Listing>();

  constructor(private readonly records: Records) {}

  of(repoId: string): readonly ExplainedDeadEnd[] {
    const known = this.listings.get(repoId);
    if (known && !known.isStale) return known.deadEnds;
    const symbols = this.records.symbolsWithReasons(repoId);
    const found = [...symbols.values()].flatMap((id) => this.ofSymbol(repoId, id));
    const deadEnds = known && isDeepStrictEqual(known.deadEnds, found) ? known.deadEnds : found;
    this.listings.set(repoId, { deadEnds, lineages: new Set(symbols.keys()), isStale: false });
    return deadEnds;
  }

  /** With an episode, only if that changed a symbol that has a reason. */
  invalidate(repoId: string, episode?: Episode): void {
    const listing = this.listings.get(repoId);
    if (!listing) return;
    listing.isStale ||=
      episode?.changes.some(({ lineage }) => listing.lineages.has(lineage)) ?? true;
  }

  private ofSymbol(repoId: string, symbolId: string): ExplainedDeadEnd[] {
    const story = storyOf(this.records, repoId, symbolId);
    const latest = story.at(-1)?.change;
    if (!latest) return [];
    // The saves that one step backed out share its reason, and the last stands for them.
    const attempts = new Map(
      abandonedIn(this.records, story).map((each) => [`${each.backedOutBy} ${each.reason}`, each]),
    );
    return [...attempts.values()].flatMap(({ first, written, reason }) => {
      if (!reason || !written.change.is_own) return [];
      return {
        id: `${first.episode.id}-${first.change.id}`,
        episode_id: written.episode.id,
        symbol_id: latest.symbol_id,
        file_path: latest.path,
        reason,
        at: isoTime(written.episode.time),
      };
    });
  }
}

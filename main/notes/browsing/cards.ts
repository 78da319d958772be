import { DAY_MS, isoTime } from '../../platform/clock';
import { stringsIn } from '../../platform/json';
import { headingsOf } from '../../platform/markdown';
import type { Anchor } from '../anchors/anchor';
import type { Consolidator } from '../authoring/consolidation/consolidator';
import { TO_EPISODIC, TO_SEMANTIC } from '../authoring/consolidation/rules';
import type { UsageStats } from '../authoring/consolidation/usage-stats';
import { staleSourcesOf } from '../authoring/wiki/citations';
import type { Tier } from '../note';
import { endOf } from '../retention';
import type { BrainServices } from '../services';
import type { Brain } from '../sources/brain/brain';
import type { Archived } from '../sources/brain/store/brain-index';
import type { Document } from '../sources/brain/store/document';
import type { BrainView } from '../sources/brain/view';

export type WindowServices = BrainServices & { consolidator: Consolidator };

/** A document, and where it stands with consolidation. */
export interface Card extends Pick<Document, 'kind' | 'type' | 'tier' | 'summary' | 'pinned'> {
  /** That of an archived one names its file, as there may be several copies. */
  id: string;
  /** An article's or a chunk's heading, with which its summary begins. */
  title?: string;
  is_global: boolean;
  indexed_at: string;
  access_count: number;
  anchors: Anchor[];
  promotion?: Promotion;
  expiry?: Expiry;
  superseded_by?: string;
  /** For one that Cairn took from a session, until use or a person bears it out. */
  unconfirmed?: { session_id?: string };
  /** An article whose sources have changed. */
  is_outdated?: boolean;
  archived?: { at: string; was_forgotten: boolean };
  warning?: string;
}

export interface Promotion {
  to: Tier;
  /** From 0 to 1. */
  share: number;
  /** Any one of them is enough. */
  goals: { noun: string; count: number; needed: number }[];
}

/** When the lifetime that its writer gave ends. */
export interface Expiry {
  at: string;
  days_left: number;
}

/** Describes documents by the rules of consolidation itself, so that the two cannot disagree. */
export class Cards {
  private constructor(
    private readonly services: WindowServices,
    private readonly view: BrainView,
    private readonly stats: Map<Brain, UsageStats>,
  ) {}

  static async of(services: WindowServices, view: BrainView): Promise<Cards> {
    const stats = new Map<Brain, UsageStats>();
    for (const brain of view.brains)
      stats.set(brain, (await services.consolidator.contextOf(brain)).stats);
    return new Cards(services, view, stats);
  }

  live(document: Document): Card {
    const end = endOf(document);
    return {
      ...this.plain(document),
      title: headingOf(this.view, document),
      anchors: this.anchorsOf(document),
      promotion: this.promotionOf(document),
      expiry:
        end === undefined
          ? undefined
          : { at: isoTime(end), days_left: (end - this.services.clock.now()) / DAY_MS },
      superseded_by: this.view.successorOf(document)?.id,
      unconfirmed: document.unconfirmed && {
        session_id: stringsIn(document.fields.session_origin)[0],
      },
      is_outdated: staleSourcesOf(this.view, document).length > 0,
    };
  }

  archived({ document, path, archivedAt }: Archived): Card {
    const verdict = this.view.brainOf(document).usage.verdictOn(document.path);
    return {
      ...this.plain(document),
      id: document.id + path.slice(document.path.length),
      archived: { at: isoTime(archivedAt), was_forgotten: verdict === 'forgotten' },
    };
  }

  accessesOf(document: Document): number {
    return this.statsOf(document).accessesOf(document).count;
  }

  anchorsOf(document: Document): Anchor[] {
    const mayHaveAny = document.namesCode || document.anchors.length > 0;
    return mayHaveAny ? this.services.anchoring.of(this.view, document) : [];
  }

  private promotionOf(document: Document): Promotion | undefined {
    if (document.kind !== 'memory' || document.tier === 'semantic') return undefined;
    const stats = this.statsOf(document);
    const { count, sessions } = stats.accessesOf(document);
    const isWorking = document.tier === 'working';
    const goals = [
      { noun: 'accesses', count, needed: (isWorking ? TO_EPISODIC : TO_SEMANTIC).accesses },
      isWorking
        ? { noun: 'sessions', count: sessions, needed: TO_EPISODIC.sessions }
        : { noun: 'backlinks', count: stats.backlinksOf(document), needed: TO_SEMANTIC.backlinks },
    ];
    const share = Math.min(1, Math.max(...goals.map((goal) => goal.count / goal.needed)));
    return { to: isWorking ? 'episodic' : 'semantic', share, goals };
  }

  private plain(document: Document): Card {
    const { id, kind, type, tier, summary, pinned, warning } = document;
    return {
      id,
      kind,
      type,
      tier,
      summary,
      pinned,
      warning,
      is_global: this.view.brainOf(document) === this.view.global,
      indexed_at: isoTime(document.indexedAt),
      access_count: this.accessesOf(document),
      anchors: [],
    };
  }

  private statsOf(document: Document): UsageStats {
    return this.stats.get(this.view.brainOf(document))!;
  }
}

/** What a link to it says: its heading, or else the summary. */
export function titleOf(view: BrainView, document: Document): string {
  return headingOf(view, document) ?? document.summary;
}

function headingOf(view: BrainView, document: Document): string | undefined {
  if (document.kind === 'memory') return undefined;
  const heading = headingsOf(view.brainOf(document).bodyOf(document))[0];
  return heading && document.summary.startsWith(heading) ? heading : undefined;
}

import { DAY_MS } from '../../../platform/clock';
import { CairnError } from '../../../platform/errors';
import { fieldOf, type Fields } from '../../../platform/front-matter';
import type { InboxDetail } from '../../../platform/inbox/items';
import type { Platform } from '../../../platform/platform';
import { clipped } from '../../../platform/wording';
import { DIFFERENCES } from '../../likeness/judge';
import { TIERS, type MemoryType } from '../../note';
import { endOf } from '../../retention';
import type { Brain } from '../../sources/brain/brain';
import type { Brains } from '../../sources/brain/brains';
import { checkText } from '../../sources/brain/memories/checks';
import {
  joinedLists,
  supersededBy,
  TYPE_IMPORTANCE,
  type Document,
} from '../../sources/brain/store/document';
import type { Review } from './changes';
import { textsOf } from './merges';
import type { Records } from './records';

export const KEEP_CHOICES = ['both', 'first', 'second'] as const;

export interface Settlement {
  keep: (typeof KEEP_CHOICES)[number];
  /** Replaces the text of the one that is kept. */
  text?: string;
}

export interface Settled {
  message: string;
  /** What an undo needs: the archived file, and the text that was replaced. */
  undo: {
    file?: string;
    replaced?: { path: string; body: string; fields?: Fields; added?: string[]; version: string };
  };
}

type Asked = Review & { brain: string };

const KIND = 'merge_review';
const SHOWN_LENGTH = 4000;

/** Pairs of memories that a person, in the Inbox, or an agent must judge. */
export class Reviews {
  constructor(
    private readonly platform: Platform,
    private readonly brains: Brains,
    private readonly records: Records,
  ) {
    platform.inbox.define<Asked, Settled['undo']>(KIND, {
      label: 'Similar memories',
      describe: ({ data }) => this.describe(data),
      settle: ({ data }, { action, text }) => {
        const keep = KEEP_CHOICES.find((choice) => choice === action);
        return this.settle(
          brains.open(data.brain),
          data,
          keep ? { keep } : { keep: 'first', text },
        );
      },
      undo: ({ data }, undo) => this.reopen(brains.open(data.brain), data, undo),
    });
    brains.onChange((brain, changes) => {
      if (changes.some(({ before }) => before?.kind === 'memory')) this.dropOutdated(brain);
    });
  }

  openIn(brain: Brain): Review[] {
    return this.records.reviewsIn(brain.id).filter(({ is_open }) => is_open);
  }

  /** Says whether the two still read as the review has them. */
  open(brain: Brain, review: Review): boolean {
    if (!isCurrent(brain, review)) return false;
    this.records.putReview(brain.id, review, true);
    this.platform.inbox.post({
      kind: KIND,
      key: keyOf(brain.id, review),
      repoId: brain.repoId,
      title: clipped(brain.require(review.first).summary, 100),
      data: { ...review, brain: brain.id },
    });
    return true;
  }

  withdraw(brainId: string, review: Review): void {
    this.records.removeOpenReview(brainId, review);
    this.platform.inbox.withdraw(KIND, keyOf(brainId, review));
  }

  dropOutdated(brain: Brain): void {
    for (const review of this.openIn(brain)) {
      if (!isCurrent(brain, review)) this.withdraw(brain.id, review);
    }
  }

  settle(brain: Brain, review: Review, { keep, text }: Settlement, author?: string): Settled {
    if (text !== undefined) checkText(this.platform, text);
    const [first, second] = [brain.require(review.first), brain.require(review.second)];
    if (textsOf(first, second) !== review.texts) {
      throw new CairnError('conflict', 'One of the two has changed.', 'Read them again.');
    }
    if (keep === 'both') {
      this.withdraw(brain.id, review);
      this.records.putReview(brain.id, review, false);
      return { message: `Kept both ${first.id} and ${second.id}.`, undo: {} };
    }

    const [kept, other] = keep === 'first' ? [first, second] : [second, first];
    const body = brain.bodyOf(kept);
    const after = combined(kept, other);
    const fields = Object.fromEntries(
      Object.keys(after).map((key) => [key, fieldOf(kept.fields, key)]),
    );
    const edited =
      text === undefined ? undefined : brain.edit(kept.path, { body: text, fields: after });
    const file = brain.archive(other.path);
    const counts = { merged: 1, flagged_for_review: 0 };
    brain.meta.log(
      [{ op: 'consolidate_merge', ...counts, kept: kept.path, archived: other.path }],
      author,
    );
    return {
      message: `${edited ? 'Rewrote' : 'Kept'} ${kept.id}, and archived ${other.id}.`,
      undo: {
        file,
        replaced: edited && {
          path: kept.path,
          body,
          fields,
          added: Object.keys(after),
          version: edited.version,
        },
      },
    };
  }

  private reopen(brain: Brain, review: Review, { file, replaced }: Settled['undo']): void {
    if (replaced) {
      const { path, body, fields = {}, added = [], version } = replaced;
      const before = Object.fromEntries(added.map((key) => [key, fields[key]]));
      brain.edit(path, { body, fields: before }, version);
    }
    if (file) brain.restore(file);
    this.records.putReview(brain.id, review, true);
  }

  private async describe({ brain: id, first, second, reason }: Asked): Promise<InboxDetail> {
    const brain = this.brains.open(id);
    await brain.caughtUp();
    const documents = [brain.require(first), brain.require(second)];
    const bodies = documents.map((document) => brain.bodyOf(document).trim());
    const sides = documents.map(({ id, type, indexedAt }, index) => ({
      heading: `${index + 1}. A ${type} of ${new Date(indexedAt).toISOString().slice(0, 10)}`,
      to: { view: 'brain', params: { repo: brain.id, id } },
      blocks: [
        { type: 'text', text: clipped(bodies[index]!, SHOWN_LENGTH), markdown: true } as const,
      ],
    }));
    const prompt = { label: 'One text for both', initial: bodies.join('\n\n') };
    return {
      blocks: [
        { type: 'text', text: DIFFERENCES[reason] },
        { type: 'sides', sides },
      ],
      actions: [
        { id: 'both', label: 'Keep both', key: 'b' },
        { id: 'first', label: 'Keep the first', key: '1' },
        { id: 'second', label: 'Keep the second', key: '2' },
        { id: 'combine', label: 'Combine', key: 'c', prompt },
      ],
    };
  }
}

/** The fields that `kept` needs, to stand for `other` too: of each, the one that loses nothing. */
function combined(kept: Document, other: Document): Fields {
  const [end = Infinity, otherEnd = Infinity] = [kept, other].map(endOf);
  const daysToEnd = otherEnd === Infinity ? null : Math.ceil((otherEnd - kept.indexedAt) / DAY_MS);
  return {
    ...(other.pinned && { pinned: true }),
    ...(TYPE_IMPORTANCE[other.type as MemoryType] > TYPE_IMPORTANCE[kept.type as MemoryType] && {
      type: other.type,
    }),
    ...(other.importance > kept.importance && { importance: other.importance }),
    ...(TIERS.indexOf(other.tier) > TIERS.indexOf(kept.tier) && { tier: other.tier }),
    ...(other.confidence > kept.confidence && { confidence: other.confidence }),
    ...(otherEnd > end && { ttl_days: daysToEnd }),
    ...joinedLists(kept, { ...other, supersedes: supersededBy(other) }),
  };
}

function isCurrent({ index }: Brain, { first, second, texts }: Review): boolean {
  const [a, b] = [index.byPath.get(first), index.byPath.get(second)];
  return a !== undefined && b !== undefined && textsOf(a, b) === texts;
}

function keyOf(brainId: string, { texts }: Review): string {
  return `${brainId} ${texts}`;
}

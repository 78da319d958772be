import { byText, groupBy, Tally } from '../../../platform/collections';
import { mapping, type Work } from '../../../platform/slices';
import { sharedCount, usualSynonymsOf } from '../../../search';
import { NEAR_DUPLICATE, overlapOf } from '../../likeness/judge';
import type { Statement } from '../../likeness/statement';
import type { Brain } from '../../sources/brain/brain';
import type { Document } from '../../sources/brain/store/document';
import type { BrainView } from '../../sources/brain/view';

export interface Memory {
  document: Document;
  statement: Statement;
  tags: ReadonlySet<string>;
}

export interface Pair {
  first: Memory;
  second: Memory;
  /** From 0 to 1: the overlap of their words, or their closeness in meaning where that is higher. */
  likeness: number;
}

const MIN_SHARED_TAGS = 4;
/** Near-duplicates share most of their words, so almost surely one of their few rarest. */
const RARE_KEYS = 3;
/** Among those with one such word, each is compared with this many that follow it. */
const REACH = 8;

/** Those that can be compared, by path. What has been superseded is settled already. */
export function* comparableMemories(view: BrainView, brain: Brain): Work<Memory[]> {
  const superseded = view.superseded();
  const documents = brain
    .documents('memory')
    .filter((each) => !each.warning && each.words > 0 && !superseded.has(each))
    .sort((a, b) => byText(a.path, b.path));
  return yield* mapping(documents, (document) => {
    const { statement } = brain.index.notes.compared(document);
    return { document, statement, tags: ownTagsOf(document) };
  });
}

/**
 * Visits the pairs that share more than three tags or are close, some more than once. The time
 * grows with the number of memories and not with its square.
 */
export function* visitPairs(
  brain: Brain,
  memories: readonly Memory[],
  visit: (pair: Pair) => void,
): Work<void> {
  const offer = (a: Memory, b: Memory, likeness: number): void => {
    const [first, second] = a.document.path < b.document.path ? [a, b] : [b, a];
    visit({ first, second, likeness });
  };
  for (const bucket of yield* bucketsOf(memories)) {
    for (const [at, a] of bucket.entries()) {
      for (const b of bucket.slice(at + 1, at + 1 + REACH)) {
        const overlap = overlapOf(a.statement, b.statement);
        const sharesTags = sharedCount(a.tags, b.tags) >= MIN_SHARED_TAGS;
        if (overlap >= NEAR_DUPLICATE.overlap || sharesTags) offer(a, b, overlap);
      }
      yield;
    }
  }
  const byId = new Map(memories.map((memory) => [memory.document.id, memory]));
  const { vectors } = brain.index.notes;
  for (const [a, b, cosine] of vectors.closePairs(NEAR_DUPLICATE.cosine, (id) => byId.has(id))) {
    offer(byId.get(a)!, byId.get(b)!, cosine);
    yield;
  }
}

/** The memories by each of their rarest words and tags that another has too. */
function* bucketsOf(memories: readonly Memory[]): Work<Memory[][]> {
  const uses = new Tally<string>();
  const keyed = yield* mapping(memories, (memory) => {
    const words = [...memory.statement.stems].sort();
    const tags = Array.from(memory.tags, (tag) => `#${tag}`).sort();
    for (const key of [...words, ...tags]) uses.add(key);
    return { memory, words, tags, order: words.join(' ') };
  });
  const rarest = (keys: string[]): string[] =>
    keys
      .filter((key) => uses.of(key) > 1)
      .sort((a, b) => uses.of(a) - uses.of(b))
      .slice(0, RARE_KEYS);
  // In this order, like wordings come together even in a crowded bucket.
  keyed.sort((a, b) => byText(a.order, b.order));
  const entries = yield* mapping(keyed, ({ memory, words, tags }) =>
    [...rarest(words), ...rarest(tags)].map((key) => ({ key, memory })),
  );
  const buckets = groupBy(entries.flat(), ({ key }) => key).values();
  return Array.from(buckets, (bucket) => bucket.map(({ memory }) => memory));
}

/** A tag that came with all its usual synonyms counts once, or one shared word would be enough. */
function ownTagsOf({ tags }: Document): Set<string> {
  const own = new Set(tags);
  for (const tag of own) {
    const synonyms = usualSynonymsOf(tag);
    if (synonyms.every((each) => own.has(each))) for (const each of synonyms) own.delete(each);
  }
  return own;
}

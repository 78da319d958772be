import { byText } from '../../../../platform/collections';
import { mapping, type Work } from '../../../../platform/slices';
import { sharedCount } from '../../../../search';
import type { Brain } from '../../../sources/brain/brain';
import { usualSynonymsOf } from '../../../sources/brain/search/vocabulary';
import type { Document } from '../../../sources/brain/store/document';
import type { BrainView } from '../../../sources/brain/view';
import { MIN_SHARED_TAGS, visitNeighbours, type Subject } from './neighbours';
import { statementOf } from './statement';
import { overlapOf } from './verdict';

export interface Memory extends Subject {
  document: Document;
}

export interface Pair {
  first: Memory;
  second: Memory;
  /** Of their words. */
  overlap: number;
  /** From 0 to 1: the overlap, or the closeness in meaning where that is higher. */
  likeness: number;
}

const CLOSE_IN_WORDS = 0.6;
const CLOSE_IN_MEANING = 0.8;
/** A longer text is compared by its start, and is a duplicate only of its exact copy. */
export const COMPARED_LENGTH = 4000;

/** Those that can be compared, by path. What has been superseded is settled already. */
export function* comparableMemories(view: BrainView, brain: Brain): Work<Memory[]> {
  const documents = brain.documents('memory').sort((a, b) => byText(a.path, b.path));
  const superseded = view.superseded();
  const memories = yield* mapping(documents, (document) => {
    if (document.warning || document.words === 0 || superseded.has(document)) return [];
    const statement = statementOf(brain.bodyOf(document).slice(0, COMPARED_LENGTH));
    return { document, statement, tags: ownTagsOf(document) };
  });
  return memories.flat();
}

/** Visits the pairs that share more than three tags or are close, once or twice each. */
export function* visitPairs(
  brain: Brain,
  memories: readonly Memory[],
  visit: (pair: Pair) => void,
): Work<void> {
  const offer = (a: Memory, b: Memory, closeness: number): void => {
    const overlap = overlapOf(a.statement, b.statement);
    const [first, second] = a.document.path < b.document.path ? [a, b] : [b, a];
    visit({ first, second, overlap, likeness: Math.max(overlap, closeness) });
  };
  const offered = new Set<number>();
  yield* visitNeighbours(memories, (one, other) => {
    const [a, b] = [memories[one]!, memories[other]!];
    const key = one * memories.length + other;
    if (offered.has(key)) return;
    if (overlapOf(a.statement, b.statement) < CLOSE_IN_WORDS && !sharesTags(a, b)) return;
    offered.add(key);
    offer(a, b, 0);
  });

  const byPath = new Map(memories.map((memory) => [memory.document.path, memory]));
  const close = brain.vectors.closePairs(CLOSE_IN_MEANING, (path) => byPath.has(path));
  for (const [a, b, closeness] of close) {
    offer(byPath.get(a)!, byPath.get(b)!, closeness);
    yield;
  }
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

function sharesTags(a: Memory, b: Memory): boolean {
  return sharedCount(a.tags, b.tags) >= MIN_SHARED_TAGS;
}

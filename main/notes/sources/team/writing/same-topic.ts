import { sharedCount, similarity, type Vector } from '../../../../search';
import { stemOf, type Entry } from '../store/entry';
import { gistOf, type TeamStore } from '../store/team-store';
import { termsOf } from '../terms';

export interface Likeness {
  entry: Entry;
  /** From 0 to 1, by words or by meaning, whichever is higher. */
  similarity: number;
}

interface Topic {
  entry: Entry;
  terms: Set<string>;
  vector: Vector | undefined;
}

/** From here two entries may be about one thing. Only a person or an agent can say. */
const ALIKE_IN_WORDS = 0.55;
const ALIKE_IN_MEANING = 0.78;
/** From here one only restates the other. */
const SAME_IN_WORDS = 0.9;
const MAX_CANDIDATES = 5;

/** The entry that a new one surely revises, or else those that it might. */
export async function sameTopic(
  store: TeamStore,
  entries: Entry[],
  fresh: Entry,
): Promise<{ sure?: Entry; candidates: Likeness[] }> {
  const named = namesake(entries, fresh);
  if (named) return { sure: named, candidates: [] };
  const probe = await store.vectors.probe(gistOf(fresh));
  const topic = topicOf(fresh, probe?.isGibberish ? undefined : probe?.vector);
  const others = entries.map((entry) => topicOf(entry, store.vectors.vectorOf(entry.path)));
  const candidates = alikeTo(topic, others).slice(0, MAX_CANDIDATES);
  const [best, second] = candidates;
  const isRestated =
    best?.entry.description.toLowerCase() === fresh.description.toLowerCase() &&
    overlap(topic, topicOf(best.entry, undefined)) >= SAME_IN_WORDS;
  return { sure: isRestated && !second ? best.entry : undefined, candidates };
}

/** Two entries cannot have nearly one name, so such a name always means the same entry. */
export function namesake(entries: Entry[], { name, path }: Entry): Entry | undefined {
  const alike = entries.filter((entry) => stemOf(entry.name) === stemOf(name));
  return alike.find((entry) => entry.path === path) ?? alike[0];
}

export function nearDuplicates(
  store: TeamStore,
  entries: Entry[],
): { paths: string[]; similarity: number }[] {
  const topics = entries.map((entry) => topicOf(entry, store.vectors.vectorOf(entry.path)));
  const pairs = topics.flatMap((topic, index) =>
    alikeTo(topic, topics.slice(index + 1)).map(({ entry, similarity }) => ({
      paths: [topic.entry.path, entry.path],
      similarity,
    })),
  );
  return pairs.sort((a, b) => b.similarity - a.similarity);
}

function alikeTo(topic: Topic, others: Topic[]): Likeness[] {
  const alike = others.flatMap((other) => {
    if (areOfASeries(topic.entry, other.entry)) return [];
    const isNamesake = stemOf(topic.entry.name) === stemOf(other.entry.name);
    const inWords = isNamesake ? 1 : overlap(topic, other);
    const inMeaning = topic.vector && other.vector ? similarity(topic.vector, other.vector) : 0;
    if (inWords < ALIKE_IN_WORDS && inMeaning < ALIKE_IN_MEANING) return [];
    return { entry: other.entry, similarity: Number(Math.max(inWords, inMeaning).toFixed(2)) };
  });
  return alike.sort((a, b) => b.similarity - a.similarity);
}

/** Whoever names two entries `node-20-crash` and `node-22-crash` means them to be two. */
function areOfASeries({ name: first }: Entry, { name: second }: Entry): boolean {
  return first !== second && first.replace(/\d+/g, '0') === second.replace(/\d+/g, '0');
}

function topicOf(entry: Entry, vector: Vector | undefined): Topic {
  return { entry, terms: new Set(termsOf(gistOf(entry))), vector };
}

function overlap({ terms: first }: Topic, { terms: second }: Topic): number {
  const shared = sharedCount(first, second);
  return (2 * shared) / (first.size + second.size || 1);
}

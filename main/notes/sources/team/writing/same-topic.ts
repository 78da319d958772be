import { nearnessOf, type Compared } from '../../../likeness/judge';
import { Statement } from '../../../likeness/statement';
import { nameKeyOf, type Entry } from '../store/entry';
import { gistOf } from '../store/entry-note';
import type { TeamStore } from '../store/team-store';

export interface Likeness {
  entry: Entry;
  /** From 0 to 1, by words or by meaning, whichever is higher. */
  similarity: number;
}

type Topic = Compared & { entry: Entry };

const MAX_CANDIDATES = 5;

/** The entries that a new one might revise. Only a person or an agent can say. */
export async function sameTopic(
  store: TeamStore,
  entries: Entry[],
  fresh: Entry,
): Promise<Likeness[]> {
  const probe = await store.notes.vectors.probe(`${fresh.description}\n\n${fresh.body}`);
  const topic = {
    ...topicOf(store, fresh),
    vector: probe?.isGibberish ? undefined : probe?.vector,
  };
  const others = entries.map((entry) => topicOf(store, entry));
  return alikeTo(topic, others).slice(0, MAX_CANDIDATES);
}

export function nearDuplicates(
  store: TeamStore,
  entries: Entry[],
): { paths: string[]; similarity: number }[] {
  const topics = entries.map((entry) => topicOf(store, entry));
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
    const isNamesake = nameKeyOf(topic.entry.name) === nameKeyOf(other.entry.name);
    const nearness = isNamesake ? 1 : nearnessOf(topic, other);
    return nearness ? { entry: other.entry, similarity: Number(nearness.toFixed(2)) } : [];
  });
  return alike.sort((a, b) => b.similarity - a.similarity);
}

/** Whoever names two entries `node-20-crash` and `node-22-crash` means them to be two. */
function areOfASeries({ name: first }: Entry, { name: second }: Entry): boolean {
  return first !== second && first.replace(/\d+/g, '0') === second.replace(/\d+/g, '0');
}

function topicOf({ notes }: TeamStore, entry: Entry): Topic {
  const statement = new Statement(gistOf(entry));
  return { entry, statement, vector: notes.vectors.vectorOf(entry.path) };
}

import type { Meta, Synonyms } from '../../sources/brain/store/meta';
import { subjectOf, type Changes, type Expansion } from './changes';

type SynonymChanges = Pick<Changes, 'added' | 'removed'>;

const TO_ADD = { hits: 2, rateAbove: 0.5 };
const TO_DROP = { misses: 3, rateBelow: 0.2 };

/** Step 4: learns from the log which expansions help. */
export function planSynonyms(meta: Meta): SynonymChanges {
  const tried = new Map<string, { pair: Expansion; hits: number; misses: number }>();
  for (const { op, original, expansion } of meta.readLog()) {
    if (op !== 'synonym_hit' && op !== 'synonym_miss') continue;
    const pair = { original: termOf(original), expansion: termOf(expansion) };
    if (!pair.original || !pair.expansion || pair.original === pair.expansion) continue;
    const counts = tried.get(subjectOf(pair)) ?? { pair, hits: 0, misses: 0 };
    tried.set(subjectOf(pair), counts);
    counts[op === 'synonym_hit' ? 'hits' : 'misses']++;
  }

  const synonyms = meta.synonyms();
  const changes: SynonymChanges = { added: [], removed: [] };
  for (const { pair, hits, misses } of tried.values()) {
    const rate = hits / (hits + misses);
    const isListed = synonyms.get(pair.original)?.map(termOf).includes(pair.expansion);
    if (!isListed && hits >= TO_ADD.hits && rate > TO_ADD.rateAbove) changes.added.push(pair);
    if (isListed && misses >= TO_DROP.misses && rate < TO_DROP.rateBelow)
      changes.removed.push(pair);
  }
  return changes;
}

export function changeSynonyms(meta: Meta, changes: SynonymChanges): void {
  if (changes.added.length + changes.removed.length === 0) return;
  meta.writeSynonyms(synonymsAfter(meta, changes));
}

export function synonymsAfter(meta: Meta, { added, removed }: SynonymChanges): Synonyms {
  const synonyms = new Map(meta.synonyms());
  const othersOf = ({ original, expansion }: Expansion): string[] =>
    (synonyms.get(original) ?? []).filter((each) => termOf(each) !== expansion);
  for (const pair of added) synonyms.set(pair.original, [...othersOf(pair), pair.expansion]);
  for (const pair of removed) {
    const others = othersOf(pair);
    if (others.length > 0) synonyms.set(pair.original, others);
    else synonyms.delete(pair.original);
  }
  return synonyms;
}

function termOf(value: unknown): string {
  return typeof value === 'string' ? value.trim().toLowerCase() : '';
}

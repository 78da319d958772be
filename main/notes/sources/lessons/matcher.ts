import { groupBy, sumOf } from '../../../platform/collections';
import { sharedCount, TextVectors, type Vector } from '../../../search';
import type { Pattern } from './patterns/pattern';
import { newestFirst, rankOf, type Experience } from './records/experience';
import { termsOf } from './terms';

export interface Topic {
  text: string;
  vector?: Vector;
  /** As the caller gave it, which is then reason enough for a weak match. */
  taskType?: string;
  /** As the words suggest it. */
  likelyType?: string;
  tags?: readonly string[];
  repoId?: string;
}

export interface Match {
  experience: Experience;
  /** By words and meaning alone. From RELEVANT up it is about the same thing. */
  relevance: number;
  score: number;
}

export const RELEVANT = 0.25;

const WEIGHTS = { type: 0.2, likelyType: 0.08, tag: 0.3, tagInText: 0.15, repository: 0.05 };
/** Unrelated sentences reach the first cosine, and paraphrases the second. */
const [UNRELATED, PARAPHRASE] = [0.2, 0.7];
const NEAREST = 60;
const MAX_TERMS = 40;
/** A long task is matched as well by this many of its words as by all. */
const ENOUGH_TERMS = 5;
const [FEWEST, MOST] = [3, 5];
/** Beyond the fewest, a match must have this share of the best one's score. */
const CLOSE_TO_BEST = 0.5;

/** Finds the experiences that bear on a task. */
export class Matcher {
  readonly vectors: TextVectors<string>;
  private readonly known = new Map<string, { experience: Experience; terms: Set<string> }>();
  private readonly holders = new Map<string, Set<string>>();

  constructor(host: ConstructorParameters<typeof TextVectors>[0]) {
    this.vectors = new TextVectors(host, (id) => textOf(this.known.get(id)!.experience));
  }

  update(id: string, experience: Experience | undefined): void {
    for (const term of this.known.get(id)?.terms ?? []) this.holders.get(term)?.delete(id);
    this.known.delete(id);
    if (!experience) return this.vectors.delete(id);
    const terms = termsOf(
      [textOf(experience), ...experience.tags, ...experience.anchors].join(' '),
    );
    this.known.set(id, { experience, terms });
    for (const term of terms) this.holders.set(term, (this.holders.get(term) ?? new Set()).add(id));
    this.vectors.set(id, `experience\n${textOf(experience)}`);
  }

  /** All that match at all, best first. */
  matches(topic: Topic): Match[] {
    const relevances = this.byWords(topic.text);
    const nearest = topic.vector ? this.vectors.nearest(topic.vector, NEAREST) : [];
    for (const { key, similarity } of nearest) {
      const words = relevances.get(key) ?? 0;
      const meaning = (similarity - UNRELATED) / (PARAPHRASE - UNRELATED);
      if (meaning > 0) relevances.set(key, Math.max(words, meaning) + Math.min(words, meaning) / 2);
    }

    const asked = new Set(topic.tags);
    const said = new Set(topic.text.toLowerCase().match(/[\p{L}\d-]+/gu));
    const weightOfTag = (tag: string): number => {
      if (asked.has(tag)) return WEIGHTS.tag;
      return said.has(tag) ? WEIGHTS.tagInText : 0;
    };
    const matches: Match[] = [];
    for (const [id, { experience }] of this.known) {
      const { task_type, tags, repo_id } = experience;
      const relevance = relevances.get(id) ?? 0;
      const given = (task_type === topic.taskType ? WEIGHTS.type : 0) + sumOf(tags, weightOfTag);
      if (given === 0 && relevance < RELEVANT / 2) continue;
      const type = task_type === topic.likelyType ? WEIGHTS.likelyType : 0;
      const place = repo_id && repo_id === topic.repoId ? WEIGHTS.repository : 0;
      matches.push({ experience, relevance, score: relevance + given + type + place });
    }
    return matches.sort((a, b) => b.score - a.score || surestFirst(a.experience, b.experience));
  }

  close(): void {
    this.vectors.clear();
  }

  /** The share of the text's words that each experience has, with rare words counting for more. */
  private byWords(text: string): Map<string, number> {
    const terms = [...termsOf(text)].slice(0, MAX_TERMS);
    const rarityOf = (count: number): number => Math.log(2 + this.known.size / Math.max(count, 1));
    const whole =
      Math.max(2, Math.min(terms.length, ENOUGH_TERMS + terms.length / 5)) *
      rarityOf(this.known.size / 20);
    const shares = new Map<string, number>();
    for (const term of terms) {
      const ids = this.holders.get(term) ?? new Set();
      const share = rarityOf(ids.size) / whole;
      for (const id of ids) shares.set(id, Math.min(1, (shares.get(id) ?? 0) + share));
    }
    return shares;
  }
}

/** Three to five, with a success and a failure among them where any match; the surest first. */
export function bestOf(matches: readonly Match[]): Experience[] {
  const least = (matches[0]?.score ?? 0) * CLOSE_TO_BEST;
  const chosen = matches
    .slice(0, MOST)
    .filter(({ score }, place) => place < FEWEST || score >= least);
  for (const outcome of ['success', 'failure']) {
    const best = matches.find(({ experience }) => experience.outcome === outcome);
    if (!best || chosen.includes(best)) continue;
    const groups = groupBy(chosen, ({ experience }) => experience.outcome);
    const spare = chosen.findLastIndex(
      ({ experience }) => groups.get(experience.outcome)!.length > 1,
    );
    if (chosen.length === MOST) chosen.splice(spare, 1);
    chosen.push(best);
  }
  return chosen.map(({ experience }) => experience).sort(surestFirst);
}

/** The patterns that bear on the topic. Two shared words, a tag and matching evidence each score 1. */
export function patternsFor(
  topic: Topic,
  patterns: readonly Pattern[],
  matches: readonly Match[],
  leastScore = 1,
): Pattern[] {
  const terms = termsOf(topic.text);
  const least = Math.max(RELEVANT, (matches[0]?.relevance ?? 0) * CLOSE_TO_BEST);
  const relevant = new Set(
    matches.filter(({ relevance }) => relevance >= least).map(({ experience }) => experience.id),
  );
  const scored = patterns.map((each) => {
    const { pattern, details, tags, evidence } = each;
    const own = termsOf(
      [pattern, ...Object.values(details).filter((value) => typeof value === 'string')].join(' '),
    );
    const isTagged = tags.some(
      (tag) => topic.tags?.includes(tag) || sharedCount(termsOf(tag), terms) > 0,
    );
    const isBacked = evidence.some(({ experience_id }) => relevant.has(experience_id));
    return {
      each,
      score: Math.min(sharedCount(terms, own), 4) / 2 + Number(isTagged) + Number(isBacked),
    };
  });
  return scored
    .filter(({ score }) => score >= leastScore)
    .sort((a, b) => b.score - a.score)
    .map(({ each }) => each);
}

function surestFirst(a: Experience, b: Experience): number {
  return rankOf(b.confidence) - rankOf(a.confidence) || newestFirst(a, b);
}

function textOf({ description, lessons }: Experience): string {
  return [description, ...lessons].join('. ');
}

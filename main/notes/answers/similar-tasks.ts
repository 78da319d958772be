import { groupBy, sumOf } from '../../platform/collections';
import { termsOf } from '../../search';
import type { Note } from '../note';
import { score } from '../ranking/rank';
import { relevantAmong } from '../ranking/relevance';
import type { Lessons } from '../sources/lessons/lessons';
import type { Pattern } from '../sources/lessons/patterns/pattern';
import { newestFirst, rankOf, type Experience } from '../sources/lessons/records/experience';
import type { NoteView } from '../view';

export interface Topic {
  text: string;
  /** As the caller gave it, which is then reason enough for a weak match. */
  taskType?: string;
  /** As the words suggest it. */
  likelyType?: string;
  tags: readonly string[];
}

export interface SimilarTasks {
  /** All that match at all, best first. */
  matches: Experience[];
  /** Three to five, with a success and a failure among them where any match; the surest first. */
  best: Experience[];
  patterns: Pattern[];
}

const WEIGHTS = { type: 0.2, likelyType: 0.08, tag: 0.3 };
/** Below this a match is one chance word of a long task. */
const LEAST_SCORE = 0.12;
const [FEWEST, MOST] = [3, 5];
/** Beyond the fewest, a match must have this share of the best one's score. */
const CLOSE_TO_BEST = 0.5;

/** The experiences and patterns that bear on a task, of those that `view` sees. */
export async function similarTasks(
  view: NoteView,
  lessons: Lessons,
  topic: Topic,
): Promise<SimilarTasks> {
  const accepts = ({ source }: Note): boolean => source === 'lesson' || source === 'pattern';
  const found = await score(view, topic.text, termsOf(topic.text), { accepts });
  const scores = new Map(found.matches.map(({ note, score }) => [note.id, score]));
  const relevant = new Set(relevantAmong(found, topic.text).map(({ note }) => note.id));
  const byTags = (tags: string[]): number =>
    sumOf(tags, (tag) => (topic.tags.includes(tag) ? WEIGHTS.tag : 0));

  const matches = lessons.store.all().flatMap((experience) => {
    const { id, task_type, tags } = experience;
    const given = (task_type === topic.taskType ? WEIGHTS.type : 0) + byTags(tags);
    const own = scores.get(id) ?? 0;
    if ((given === 0 && own < LEAST_SCORE && !relevant.has(id)) || !view.find(id)) return [];
    const likely = task_type === topic.likelyType ? WEIGHTS.likelyType : 0;
    return { experience, score: own + given + likely };
  });
  matches.sort((a, b) => b.score - a.score || surestFirst(a.experience, b.experience));

  const fitOf = ({ id, tags, evidence }: Pattern): number =>
    (relevant.has(id) ? (scores.get(id) ?? 0) : 0) +
    byTags(tags) +
    (evidence.some(({ experience_id }) => relevant.has(experience_id)) ? WEIGHTS.tag : 0);
  const patterns = lessons.patternsSeenFrom(view.repoId).filter((each) => fitOf(each) > 0);
  return {
    matches: matches.map(({ experience }) => experience),
    best: bestOf(matches),
    patterns: patterns.sort((a, b) => fitOf(b) - fitOf(a)),
  };
}

function bestOf(matches: readonly { experience: Experience; score: number }[]): Experience[] {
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

function surestFirst(a: Experience, b: Experience): number {
  return rankOf(b.confidence) - rankOf(a.confidence) || newestFirst(a, b);
}

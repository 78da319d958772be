import type { Anchor } from '../../anchors/anchor';
import { staleMark } from '../../anchors/text';
import { clipped, oneLine } from '../../../platform/wording';
import type { Lessons } from './lessons';
import { patternsFor, RELEVANT } from './matcher';
import type { Confidence, Experience, Outcome } from './records/experience';

/** A pattern or an experience that bears on a prompt. */
export interface LessonPointer {
  id: string;
  type: 'pattern' | 'experience';
  summary: string;
  confidence: Confidence;
  outcome?: Outcome;
  anchors: Anchor[];
}

/** Nobody asked for these, so they must match better than those of `orient`. */
const CLEARLY_RELEVANT = RELEVANT * 1.8;
const MAX_PATTERNS = 2;
const MAX_POINTERS = 4;
const SUMMARY_LENGTH = 240;

export async function lessonsFor(
  lessons: Lessons,
  prompt: string,
  repoId: string | undefined,
  waitMs?: number,
): Promise<LessonPointer[]> {
  await lessons.store.refresh();
  const probe = await lessons.matcher.vectors.probe(prompt, waitMs);
  const topic = { text: prompt, vector: probe?.isGibberish ? undefined : probe?.vector, repoId };
  const matches = lessons.matcher
    .matches(topic)
    .filter(
      ({ relevance, experience }) => relevance >= CLEARLY_RELEVANT && experience.lessons.length > 0,
    );
  const patterns = patternsFor(topic, lessons.patterns.all(), matches, 1.5).slice(0, MAX_PATTERNS);

  const told = new Set(patterns.flatMap(({ evidence }) => evidence.map(({ lesson }) => lesson)));
  const experiences: Experience[] = [];
  for (const { experience } of matches) {
    if (patterns.length + experiences.length >= MAX_POINTERS) break;
    const untold = experience.lessons.find((lesson) => !told.has(lesson));
    if (untold === undefined) continue;
    told.add(untold);
    experiences.push(experience);
  }
  await lessons.anchorsCaughtUp(experiences);
  const summaryOf = (text: string): string => clipped(oneLine(text), SUMMARY_LENGTH);
  return [
    ...patterns.map(({ id, pattern, confidence }): LessonPointer => {
      return { id, type: 'pattern', summary: summaryOf(pattern), confidence, anchors: [] };
    }),
    ...experiences.map((each): LessonPointer => {
      const { id, confidence, outcome } = each;
      const summary = summaryOf(each.lessons.join(' | '));
      return {
        id,
        type: 'experience',
        summary,
        confidence,
        outcome,
        anchors: lessons.anchorsOf(each),
      };
    }),
  ];
}

export function lessonPointerLine({
  type,
  outcome,
  confidence,
  summary,
  anchors,
}: LessonPointer): string {
  return `- [${outcome ?? type}, ${confidence}] ${summary}${staleMark(anchors)}`;
}

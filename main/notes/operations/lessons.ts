import { z } from 'zod';
import { operationsUsing, type Caller } from '../../platform/registry/operation';
import { moreLines, pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { wordsOf } from '../../search';
import type { Anchor } from '../anchors/anchor';
import { problemLines, type Problem } from '../note';
import { CATEGORIES, patternLine, type Pattern } from '../sources/lessons/patterns/pattern';
import {
  CONFIDENCES,
  newestFirst,
  OUTCOMES,
  ownerOf,
  tagsOf,
  TASK_TYPES,
  type Experience,
} from '../sources/lessons/records/experience';
import { defineLessonOperation } from '../sources/lessons/services';
import { experienceLine } from '../sources/lessons/text';
import { checkoutIfAny } from '../optional-checkout';
import { eraseLesson, type ErasingServices } from './erase-note';
import { importBlackboard } from './import-blackboard';
import { recordExperience } from './record-experience';

export type ExperienceBrief = Pick<
  Experience,
  'id' | 'task_type' | 'description' | 'outcome' | 'lessons' | 'tags' | 'confidence' | 'recorded_at'
>;

export interface WholeExperience extends Experience {
  anchor_states: Anchor[];
  /** Those that it is evidence for. */
  patterns: Pattern[];
}

type Listed<Item> = Page<Item> & { problems: Problem[] };

const id = z.string().min(1).max(300);
const text = z.string().trim().min(1);

const query = z.string().max(400).default('').describe('Words, or starts of words, to look for.');

const listPatterns = defineLessonOperation({
  name: 'list_patterns',
  description:
    'Use to see the lessons that recurred in three or more tasks, with their confidence and evidence.',
  effect: 'reads',
  quotes: ['lesson'],
  input: { category: z.enum(CATEGORIES).optional(), query, ...pageInput(30) },
  async run(input, { lessons, checkouts }, caller): Promise<Listed<Pattern>> {
    await lessons.store.refresh();
    const holdsQuery = finderOf(input.query);
    const seen = seesAll(input, caller)
      ? lessons.patterns.all()
      : lessons.patternsSeenFrom(checkoutIfAny(checkouts, input.repo_id, caller)?.repoId);
    const all = seen.filter(
      ({ category, pattern, tags }) =>
        category === (input.category ?? category) && holdsQuery([pattern, ...tags]),
    );
    return { ...pageOf(all, input), problems: lessons.problems() };
  },
  toText: (page, { offset }) =>
    [
      ...page.results.map(
        (each) =>
          `${each.category}: ${patternLine(each)}, reinforced ${each.last_reinforced.slice(0, 10)}`,
      ),
      ...(page.total === 0
        ? ['No patterns. One forms when three experiences of a type and tag share a lesson.']
        : []),
      ...moreLines(page, offset),
      ...problemLines(page.problems),
    ].join('\n'),
});

const correctPattern = defineLessonOperation({
  name: 'correct_pattern',
  description:
    'Rewords a pattern, or moves it to another category. Later evidence keeps the wording.',
  audience: 'window',
  effect: 'writes',
  prose: ['pattern'],
  input: { id, pattern: text.max(4000).optional(), category: z.enum(CATEGORIES).optional() },
  run(input, { lessons, events }): Pattern {
    const pattern = lessons.patterns.correct(input.id, input);
    events.emit('lessons_changed', {});
    return pattern;
  },
  toText: patternLine,
});

const deletePattern = defineLessonOperation({
  name: 'delete_pattern',
  description: 'Deletes a pattern. Its experiences stay, and do not form it again.',
  audience: 'window',
  effect: 'destroys',
  input: { id },
  run({ id }, { lessons, events }) {
    lessons.patterns.dismiss(id);
    events.emit('lessons_changed', {});
    return { id };
  },
  toText: ({ id }) => `Deleted the pattern ${id}.`,
});

const listExperiences = defineLessonOperation({
  name: 'list_experiences',
  description: 'Lists experiences, newest first.',
  audience: 'window',
  effect: 'reads',
  input: { query, ...pageInput(30) },
  async run(input, { lessons, checkouts }, caller): Promise<Listed<ExperienceBrief>> {
    await lessons.store.refresh();
    const holdsQuery = finderOf(input.query);
    const isAll = seesAll(input, caller);
    const repoId = isAll ? undefined : checkoutIfAny(checkouts, input.repo_id, caller)?.repoId;
    const all = lessons.store
      .all()
      .filter((each) => isAll || [undefined, repoId].includes(ownerOf(each)))
      .filter((each) =>
        holdsQuery([each.description, ...each.lessons, ...each.tags, each.task_type]),
      );
    const { results, total } = pageOf(all.sort(newestFirst), input);
    const briefs = results.map(
      ({ id, task_type, description, outcome, lessons, tags, confidence, recorded_at }) => {
        return { id, task_type, description, outcome, lessons, tags, confidence, recorded_at };
      },
    );
    return { results: briefs, total, problems: lessons.problems() };
  },
  toText: (page, { offset }) =>
    [
      ...(page.total === 0
        ? ['No experiences.']
        : page.results.map((each) => `${each.id} ${experienceLine(each)}`)),
      ...moreLines(page, offset),
      ...problemLines(page.problems),
    ].join('\n'),
});

const getExperience = defineLessonOperation({
  name: 'get_experience',
  description:
    'Gives one experience, with the state of its anchors and the patterns that it supports.',
  audience: 'window',
  effect: 'reads',
  input: { id },
  async run({ id }, { lessons }): Promise<WholeExperience> {
    const experience = lessons.store.require(id);
    await lessons.anchorsCaughtUp([experience]);
    const patterns = lessons.patterns
      .all()
      .filter(({ evidence }) => evidence.some(({ experience_id }) => experience_id === id));
    return { ...experience, anchor_states: lessons.anchorsOf(experience), patterns };
  },
  toText: experienceLine,
});

const correctExperience = defineLessonOperation({
  name: 'correct_experience',
  description: 'Changes the given fields of an experience. Its patterns follow.',
  audience: 'window',
  effect: 'writes',
  prose: ['description', 'lessons', 'tags'],
  input: {
    id,
    task_type: z.enum(TASK_TYPES).optional(),
    description: text.optional(),
    outcome: z.enum(OUTCOMES).optional(),
    lessons: z.array(text).optional(),
    tags: z.array(z.string()).optional(),
    confidence: z.enum(CONFIDENCES).optional(),
  },
  run({ id, task_type, description, outcome, lessons, tags, confidence }, services) {
    const changes = { task_type, description, outcome, lessons, tags: tags && tagsOf(tags) };
    return services.lessons.correct(id, { ...changes, confidence });
  },
  toText: experienceLine,
});

const deleteExperience = operationsUsing<ErasingServices>()({
  name: 'delete_experience',
  description: 'Erases an experience, from backups and the evidence of its patterns too.',
  audience: 'window',
  effect: 'destroys',
  input: { id },
  async run({ id }, services) {
    await services.lessons.store.refresh();
    return { id, not_erased_in: await eraseLesson(services, id) };
  },
  toText: ({ id }) => `Deleted the experience ${id}.`,
});

export const lessonOperations = [
  recordExperience,
  listPatterns,
  importBlackboard,
  correctPattern,
  deletePattern,
  listExperiences,
  getExperience,
  correctExperience,
  deleteExperience,
];

/** The Lessons view shows those of every repository. */
function seesAll({ repo_id }: { repo_id?: string }, { transport }: Caller): boolean {
  return transport === 'window' && repo_id === undefined;
}

/** Whether some texts have a word that starts with each word of `query`. */
function finderOf(query: string): (texts: string[]) => boolean {
  const starts = wordsOf(query);
  return (texts) => {
    const words = starts.length > 0 ? wordsOf(texts.join(' ')) : [];
    return starts.every((start) => words.some((word) => word.startsWith(start)));
  };
}

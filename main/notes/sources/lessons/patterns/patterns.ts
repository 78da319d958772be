import type { Clock } from '../../../../platform/clock';
import { CairnError } from '../../../../platform/errors';
import { clipped } from '../../../../platform/wording';
import type { Problem } from '../../../note';
import { JsonFile } from '../json-file';
import type { Experience } from '../records/experience';
import {
  decayed,
  strongestFirst,
  type Category,
  type Evidence,
  type Pattern,
  type StoredPattern,
} from './pattern';
import { jsonOf, patternsFrom, type PatternsContent } from './patterns-file';
import { Promotion, withStanding } from './promotion';
import type { Likeness } from './themes';

const NOTHING: PatternsContent = { patterns: [], dismissed: [], rest: {} };

/** `patterns.json`. While it is damaged it is left alone, and new patterns last only in memory. */
export class Patterns {
  private readonly file: JsonFile<PatternsContent>;
  private unsaved: PatternsContent | undefined;

  constructor(
    path: string,
    private readonly clock: Clock,
  ) {
    this.file = new JsonFile(path, (json) => patternsFrom(json, path));
  }

  get problem(): Problem | undefined {
    return this.file.read().problem;
  }

  /** Strongest first. */
  all(): Pattern[] {
    const now = this.clock.now();
    return this.content()
      .patterns.map((stored) => decayed(stored, now))
      .sort(strongestFirst);
  }

  /** Compares the lessons of `fresh` with all others. Gives the patterns that this made or reinforced. */
  reinforce(
    fresh: readonly Experience[],
    all: readonly Experience[],
    likeness: Likeness,
  ): Pattern[] {
    const content = this.content();
    const promotion = new Promotion(content, all, likeness);
    for (const experience of fresh) promotion.consider(experience);
    if (promotion.touched.size > 0) this.save({ ...content, patterns: promotion.patterns });
    return this.all().filter(({ id }) => promotion.touched.has(id));
  }

  /** Adds those that are not known yet, and says how many they were. */
  adopt(imported: readonly StoredPattern[]): number {
    const content = this.content();
    const isKnown = ({ id, pattern }: StoredPattern): boolean =>
      content.patterns.some((known) => known.id === id || known.pattern === pattern);
    const added = imported.filter((pattern) => !isKnown(pattern));
    if (added.length > 0)
      this.saveForGood({ ...content, patterns: [...content.patterns, ...added] });
    return added.length;
  }

  correct(id: string, changes: { pattern?: string; category?: Category }): Pattern {
    const { pattern, category } = this.require(id);
    const content = this.content();
    const corrected = {
      pattern: changes.pattern ?? pattern,
      category: changes.category ?? category,
      corrected: true,
    };
    const patterns = content.patterns.map((each) =>
      each.id === id ? { ...each, ...corrected } : each,
    );
    this.saveForGood({ ...content, patterns });
    return this.require(id);
  }

  dismiss(id: string): void {
    const { evidence } = this.require(id);
    const { patterns, dismissed, rest } = this.content();
    const others = patterns.filter((each) => each.id !== id);
    this.saveForGood({ patterns: others, dismissed: [...dismissed, ...evidence], rest });
  }

  forget(repoId: string): void {
    const content = this.content();
    const patterns = content.patterns.filter(({ repo_id }) => repo_id !== repoId);
    if (patterns.length < content.patterns.length) this.save({ ...content, patterns });
  }

  /** Drops the evidence that these experiences no longer give, as they were changed or deleted. */
  revise(ids: readonly string[], find: (id: string) => Experience | undefined): void {
    const revised = new Set(ids);
    const stands = ({ experience_id: id, lesson }: Evidence): boolean =>
      !revised.has(id) || (find(id)?.lessons.includes(lesson) ?? false);
    const { patterns, dismissed, rest } = this.content();
    if ([...dismissed, ...patterns.flatMap(({ evidence }) => evidence)].every(stands)) return;
    const timeOf = ({ experience_id }: Evidence) => find(experience_id)?.recorded_at;
    const left = patterns.flatMap((pattern) => withStanding(pattern, stands, timeOf) ?? []);
    this.save({ patterns: left, dismissed: dismissed.filter(stands), rest });
  }

  private require(id: string): Pattern {
    const found = this.all().find((pattern) => pattern.id === id);
    if (found) return found;
    throw new CairnError('not_found', `There is no pattern "${clipped(id, 80)}".`, {
      agent: 'list_patterns gives their ids.',
    });
  }

  /** The same object for as long as no pattern changes. */
  content(): PatternsContent {
    const { content, problem } = this.file.read();
    return (problem ? this.unsaved : content) ?? NOTHING;
  }

  private save(content: PatternsContent): void {
    if (this.problem) this.unsaved = content;
    else this.file.write(jsonOf(content));
  }

  /** For what could not be worked out again from the experiences. */
  private saveForGood(content: PatternsContent): void {
    const { problem } = this;
    if (!problem) return this.save(content);
    const message = `${problem.path} is damaged, and was left as it is. ${problem.message}`;
    throw new CairnError('unreadable', message, 'Correct or delete the file, then try again.');
  }
}

import { join } from 'node:path';
import { DAY_MS } from '../../../platform/clock';
import type { Platform } from '../../../platform/platform';
import { isEnglish, TextVectors, type Embedder } from '../../../search';
import type { Anchor, NoteRef } from '../../anchors/anchor';
import type { Anchors } from '../../anchors/anchors';
import { agreementOf, type Compared } from '../../likeness/judge';
import { Statement } from '../../likeness/statement';
import type { Problem, WholeNote } from '../../note';
import { NoteIndex } from '../../note-index';
import type { ListedSource } from '../../notes';
import type { Listing } from '../../view';
import { ContextFile } from './context-file';
import { experienceNote, patternNote } from './lesson-notes';
import { OCCURRENCES_FOR, wordedBy, type Pattern } from './patterns/pattern';
import { Patterns } from './patterns/patterns';
import { peersOf } from './patterns/promotion';
import type { Likeness } from './patterns/themes';
import { ownerOf, type Experience } from './records/experience';
import { requireFit } from './records/fitness';
import { ARCHIVE, ExperienceStore } from './records/store';

/** Experiences and the patterns that grow from them. Nothing is read until it is asked for. */
export class Lessons implements ListedSource {
  readonly title = 'Lessons';
  readonly store: ExperienceStore;
  /** The retired experiences, which no answer draws on. */
  readonly archive: ExperienceStore;
  readonly patterns: Patterns;
  readonly notes: NoteIndex<WholeNote>;
  readonly context: ContextFile;

  /** By the lesson's own text. */
  private readonly vectors: TextVectors<string>;
  /** What the index has of the patterns, and what they followed from. */
  private indexed: { ids: string[]; content?: object; day?: number } = { ids: [] };
  private closed = false;

  constructor(
    private readonly platform: Platform,
    private readonly anchors: Anchors,
    embedder: Embedder,
  ) {
    const { home, clock, log, events } = platform;
    this.notes = new NoteIndex({ embedder, clock, log });
    this.vectors = new TextVectors({ embedder, clock, log }, (lesson) => lesson);
    this.context = new ContextFile(platform);
    this.patterns = new Patterns(join(home.experience, 'patterns.json'), clock);
    this.store = new ExperienceStore(join(home.experience, 'experiences'), platform, (id, now) => {
      if (now) this.notes.set(experienceNote(now));
      else this.notes.delete(id);
      this.indexed.content = undefined;
    });
    this.archive = new ExperienceStore(join(this.store.folder, ARCHIVE), platform, () => {});
    anchors.defineKind('lesson', {
      describe: ({ id }) => {
        const lessons = this.store.find(id)?.lessons;
        return lessons && { title: lessons.join(' · '), text: lessons.join('\n') };
      },
      isDormant: ({ id }) => !this.store.find(id),
      edit: async ({ id }, change) => {
        await this.store.refresh();
        const edited = change(this.store.require(id).lessons.join('\n'));
        const lessons = edited.match(/\S(?:.*\S)?/g) ?? [];
        requireFit({}, lessons);
        this.store.change(id, { lessons });
        await this.correct(id, {});
      },
      retire: ({ id }) => this.retire(id),
      revert: ({ id }) => this.restore(id),
    });
    events.on('repository_changed', ({ repo_id, forget }) => {
      if (!forget) return;
      this.context.forget((entry) => entry.repo_id === repo_id);
      this.archive.refreshAtOnce();
      for (const each of this.archive.all())
        if (ownerOf(each) === repo_id) this.archive.remove(each.id);
      this.store.refreshAtOnce();
      this.remove(this.store.all().filter((each) => ownerOf(each) === repo_id));
      this.patterns.forget(repo_id);
    });
  }

  async list(): Promise<Listing> {
    await this.store.refresh();
    this.indexPatterns();
    return { index: this.notes, problems: this.problems() };
  }

  /** Strongest first, each with only the evidence that this repository sees. */
  patternsSeenFrom(repoId: string | undefined, among = this.patterns.all()): Pattern[] {
    const sees = (owners: string[] | undefined) => !owners || owners.includes(repoId ?? '');
    return among
      .filter((pattern) => sees(this.ownersOf(pattern)))
      .map((pattern) => {
        const evidence = pattern.evidence.filter(({ experience_id }) =>
          sees(this.notes.byId.get(experience_id)?.repoIds),
        );
        return { ...pattern, evidence };
      });
  }

  add(fields: Omit<Experience, 'id'>): Experience {
    const experience = this.store.add(fields);
    this.context.noteTask(experience);
    this.announce(experience.id);
    return experience;
  }

  async correct(id: string, changes: Partial<Experience>): Promise<Experience> {
    requireFit(changes, changes.lessons);
    await this.store.refresh();
    const experience = this.store.change(id, changes);
    this.patterns.revise([id], (each) => this.store.find(each));
    this.announce(id);
    await this.anchor(experience);
    await this.learnFrom([experience]);
    return experience;
  }

  /** It keeps its baselines, so that it is no fresher for being restored. */
  async retire(id: string): Promise<void> {
    await this.store.refresh();
    const ref = refOf(this.store.move(id, this.archive));
    this.forgetEvidence([id]);
    if (ref) this.anchors.review(ref);
  }

  /** Brings a retired experience back. One that is back already stays as it is. */
  async restore(id: string): Promise<Experience> {
    await this.store.refresh();
    if (!this.archive.find(id)) return this.store.require(id);
    const experience = this.archive.move(id, this.store);
    const ref = refOf(experience);
    if (ref) this.anchors.review(ref);
    this.announce(id);
    await this.learnFrom([experience]);
    return experience;
  }

  /** The store must have been refreshed. */
  remove(experiences: readonly Experience[]): void {
    for (const experience of experiences) {
      this.store.remove(experience.id);
      const ref = refOf(experience);
      if (ref) this.anchors.remove(ref);
    }
    this.forgetEvidence(experiences.map(({ id }) => id));
  }

  async anchor(experience: Experience, root?: string): Promise<Anchor[]> {
    const ref = refOf(experience);
    const text = [experience.description, ...experience.lessons].join('\n');
    return ref ? this.anchors.set(ref, { declared: experience.anchors, text, root }) : [];
  }

  anchorsOf(experience: Experience): Anchor[] {
    const ref = refOf(experience);
    return ref ? this.anchors.of(ref) : [];
  }

  /** Resolves when `anchorsOf` accounts for every save. */
  async anchorsCaughtUp(experiences: readonly Experience[]): Promise<void> {
    const repoIds = new Set(experiences.flatMap(({ repo_id }) => repo_id ?? []));
    await Promise.all([...repoIds].map((repoId) => this.anchors.caughtUp(repoId)));
  }

  /** Gives the patterns that these experiences made or reinforced. */
  async learnFrom(fresh: readonly Experience[]): Promise<Pattern[]> {
    const lessons = this.lessonsToCompare(fresh);
    for (const lesson of lessons) this.vectors.set(lesson, `lesson\n${lesson}`);
    if (lessons.length > 0) await this.vectors.caughtUp();
    const hasVectors = (): boolean => lessons.every((lesson) => this.vectors.vectorOf(lesson));
    if (!hasVectors()) {
      // The model may still be on its way. What only meaning can find is then found later.
      void this.vectors.fill().then(() => !this.closed && hasVectors() && this.reinforce(fresh));
    }
    return this.reinforce(fresh);
  }

  problems(): Problem[] {
    const own = [this.patterns.problem, this.context.problem];
    return [...own.filter((problem) => problem !== undefined), ...this.store.problems()];
  }

  /** Call after any change to the store. */
  announce(id?: string): void {
    this.store.writeIndex();
    this.platform.events.emit('lessons_changed', { id });
  }

  close(): void {
    this.closed = true;
    this.vectors.clear();
    this.notes.vectors.clear();
    this.store.close();
    this.archive.close();
  }

  private indexPatterns(): void {
    // Their confidence falls with the days.
    const [content, day] = [
      this.patterns.content(),
      Math.floor(this.platform.clock.now() / DAY_MS),
    ];
    if (this.indexed.content === content && this.indexed.day === day) return;
    const patterns = this.patterns.all();
    const ids = patterns.map(({ id }) => id);
    const single = new Set(
      this.store.all().flatMap(({ id, lessons }) => (lessons.length === 1 ? id : [])),
    );
    for (const id of this.indexed.ids) if (!ids.includes(id)) this.notes.delete(id);
    for (const pattern of patterns) {
      this.notes.set(patternNote(pattern, this.ownersOf(pattern), (id) => single.has(id)));
    }
    this.indexed = { ids, content, day };
  }

  /** Undefined where every repository sees it, as for one that was imported. */
  private ownersOf(pattern: Pattern): string[] | undefined {
    const { repo_id, task_type } = pattern;
    if (repo_id !== undefined) return [repo_id];
    const owners = wordedBy(pattern).flatMap(
      ({ experience_id: id }) => this.notes.byId.get(id)?.repoIds ?? [],
    );
    return task_type !== undefined && owners.length > 0 ? owners : undefined;
  }

  private likeness(): Likeness {
    const known = new Map<string, Compared>();
    const compared = (lesson: string): Compared => {
      if (!known.has(lesson)) {
        const vector = isEnglish(lesson) ? this.vectors.vectorOf(lesson) : undefined;
        known.set(lesson, { statement: new Statement(lesson), vector });
      }
      return known.get(lesson)!;
    };
    return (a, b) => agreementOf(compared(a), compared(b));
  }

  private lessonsToCompare(fresh: readonly Experience[]): string[] {
    const all = this.store.all();
    const imported = this.patterns.all().filter(({ task_type }) => task_type === undefined);
    const compared = new Set<Experience>();
    for (const experience of fresh) {
      const group = [experience, ...peersOf(experience, all)];
      if (group.length < OCCURRENCES_FOR.low && imported.length === 0) continue;
      for (const member of group) compared.add(member);
    }
    const theirs = imported.flatMap(({ pattern, evidence }) => [
      pattern,
      ...evidence.map(({ lesson }) => lesson),
    ]);
    return [...theirs, ...[...compared].flatMap(({ lessons }) => lessons)];
  }

  /** The experiences are safe by now, so a failure here does not fail their recording. */
  private reinforce(fresh: readonly Experience[]): Pattern[] {
    try {
      const present = fresh.flatMap(({ id }) => this.store.find(id) ?? []);
      const touched = this.patterns.reinforce(present, this.store.all(), this.likeness());
      if (touched.length > 0) this.platform.events.emit('lessons_changed', {});
      return touched;
    } catch (error) {
      this.platform.log.error('Patterns were not updated', error);
      return [];
    }
  }

  private forgetEvidence(ids: string[]): void {
    if (ids.length === 0) return;
    this.patterns.revise(ids, (id) => this.store.find(id));
    this.context.forget(({ id }) => ids.includes(id as string));
    this.announce();
  }
}

function refOf({ id, repo_id }: Experience): NoteRef | undefined {
  return repo_id === undefined ? undefined : { kind: 'lesson', repoId: repo_id, id };
}

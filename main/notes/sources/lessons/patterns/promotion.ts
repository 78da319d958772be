import { Tally } from '../../../../platform/collections';
import { ownerOf, rankOf, type Experience } from '../records/experience';
import { categoryOf, confidenceFor, wordedBy, type Evidence, type StoredPattern } from './pattern';
import { patternId, type PatternsContent } from './patterns-file';
import { fitOf, grow, typicalOf, type Likeness } from './themes';

/** Finds the themes that experiences share. It works on a copy, which `patterns` then holds. */
export class Promotion {
  readonly patterns: StoredPattern[];
  /** The ids of the patterns that were made or reinforced. */
  readonly touched = new Set<string>();

  private readonly experiences: Map<string, Experience>;
  private readonly used: Set<string>;

  constructor(
    { patterns, dismissed }: PatternsContent,
    experiences: readonly Experience[],
    private readonly likeness: Likeness,
  ) {
    this.patterns = [...patterns];
    this.experiences = new Map(experiences.map((experience) => [experience.id, experience]));
    this.used = new Set([...dismissed, ...patterns.flatMap(({ evidence }) => evidence)].map(keyOf));
  }

  consider(experience: Experience): void {
    const peers = peersOf(experience, [...this.experiences.values()]);
    const peerIds = new Set(peers.map(({ id }) => id));
    for (const own of evidenceIn(experience)) {
      if (this.used.has(keyOf(own))) continue;
      const known = this.patternFor(own.lesson, experience, peerIds);
      if (known?.evidence.some(({ experience_id }) => experience_id === experience.id)) continue;
      const free = peers.flatMap(evidenceIn).filter((each) => !this.used.has(keyOf(each)));
      this.promote(grow([...(known?.evidence ?? []), own], free, this.likeness), known);
    }
  }

  private patternFor(
    lesson: string,
    experience: Experience,
    peerIds: Set<string>,
  ): StoredPattern | undefined {
    const isForeign = ({ experience_id }: Evidence): boolean =>
      ownerOf(this.experiences.get(experience_id) ?? experience) !== ownerOf(experience);
    const isOpen = (pattern: StoredPattern): boolean => {
      const { task_type, repo_id, corrected, evidence } = pattern;
      if (task_type === undefined) return true;
      if (evidence.length > 0 && wordedBy(pattern).every(isForeign)) return false;
      const isBacked = evidence.some(({ experience_id }) => peerIds.has(experience_id));
      const isKept = corrected === true && evidence.length === 0 && repo_id === ownerOf(experience);
      return task_type === experience.task_type && (isBacked || isKept);
    };
    const fits = this.patterns.filter(isOpen).map((pattern) => {
      const lessons = pattern.evidence.map((each) => each.lesson);
      const byText = lessons.length === 0 ? [pattern.pattern] : lessons;
      return { pattern, fit: fitOf(lesson, byText, this.likeness) };
    });
    return fits.filter(({ fit }) => fit >= 1).sort((a, b) => b.fit - a.fit)[0]?.pattern;
  }

  private promote(evidence: Evidence[], known: StoredPattern | undefined): void {
    // An imported pattern has occurrences that no evidence here stands for.
    const occurrences = evidence.length + (known ? known.occurrences - known.evidence.length : 0);
    const earned = confidenceFor(occurrences) ?? known?.confidence;
    if (!earned) return;

    const sources = evidence.flatMap(({ experience_id, lesson }) => {
      const experience = this.experiences.get(experience_id);
      return experience ? { experience, lesson } : [];
    });
    const times = sources.map(({ experience }) => experience.recorded_at);
    const keepsWording = known && (known.corrected || known.task_type === undefined);
    const pattern: StoredPattern = {
      id: known?.id ?? patternId(...evidence.map(keyOf)),
      category: keepsWording ? known.category : categoryOf(sources),
      pattern: keepsWording ? known.pattern : typicalOf(evidence, this.likeness),
      confidence: known && rankOf(known.confidence) > rankOf(earned) ? known.confidence : earned,
      occurrences,
      last_reinforced: [known?.last_reinforced ?? '', ...times].sort().at(-1)!,
      task_type: known ? known.task_type : sources[0]?.experience.task_type,
      repo_id: known ? known.repo_id : sources[0] && ownerOf(sources[0].experience),
      tags: sharedTags(sources.map(({ experience }) => experience)) ?? known?.tags ?? [],
      evidence,
      corrected: known?.corrected,
      details: known?.details ?? {},
    };
    if (known) this.patterns[this.patterns.indexOf(known)] = pattern;
    else this.patterns.push(pattern);
    for (const each of evidence) this.used.add(keyOf(each));
    this.touched.add(pattern.id);
  }
}

/** The other experiences of its type and scope that have a tag in common with it. */
export function peersOf(experience: Experience, all: readonly Experience[]): Experience[] {
  return all.filter(
    (other) =>
      other.task_type === experience.task_type &&
      other.id !== experience.id &&
      ownerOf(other) === ownerOf(experience) &&
      other.tags.some((tag) => experience.tags.includes(tag)),
  );
}

/** A pattern without the evidence that no longer stands. Undefined if too little is left, unless
 * a person has worded it. */
export function withStanding(
  pattern: StoredPattern,
  stands: (evidence: Evidence) => boolean,
  timeOf: (evidence: Evidence) => string | undefined,
): StoredPattern | undefined {
  const evidence = pattern.evidence.filter(stands);
  const lost = pattern.evidence.filter((each) => !evidence.includes(each));
  if (lost.length === 0) return pattern;
  const occurrences = pattern.occurrences - lost.length;
  if (pattern.task_type === undefined) return { ...pattern, evidence, occurrences };

  const confidence = confidenceFor(occurrences) ?? (pattern.corrected ? 'low' : undefined);
  const isWordingLost = !pattern.corrected && lost.some(({ lesson }) => lesson === pattern.pattern);
  const latest = evidence
    .flatMap((each) => timeOf(each) ?? [])
    .sort()
    .at(-1);
  return (
    confidence && {
      ...pattern,
      pattern: (isWordingLost && evidence[0]?.lesson) || pattern.pattern,
      confidence,
      occurrences,
      last_reinforced: latest ?? pattern.last_reinforced,
      evidence,
    }
  );
}

function evidenceIn({ id, lessons }: Experience): Evidence[] {
  return lessons.map((lesson) => ({ experience_id: id, lesson }));
}

function sharedTags(experiences: Experience[]): string[] | undefined {
  const counts = new Tally<string>();
  for (const tag of experiences.flatMap(({ tags }) => tags)) counts.add(tag);
  const least = Math.max(2, experiences.length / 4);
  const shared = counts.ranked().filter(([, count]) => count >= least);
  return shared.length > 0 ? shared.map(([tag]) => tag) : undefined;
}

function keyOf({ experience_id, lesson }: Evidence): string {
  return `${experience_id}\n${lesson}`;
}

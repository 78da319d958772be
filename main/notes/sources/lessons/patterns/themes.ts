import { sumOf } from '../../../../platform/collections';
import type { Evidence } from './pattern';

/** How far two lessons teach the same. From 1 up they do. */
export type Likeness = (a: string, b: string) => number;

/** A large theme is judged by this many of its lessons. */
const SAMPLE = 8;
/** A lesson may be this far from one member, if it is the closer to the others. */
const LOOSEST_LINK = 0.7;
/** One very close pair must not carry a stranger. */
const CLOSEST_LINK = 1.3;

/**
 * Grows a theme from `members`, always by the candidate that fits best, and by at most one lesson
 * of each experience. A candidate is held against all members, so a theme cannot drift link by link.
 */
export function grow(
  members: readonly Evidence[],
  candidates: readonly Evidence[],
  likeness: Likeness,
): Evidence[] {
  const theme = [...members];
  const taken = new Set(theme.map(({ experience_id }) => experience_id));
  let open = candidates;
  for (;;) {
    const lessons = theme.map(({ lesson }) => lesson);
    const fits = open
      .filter(({ experience_id }) => !taken.has(experience_id))
      .map((candidate) => ({ candidate, fit: fitOf(candidate.lesson, lessons, likeness) }))
      .filter(({ fit }) => fit > 0)
      .sort((a, b) => b.fit - a.fit);
    // Beyond the sample, a new member changes no other's fit.
    const joining = fits
      .filter(({ fit }) => fit >= 1)
      .slice(0, theme.length < SAMPLE ? 1 : undefined);
    if (joining.length === 0) return theme;
    for (const { candidate } of joining) {
      if (!taken.has(candidate.experience_id)) theme.push(candidate);
      taken.add(candidate.experience_id);
    }
    open = fits.map(({ candidate }) => candidate);
  }
}

/** From 1 up, the lesson belongs with these. At 0 it never will. */
export function fitOf(lesson: string, lessons: readonly string[], likeness: Likeness): number {
  const links = lessons.slice(0, SAMPLE).map((other) => likeness(lesson, other));
  if (Math.min(...links) < LOOSEST_LINK) return 0;
  return sumOf(links, (link) => Math.min(link, CLOSEST_LINK)) / links.length;
}

/** The lesson that is most like the others, to stand for them. */
export function typicalOf(theme: readonly Evidence[], likeness: Likeness): string {
  const lessons = theme.slice(0, SAMPLE).map(({ lesson }) => lesson);
  const closeness = (lesson: string, at: number): number =>
    lessons.reduce((sum, other, index) => (index === at ? sum : sum + likeness(lesson, other)), 0);
  const scores = lessons.map(closeness);
  return lessons[scores.indexOf(Math.max(...scores))]!;
}

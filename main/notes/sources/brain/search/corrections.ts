import { similarity } from '../../../../search';
import type { Document } from '../store/document';
import type { BrainView } from '../view';
import { termsIn, type FoundTerm, type Match } from './matches';
import {
  givenUp,
  givesOtherValue,
  isSameSubject,
  LEADING_WORDS,
  retires,
  speaksOf,
  subjectOf,
  type Subject,
} from './subject';

export interface Corrected {
  /** A newer memory among the results that says otherwise. */
  outdatedBy?: Document;
}

/** Only the top of a list is put in order, as each pair there is compared. */
const COMPARED_RESULTS = 30;

/**
 * Of two memories that say different things about one subject, moves the newer ahead. It leaves
 * the older first when the query asks for something that only the older speaks of.
 */
export function newerFirst<Ranked extends Match>(
  view: BrainView,
  ranked: readonly Ranked[],
  terms: readonly FoundTerm[],
  mayMove: (newer: Document, older: Document) => boolean = () => true,
): (Ranked & Corrected)[] {
  const top = ranked.slice(0, COMPARED_RESULTS);
  const placed = new Map<Ranked, Ranked & Corrected>();
  const place = (older: Ranked): void => {
    if (placed.has(older)) return;
    const corrections = top.filter((newer) => corrects(view, newer, older, terms));
    corrections.filter((newer) => mayMove(newer.document, older.document)).forEach(place);
    const [newest] = corrections.sort((a, b) => b.document.indexedAt - a.document.indexedAt);
    placed.set(older, { ...older, outdatedBy: newest?.document });
  };
  top.forEach(place);
  return [...placed.values(), ...ranked.slice(COMPARED_RESULTS)];
}

export function contradicts(view: BrainView, source: Document, other: Document): boolean {
  return source.links.some(
    ({ type, target }) =>
      (type === 'contradicts' || type === 'supersedes') && view.follow(source, target) === other,
  );
}

export function corrects(
  view: BrainView,
  newer: Match,
  older: Match,
  all: readonly FoundTerm[],
): boolean {
  const [a, b] = [newer.document, older.document];
  if (a.indexedAt <= b.indexedAt || a.textHash === b.textHash) return false;
  if (contradicts(view, a, b) || contradicts(view, b, a)) return true;
  if (a.kind !== 'memory' || b.kind !== 'memory') return false;

  const [says, said] = [subjectOf(view, a), subjectOf(view, b)];
  if (retires(says, said)) return true;
  if (!isSameSubject(says, said, () => cosineOf(view, a, b))) return false;
  if (givenUp(says, said).length > 0) return true;
  const onlyInOlder = termsIn(older, all).filter(({ bit }) => !(newer.terms & bit));
  return !onlyInOlder.some((term) => setsApart(term, says, said));
}

/** Whether a term that only the older has shows that the newer is about something else. */
function setsApart({ root, isCommon }: FoundTerm, says: Subject, said: Subject): boolean {
  const isValue = /^\d/.test(root) || said.values.get('weekday')?.includes(root);
  if (isValue) return !says.announcesChange;
  const at = said.roots.indexOf(root);
  if (at < 0 || isCommon) return false;
  const isAtOdds = givesOtherValue(says, said) || says.isNegative !== said.isNegative;
  const isOwn = (other: string | undefined): boolean => !!other && !speaksOf(said, other);
  const isName = (other: string | undefined): boolean =>
    says.names.some((name) => name.root === other);

  // The port of staging is not corrected by that of production, nor storing orders by indexing them.
  const rival = says.roots[at];
  const goesOnAlike = at + 1 < said.roots.length && says.roots[at + 1] === said.roots[at + 1];
  const isInItsPlace =
    at === 0 || goesOnAlike || (isAtOdds ? !isName(rival) : !says.announcesChange);
  if (at < LEADING_WORDS && isOwn(rival) && isInItsPlace && !says.isCorrection) return true;
  if (says.announcesChange) return false;
  if (!isAtOdds) return says.roots.some((other) => !said.roots.includes(other));

  // Nor is the limit for products by that for users, or a read timeout by a write timeout.
  const [preposition] = said.scopes.find((scope) => scope.endsWith(` ${root}`))?.split(' ') ?? [];
  const hasOtherScope = says.scopes
    .map((scope) => scope.split(' '))
    .some(([before, word]) => before === preposition && isOwn(word));
  const next = says.roots.indexOf(said.roots[at + 1] ?? '');
  return hasOtherScope || (next > 0 && isOwn(says.roots[next - 1]));
}

function cosineOf(view: BrainView, ...pair: [Document, Document]): number {
  const [a, b] = pair.map((each) => view.brainOf(each).vectors.vectorOf(each.path));
  return a && b ? similarity(a, b) : 0;
}

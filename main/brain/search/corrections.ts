import { similarity } from '../../search/vectors/vector';
import type { Document } from '../store/document';
import type { BrainView } from '../view';
import { termsIn, type FoundTerm, type Match } from './matches';
import { termsOf, type Term } from './terms';

/** What a memory speaks of, for telling whether two speak of the same. */
export interface Subject {
  /** The roots of its words, in order, without numbers or the words that announce a change. */
  roots: string[];
  numbers: string;
  announcesChange: boolean;
  /** Whether it opens by calling itself one. */
  isCorrection: boolean;
  /** Such as a product's. */
  names: Term[];
  /** The roots of what it says is no longer used. */
  retired: string[];
}

export interface Corrected {
  /** A newer memory among the results that says otherwise. */
  outdatedBy?: Document;
}

const CHANGE =
  /\b(now|no longer|any ?more|instead|actually|correction|update[d:]|changed|moved|switched|migrated|replaced|renamed|raised|lowered|increased|reduced|dropped|t(?:aken|ook) over)(?!\w)|改为|改成|现在|不再|変更/gi;
const CORRECTION = /^\W*correction\b/i;
const THING = String.raw`\x60?([\p{L}][\p{L}\p{N}_.-]*)\x60?`;
/** Each captures the thing that is given up altogether. */
const RETIRING = [
  String.raw`(?:^|[.;:,] |\bwe )(?:have |now )?(?:(?:moved|switched|migrated) (?:away |over )?(?:from|off)|replaced|dropped|no longer use|stopped using) ${THING}(?= (?:to|with|by|for|in favou?r)\b|[.;,]|$)`,
  String.raw`(?:^|[.;:,] )${THING} (?:is|was|has been) (?:now )?(?:replaced|deprecated|retired|no longer used)\b`,
  String.raw`(?:^|[.;:,] |\bwe )(?:now )?use \S+ instead of ${THING}(?=[.;,]| now|$)`,
].map((source) => new RegExp(source, 'gimu'));
const COMPARED_LENGTH = 600;
/** Only the top of a list is put in order, as each pair there is compared. */
const COMPARED_RESULTS = 30;
/** A sentence names its subject within this many words. */
const LEADING_WORDS = 2;

/** How alike two must be: the share of the shorter one's words, or else the model's cosine. */
const PLAINLY = { share: 0.6, similarity: 0.8 };
const WHEN_ANNOUNCED = { share: 0.4, similarity: 0.6 };
/** One shared word needs the model to be surer. */
const ONE_WORD_SIMILARITY = { plainly: 0.8, whenAnnounced: 0.7 };

const subjects = new WeakMap<Document, Subject>();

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

export function readSubject(text: string): Subject {
  const start = text.slice(0, COMPARED_LENGTH);
  const rest = start.replace(CHANGE, ' ');
  const terms = termsOf(rest).filter((term) => !/^\d/.test(term.text));
  return {
    roots: terms.map(({ root }) => root),
    numbers: start.match(/\d+/g)?.join() ?? '',
    announcesChange: rest !== start,
    isCorrection: CORRECTION.test(start),
    names: terms.filter(({ isName, isIdentifier }) => isName || isIdentifier),
    retired: RETIRING.flatMap((form) => [...start.matchAll(form)])
      .flatMap(([, thing = '']) => termsOf(thing))
      .flatMap(({ root, isCommon }) => (isCommon ? [] : root)),
  };
}

/** Whether the newer gives up something, by its name, that the older still relies on. */
export function retires(newer: Subject, older: Subject): boolean {
  const given = givenUp(newer, older);
  return [...newer.names, ...older.names].some(({ root }) => given.includes(root));
}

function givenUp(newer: Subject, older: Subject): string[] {
  return newer.retired.filter(
    (root) => older.roots.includes(root) && !older.retired.includes(root),
  );
}

export function subjectOf(view: BrainView, document: Document): Subject {
  let subject = subjects.get(document);
  if (!subject) {
    subjects.set(document, (subject = readSubject(view.brainOf(document).bodyOf(document))));
  }
  return subject;
}

/** `cosine` is asked for only when the words leave it open. */
export function isSameSubject(newer: Subject, older: Subject, cosine: () => number): boolean {
  const shared = newer.roots.filter((root) => older.roots.includes(root)).length;
  const sizes = [newer.roots.length, older.roots.length];
  if (shared === 0) return false;
  if (shared === 1 && Math.max(...sizes) > 2) {
    if (newer.isCorrection && newer.roots.includes(older.roots[0]!)) return true;
    return cosine() >= ONE_WORD_SIMILARITY[newer.announcesChange ? 'whenAnnounced' : 'plainly'];
  }
  const least = newer.announcesChange ? WHEN_ANNOUNCED : PLAINLY;
  const opensAlike = newer.roots.slice(0, LEADING_WORDS).every((it, at) => it === older.roots[at]);
  // A long note has most of a short one's words by chance.
  const share = shared / Math.max(Math.min(...sizes), Math.max(...sizes) / 2);
  return share >= (opensAlike ? WHEN_ANNOUNCED : least).share || cosine() >= least.similarity;
}

export function contradicts(view: BrainView, source: Document, other: Document): boolean {
  return source.links.some(
    ({ type, target }) =>
      (type === 'contradicts' || type === 'supersedes') && view.follow(source, target) === other,
  );
}

function corrects(view: BrainView, newer: Match, older: Match, all: readonly FoundTerm[]): boolean {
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
  if (/^\d/.test(root)) return !says.announcesChange;
  const at = said.roots.indexOf(root);
  if (at < 0 || isCommon) return false;
  const isOwn = (other: string | undefined): boolean => !!other && !said.roots.includes(other);
  // The port of staging is not corrected by that of production.
  const isInItsPlace =
    at === 0 || !says.announcesChange || says.roots[at + 1] === said.roots[at + 1];
  if (at < LEADING_WORDS && isOwn(says.roots[at]) && isInItsPlace && !says.isCorrection)
    return true;
  if (says.announcesChange) return false;
  const changesNumber = !!says.numbers && !!said.numbers && says.numbers !== said.numbers;
  if (!changesNumber) return says.roots.some(isOwn);
  const next = says.roots.indexOf(said.roots[at + 1] ?? '');
  return next > 0 && isOwn(says.roots[next - 1]);
}

function cosineOf(view: BrainView, ...pair: [Document, Document]): number {
  const [a, b] = pair.map((each) => view.brainOf(each).vectors.vectorOf(each.path));
  return a && b ? similarity(a, b) : 0;
}

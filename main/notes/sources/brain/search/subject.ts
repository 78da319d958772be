import { conceptOfRoot, rootOf } from '../../../../search';
import type { Document } from '../store/document';
import type { BrainView } from '../view';
import { termsOf, type Term } from './terms';
import { areRivals, readValues, type Values } from './values';

/** What a memory speaks of, for telling whether two speak of the same. */
export interface Subject {
  /** The roots of its words, in order, without values or the words that announce a change. */
  roots: string[];
  values: Values;
  /** What it is limited to, each as its preposition and a root: `for product`. */
  scopes: string[];
  isNegative: boolean;
  announcesChange: boolean;
  /** Whether it opens by calling itself one. */
  isCorrection: boolean;
  /** Such as a product's. */
  names: Term[];
  /** The roots of what it says is no longer used. */
  retired: string[];
}

const CHANGE_WORDS = `now|no longer|any ?more|instead|actually|correction|update[d:]|these days
  from this week|changed|became|moved|relocated|switched|migrated|replaced|renamed|t(?:aken|ook) over
  raised|lowered|increased|reduced|dropped|bumped|extended|shortened|pushed (?:back|to)`;
const CHANGE = new RegExp(
  String.raw`\b(?:${CHANGE_WORDS.replace(/\n */g, '|')})(?!\w)|改为|改成|现在|不再|変更`,
  'gi',
);
const CORRECTION = /^\W*correction\b/i;
const NEGATION = /\b(?:not|never|no|disabled)\b|n['’]t\b/i;
const SCOPE = /\b(for|in|on|of|from) (?:the |an? |our )?(\p{L}+)/giu;
/** Verbs that can stand for almost any other. */
const LIGHT_VERBS = new Set(
  'live run go goes use last take hold get happen start listen sit come'.split(' ').map(rootOf),
);
const THING = String.raw`\x60?([\p{L}][\p{L}\p{N}_.-]*)\x60?`;
/** Each captures the thing that is given up altogether. */
const RETIRING = [
  String.raw`(?:^|[.;:,] |\bwe )(?:have |now )?(?:(?:moved|switched|migrated) (?:away |over )?(?:from|off)|replaced|dropped|no longer use|stopped using) ${THING}(?= (?:to|with|by|for|in favou?r)\b|[.;,]|$)`,
  String.raw`(?:^|[.;:,] )${THING} (?:is|was|has been) (?:now )?(?:replaced|deprecated|retired|no longer used)\b`,
  String.raw`(?:^|[.;:,] |\bwe )(?:now )?use \S+ instead of ${THING}(?=[.;,]| now|$)`,
].map((source) => new RegExp(source, 'gimu'));
const COMPARED_LENGTH = 600;
/** A sentence names its subject within this many words. */
export const LEADING_WORDS = 2;
/** A longer note states several things, and its values need not be about its first words. */
const ONE_FACT_WORDS = 8;

/** How alike two must be: the share of the shorter one's words, or else the model's cosine. */
const PLAINLY = { share: 0.6, similarity: 0.8 };
const WHEN_ANNOUNCED = { share: 0.4, similarity: 0.6 };
/** One shared word needs the model to be surer. */
const ONE_WORD_SIMILARITY = { plainly: 0.8, whenAnnounced: 0.7 };

const subjects = new WeakMap<Document, Subject>();

export function readSubject(text: string): Subject {
  const start = text.slice(0, COMPARED_LENGTH);
  const unannounced = start.replace(CHANGE, ' ');
  const { values, rest } = readValues(unannounced);
  const terms = termsOf(rest).filter((term) => !/^\d/.test(term.text));
  return {
    roots: terms.map(({ root }) => root),
    values,
    scopes: [...rest.toLowerCase().matchAll(SCOPE)].map(
      ([, preposition, word = '']) => `${preposition} ${rootOf(word)}`,
    ),
    isNegative: NEGATION.test(start),
    announcesChange: unannounced !== start,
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

export function givenUp(newer: Subject, older: Subject): string[] {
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
  if (givesOtherValue(newer, older) && namesItsSubject(newer, older)) return true;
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

/** Such as another weekday, size or product. An announced change may word the product any way. */
export function givesOtherValue(newer: Subject, older: Subject): boolean {
  const hasOwnName = ({ names }: Subject, other: Subject): boolean =>
    names.some(({ root }) => !other.roots.includes(root));
  const swapsName = newer.announcesChange && hasOwnName(newer, older) && hasOwnName(older, newer);
  return swapsName || areRivals(newer.values, older.values);
}

/** Whether one has the word that the other opens with, and neither says much besides. */
function namesItsSubject(a: Subject, b: Subject): boolean {
  const opens = (one: Subject, other: Subject): boolean => other.roots.includes(one.roots[0]!);
  return Math.max(a.roots.length, b.roots.length) <= ONE_FACT_WORDS && (opens(a, b) || opens(b, a));
}

/** Whether a word adds nothing to a subject, which has it or one like it. */
export function speaksOf({ roots }: Subject, root: string): boolean {
  return LIGHT_VERBS.has(root) || roots.some((own) => conceptOfRoot(own) === conceptOfRoot(root));
}

import { conceptOf, sharedCount, stemOf, usualSynonymsOf, wordSet } from '../../search';
import type { Claim, Part } from './claim';
import type { Statement } from './statement';

/**
 * How a newer note stands to an older one. Only `certain` is ever said aloud. The others settle
 * which comes first: a `likely` correction always, a `possible` one if it matches the question
 * nearly as well, and a `doubtful` one only if the question does not tell the two apart.
 */
export type Correction = 'certain' | 'likely' | 'possible' | 'doubtful';

/** A word after one of these says where or for whom a sentence holds. */
const SCOPES = wordSet('for in on of during when under from');
/** Only these have one subject at a time, so that "Tomas now owns it" unseats Priya. */
const ROLES = new Set(
  [...wordSet('own owner maintain maintainer lead manage responsible')].map(stemOf),
);
/** A thing has one value for each of these, whatever word that is. */
const PROPERTIES = new Set(
  [
    ...wordSet(`default branch level format mode provider manager runner framework library engine
      language region strategy algorithm owner name currency timezone zone tool bundler formatter`),
  ].map(stemOf),
);
const NUMERIC = /^(?:number|count)/;
const SAME_SUBJECT = { share: 0.4, leastShare: 0.2, cosine: 0.55 };

/** `cosine` is asked for only when the words leave it open. */
export function correctionOf(
  later: Statement,
  earlier: Statement,
  cosine: () => number = () => 0,
): Correction | undefined {
  const [newer, older] = [later.claim, earlier.claim];
  if (newer.isAddition || newer.isEvent) return undefined;
  const [added, dropped] = [ownParts(newer, older), ownParts(older, newer)];
  if (replaces(newer, older, added)) return 'certain';
  const words = [newer, older].map(({ parts }) => parts.filter(isWord).length);
  const shared = words[0]! - added.filter(isWord).length;

  const rivals = rivalsAmong(newer, older, added, dropped);
  const isFlipped = newer.isNegative !== older.isNegative;
  const differences = rivals.length + Number(isFlipped);
  const [left, right] = [added, dropped].map((own, side) =>
    own.filter((part) => !rivals.some((pair) => isOfRivalry(part, pair[side]!))),
  ) as [Part[], Part[]];
  const [extra, missing] = [left.filter(counts), right.filter(counts)];
  const [plainExtra, plainMissing] = [unexplained(extra, older), unexplained(missing, newer)];
  const isOtherThing = setsApart(left, right, newer, older);
  const isNarrower = extra.some((part) => qualifies(part, older));

  if (shared > 0 && !isOtherThing && !isNarrower && !older.isEvent) {
    const isPlain = plainExtra.length === 0;
    if (newer.isCorrection && (differences > 0 || shared >= 2)) return 'certain';
    // "Not X" beside "Y" is no disagreement, nor are two keys that each have their value.
    if (differences === 1 && isPlain && plainMissing.length === 0) {
      if (!missing.some((part) => qualifies(part, newer))) return 'certain';
    }
    if (newer.announcesChange && differences > 0 && isPlain && !(isFlipped && rivals.length > 0)) {
      return 'certain';
    }
  }

  const isOnSubject =
    (shared > 0 && rivals.length > 0 && extra.length === 0) ||
    sharesSubject(later, earlier) ||
    cosine() >= SAME_SUBJECT.cosine;
  if (older.isEvent || !isOnSubject) return undefined;
  const mayAdd = newer.announcesChange ? newer.isOneOfMany && differences === 0 : rivals.length > 1;
  if (mayAdd || contrasts(left, right)) return 'doubtful';
  const isSure = differences > 0 && (plainExtra.length === 0 || newer.announcesChange);
  return isSure || (newer.announcesChange && shared >= 2) ? 'likely' : 'possible';
}

function sharesSubject(a: Statement, b: Statement): boolean {
  const opensWith = ({ claim }: Statement, { concepts }: Statement): boolean =>
    claim.parts
      .filter(isWord)
      .filter(
        ({ isSubject }, at) => at === 0 || (at === 1 && (isSubject || !claim.announcesChange)),
      )
      .every(({ key }) => concepts.has(conceptOf(key)));
  const common = sharedCount(a.concepts, b.concepts);
  const share = common / Math.min(a.concepts.size, b.concepts.size);
  if (common >= 2 && share >= SAME_SUBJECT.share) return true;
  if (share < SAME_SUBJECT.leastShare) return false;
  return opensWith(a, b) || opensWith(b, a);
}

/** Whether the newer gives up, by its name or value, something that the older relies on. */
function replaces(newer: Claim, older: Claim, added: Part[]): boolean {
  const gone = older.parts.filter(({ key }) => newer.givenUp.includes(key));
  const isWhole = newer.givenUp.every((key) => older.parts.some((part) => part.key === key));
  if (gone.length === 0 || older.isNegative || older.isEvent) return false;
  // What it is given up for: nothing, in "RabbitMQ was replaced by NATS".
  const context = newer.parts.filter((part) => isWord(part) && !part.isName && part.lead !== 'to');
  const foreign = unexplained(added, older).filter((part) => context.includes(part));
  if (context.length === 0) {
    return newer.announcesChange && isWhole && gone.some(({ kind }) => !kind);
  }
  const dropped = ownParts(older, newer).filter((part) => !gone.includes(part) && !part.isLight);
  if (
    setsApart(
      added.filter((part) => context.includes(part)),
      dropped,
      newer,
      older,
    )
  )
    return false;
  return foreign.length * 2 <= context.length && !foreign.some((part) => qualifies(part, older));
}

/** Pairs of a part of the newer and one of the older that fill the same place with another value. */
function rivalsAmong(newer: Claim, older: Claim, added: Part[], dropped: Part[]): [Part, Part][] {
  const isOneOfMany =
    newer.isOneOfMany || older.isOneOfMany || (newer.isNegative && older.isNegative);
  const hasShared = (keys: Set<string>): boolean =>
    newer.parts.some(({ key }) => keys.has(key) && older.parts.some((part) => part.key === key));
  const isLast = (part: Part, { parts }: Claim): boolean =>
    part === parts.at(-1) && !part.isLight && !part.isState;
  const areRivals = (a: Part, b: Part): boolean => {
    if (a.kind ?? b.kind) {
      const isAmount = !/^(?:number|address|weekday|date)$/.test(a.kind ?? '');
      const countsAlike =
        a.next === b.next && [a.kind, b.kind].every((kind) => NUMERIC.test(kind ?? ''));
      if (isLabel(a, newer) && isLabel(b, older)) return false;
      return (a.kind === b.kind || countsAlike) && (isAmount || !isOneOfMany);
    }
    if (isOneOfMany) return false;
    if ((a === newer.parts[0] && a.isSubject) || (b === older.parts[0] && b.isSubject)) {
      return (
        a === newer.parts[0] && b === older.parts[0] && newer.announcesChange && hasShared(ROLES)
      );
    }
    const isInPlace = a.lead === b.lead || newer.announcesChange;
    if (a.isName && b.isName) return isInPlace && !(a.isSubject && b.isSubject && a.lead === 'for');
    const isValue =
      /^(?:is|use|to|with|as|via)$/.test(a.lead) && isLast(a, newer) && isLast(b, older);
    return (
      isValue && isInPlace && (hasShared(PROPERTIES) || (newer.announcesChange && a.lead !== 'is'))
    );
  };
  const pairs: [Part, Part][] = [];
  for (const a of added) {
    if (pairs.some(([taken]) => isOfRivalry(a, taken))) continue;
    const b = dropped.find((it) => areRivals(a, it) && !pairs.some(([, taken]) => taken === it));
    if (b) pairs.push([a, b]);
  }
  return pairs;
}

/** A value that names the subject, as in "Node 20 crashes" or "daily backups". */
function isLabel(part: Part, { parts }: Claim): boolean {
  if (part.lead !== '' || part === parts.at(-1)) return false;
  return NUMERIC.test(part.kind ?? '') ? parts[0]!.next === part.key : part === parts[0];
}

/** "GitHub Actions" and "MapLibre server" are one name each. */
function isOfRivalry(part: Part, rival: Part): boolean {
  return part === rival || (rival.isName && !rival.isSubject && rival.next === part.key);
}

/** Whether each names its own thing: access and refresh tokens, or staging and production. */
function contrasts(extra: Part[], missing: Part[]): boolean {
  return extra.some((a) =>
    missing.some(
      (b) =>
        (a.next !== undefined && a.next === b.next && (a.isSubject || counts(a))) ||
        (a.lead === b.lead && SCOPES.has(a.lead) && counts(a) && counts(b)),
    ),
  );
}

/** The same, or each opens with a word of its own. */
function setsApart(extra: Part[], missing: Part[], newer: Claim, older: Claim): boolean {
  const opens = (own: Part[], { parts }: Claim): boolean => own.includes(parts.find(counts)!);
  return contrasts(extra, missing) || (opens(extra, newer) && opens(missing, older));
}

/** Whether a word that `other` lacks limits the sentence to a part of what that speaks of. */
function qualifies({ lead, next, isSubject, kind }: Part, other: Claim): boolean {
  const isModifier = other.parts.some((part) => part.key === next && isWord(part));
  return SCOPES.has(lead) || (isModifier && isSubject) || (kind !== undefined && isSubject);
}

function ownParts({ parts }: Claim, other: Claim): Part[] {
  const keys = other.parts.flatMap(({ key }) => [key, ...usualSynonymsOf(key).map(stemOf)]);
  return parts.filter(({ key }) => !keys.includes(key) && !keys.includes(synonymOf(key)));
}

function synonymOf(key: string): string {
  return stemOf(usualSynonymsOf(key)[0] ?? key);
}

/** Those for which the other has no word that means much the same. */
function unexplained(parts: Part[], other: Claim): Part[] {
  const concepts = other.parts.map(({ key }) => conceptOf(key));
  return parts.filter(({ key, isName }) => isName || !concepts.includes(conceptOf(key)));
}

function counts({ isLight }: Part): boolean {
  return !isLight;
}

function isWord({ kind, isLight }: Part): boolean {
  return !kind && !isLight;
}

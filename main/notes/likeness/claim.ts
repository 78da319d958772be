import { isStopWord, languageOf, stemOf, termOf, tokensOf, wordSet } from '../../search';
import { NEGATION, withPlainDenials } from './negation';
import { readValues } from './values';

/** A word or a value of a sentence. */
export interface Part {
  /** A word's stem, or a value's text. */
  key: string;
  /** Of a value. */
  kind?: string;
  /** A product, a person or an identifier. */
  isName: boolean;
  /** It could be left out, or swapped for a like one, and the sentence would say as much. */
  isLight: boolean;
  /** A participle, as in "is protected": it says how a thing is, and not which. */
  isState: boolean;
  /** The preposition, `is` or `use` that leads to it. */
  lead: string;
  /** The key of the word right after it, which it may qualify. */
  next?: string;
  /** Whether it comes before the sentence's verb, as far as that can be told. */
  isSubject: boolean;
}

/** What a note's first sentence states, without its reasons. */
export interface Claim {
  parts: Part[];
  isNegative: boolean;
  /** The stems that a negation, "instead of" or "rather than" bears on, anywhere in the sentence. */
  denied: string[];
  /** The keys of what it says is given up, as in "from X to Y". */
  givenUp: string[];
  /** Such as "now" or "raised". */
  announcesChange: boolean;
  /** It calls itself one. */
  isCorrection: boolean;
  /** Such as "also". */
  isAddition: boolean;
  /** It tells what once happened, which nothing later can outdate. */
  isEvent: boolean;
  /** Its verb can have many objects at once, as "supports" can. */
  isOneOfMany: boolean;
}

const pattern = (source: string, flags = 'i'): RegExp =>
  new RegExp(source.replace(/\n\s*/g, '|'), flags);

const CORRECTION =
  /^\W*(?:correction|corrected|update[d]?|actually|scratch that|edit|fix)\b ?[:,.—-]\s*/i;
const LABEL =
  /^\W*(?:note(?: to self)?|gotcha|decision|convention|rule|bug|careful|watch out|heads.up|reminder|fyi|important) ?[:,-]\s*/i;
const REPORTING = /^[\w ]{2,30} (?:asked|told|decided|agreed|wants?) (?:us )?(?:to|that) /i;
const SENTENCE_END = /[.!?](?:\s|$)|[。！？\n]/;
/** Where the main clause ends. What follows a comma stays only if it limits the clause. */
const REASON =
  pattern(String.raw`;| [—–-] | \(|\b(?:because|so that|so we|in order to|due to)\b| since |(?<=\S \S+ \S+): 
  (?<=\S \S+ \S+), (?!(?:but |and )?(?:only|except|on|in|for|when|if|unless|even)\b)`);
const CHANGE = pattern(
  String.raw`\b(?:from now on|going forward|these days|nowadays|as of \w+(?: week)?|from this week|now
  longer(?<=no longer)|any ?more|instead|actually|changed|became|moved|relocated|switched|migrated
  replace[ds]|renamed|t(?:aken|ook|akes) over|raised|lowered|increased|decreased|reduced|bumped|doubled
  halved|extended|shortened|upgraded|downgraded|updated to|(?:was|been|were|we) cut|dropped|stopped|retired
  cut to|swapped|^fixed|rebuilt(?<=(?:^|we |i )rebuilt)|rewrote|turn(?:s|ed) out|any longer
  pushed back|rescheduled|gone (?:up|down)|went (?:up|down)|jetzt|mehr|ahora|désormais|maintenant)(?!\w)
  теперь|改为|改成|现在|再|変更`,
  'gi',
);
const ADDITION = pattern(String.raw`\b(?:also|as well|additionally|in addition|additional|another
  a second|alongside|besides|likewise|auch|también|aussi)\b|\btoo(?=[.,;]|$)|также|也`);
const PAST = pattern(String.raw`\b(?:was|were|had|did|went|took|got|made|saw|met|ran|broke|found|won
  bought|lost|began|(?<!\b(?:is|are|be|been|being|and|gets?|not|never|always|only|now|\w+ly|the|an?) )(?<=\w )\w{3,}(?<!e)ed(?= (?:an?|the|to|in|on|at|for|with|after|VALUE\d+|his|her|their)\b))\b`);
const DECIDED =
  /\b(?:decided|agreed|picked|adopted|settled|opted|standardi[sz]ed|went with|asked for|requested)\b/i;
const MANY =
  pattern(String.raw`\b(?:can|may|ha(?:s|ve)(?! to| been| \w+ed\b| taken)|supports?|supported|accepts?|includes?|contains?
  integrates?|depends?|imports?|calls?|exposes?|offers?|handles?|emits?|covers?|tests? (?:on|against)
  tested|works? (?:on|with)|fails?|breaks?|crash(?:es)?|likes?|loves?|enjoys?|knows?|plays?|visits?
  (?:is|are) (?:\w+ing|available|an?))\b`);

const SUPERLATIVE = /\b(?:minimum|maximum|default|latest|oldest|lowest|highest|primary)\b/i;
/** What led to a change, as in "lowered after the outage". */
const OCCASION = / (?:after|following) (?!\d|an? (?:hour|day|week|month|year)|one|two|three).*/i;

const THING = String.raw`(?:the |an? |our |using )?(\S+(?: (?!(?:to|with|by|for|in|on|as|and|now)\b)[^\s,;]+){0,2}?)`;
const THING_END = String.raw`(?= (?:to|with|by|for|in|on|as|and|now)\b|[,;]|$)`;
/** Each captures the thing that is given up. */
const GIVING_UP = [
  String.raw`(?<=\b(?:moved?|switch(?:ed)?|migrated?|changed?|renamed|raised|lowered|increased|decreased|reduced|bumped|cut|extended|shortened|upgraded|downgraded|updated|went|gone|over|away)\b[^;]*)\b(?:from|off) ${THING}${THING_END}`,
  String.raw`\b(?:instead of|rather than|in place of|up from|down from|previously|formerly) ${THING}${THING_END}`,
  String.raw`, not ${THING}${THING_END}`,
  String.raw`(?<=\b(?:replace[ds]|swapped(?: out)?|(?:we|have|has) (?:renamed|dropped|removed|retired|abandoned)|stopped(?= using)|no longer uses?) )(?!by|with|to)${THING}${THING_END}`,
  String.raw`^${THING}(?= (?:is|are|was|were|ha(?:s|ve) been) (?:now )?(?:replaced|renamed|deprecated|retired|removed|dropped|no longer used)\b)`,
].map((source) => new RegExp(source, 'i'));

const LEADS = wordSet('in on at for of from to with by via through during when under into as');
const VERBS = wordSet('is are be was were been must should will use uses using used has have');
/** Stop words that set one sentence apart from another. */
const POLAR = wordSet('before after above below until only');
/** Verbs that can stand for almost any other, and words that only say which property is meant. */
const LIGHT = new Set(
  [
    ...wordSet(`live run go goes use last take hold get happen start listen sit come keep kept retain set make
      put stay need require allow chose choose decide pick agree adopt prefer host store locate serve
      default limit maximum max cap threshold value new current currently time long team`),
  ].map(stemOf),
);

export function readClaim(text: string): Claim {
  const start = text.trim().slice(0, 600);
  const [whole = ''] = start
    .replace(CORRECTION, '')
    .replace(LABEL, '')
    .replace(REPORTING, '')
    .split(SENTENCE_END, 1);
  const sentence = withPlainDenials(whole).replace(/\bin favou?r of\b/i, 'for');
  const isCorrection = CORRECTION.test(start);
  const unannounced = sentence.replace(CHANGE, ' ');

  const givenUp: string[] = [];
  const kept = GIVING_UP.reduce((left, form) => {
    return left.replace(form, (written, thing: string, at: number) => {
      const parts = partsOf(thing).filter(({ isLight }) => !isLight);
      givenUp.push(...parts.map(({ key }) => key));
      // "The health check was renamed" still speaks of the health check.
      return at === 0 && parts.length > 1 ? written : ' ';
    });
  }, sentence);
  const announcesChange = isCorrection || unannounced !== sentence;
  const [clause = ''] = kept.replace(CHANGE, ' ').split(REASON, 1);
  const main =
    announcesChange && !/\bnow\b/i.test(sentence) ? clause.replace(OCCASION, '') : clause;
  return {
    parts: partsOf(main),
    isNegative: negationsIn(main.replace(/\bwithout\b.*/i, '')).length % 2 === 1,
    denied: [...sentence.split(/[,;:]| but /).flatMap(deniedIn), ...givenUp],
    givenUp,
    announcesChange,
    isCorrection,
    isAddition: ADDITION.test(sentence),
    isEvent: !announcesChange && PAST.test(readValues(main).rest) && !DECIDED.test(main),
    isOneOfMany: MANY.test(kept.split(REASON, 1)[0]!) && !SUPERLATIVE.test(main),
  };
}

function partsOf(clause: string): Part[] {
  const { values, rest } = readValues(clause);
  const quoted = new Set(rest.match(/(?<=`)[^`\s]+(?=`)/g)?.flatMap(tokensOf));
  const tokens = tokensOf(rest);
  const language = languageOf(tokens.map((token) => token.toLowerCase()));
  const parts: Part[] = [];
  let [lead, isSubject, isAdjacent] = ['', true, false];
  for (const [at, token] of tokens.entries()) {
    const word = token.toLowerCase();
    const isVerb = VERBS.has(word);
    if (isVerb || (LEADS.has(word) && !/^(?:for|of)$/.test(word) && at > 0)) isSubject = false;
    if (isVerb || LEADS.has(word)) lead = isVerb ? (word.startsWith('us') ? 'use' : 'is') : word;
    const isEmpty = isStopWord(word, language) && !POLAR.has(word) && !/^[A-Z]{2,}$/.test(token);
    if (isVerb || isEmpty || NEGATION.test(word)) {
      isAdjacent = false;
      continue;
    }
    const value = /^VALUE\d+$/.test(token) ? values[Number(token.slice(5))] : undefined;
    const term = termOf(token);
    const isCapital = /^\p{Lu}/u.test(token) && at > 0 && language !== 'german';
    const isName =
      !value &&
      (term.isName || term.isIdentifier || /-\d$/.test(token) || isCapital || quoted.has(token));
    const key = value?.text ?? term.stem;
    const isLight = !value && !isName && LIGHT.has(key);
    if (isAdjacent) parts.at(-1)!.next = key;
    // "After 14 days" belongs to the value.
    if (value && isAdjacent && POLAR.has(tokens[at - 1]!)) parts.at(-1)!.isLight = true;
    const isState = !isName && /^\w{3,}ed$/.test(word);
    parts.push({
      key,
      kind: value?.kind,
      isName,
      isLight,
      isState,
      lead,
      isSubject: isSubject && at < 4,
    });
    isAdjacent = true;
  }
  return parts;
}

function negationsIn(clause: string): string[] {
  return (clause.toLowerCase().match(/\p{sc=Han}|\p{L}+/gu) ?? []).filter((word) => {
    return NEGATION.test(word);
  });
}

function deniedIn(clause: string): string[] {
  const [first] = negationsIn(clause);
  if (!first) return [];
  const from = clause.toLowerCase().search(new RegExp(`(?<![a-z])${first}(?![a-z])`));
  return partsOf(clause.slice(from)).flatMap(({ key, isLight }) => (isLight ? [] : key));
}

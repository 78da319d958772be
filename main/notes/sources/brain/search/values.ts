import { rootOf } from '../../../../search';
import { FILLER } from './vocabulary';

/** What a text states, by kind: `weekday` may map to `monday`, and `size` to `10 mb`. */
export type Values = Map<string, string[]>;

const NUMBER_WORDS =
  'one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty ninety';
const NUMBER = String.raw`(?:\d+(?:[.,]\d+)*k?|${NUMBER_WORDS.replaceAll(' ', '|')})`;
const AMOUNT = `(?:${NUMBER}[ -]?|(?:half )?an? )`;
const SHORT_UNIT = '(?:ms|(?:milli)?seconds?|secs?|minutes?|mins?|hours?)';
const LONG_UNIT = '(?:days?|weeks?|months?|years?)';

/** Tried in order, and each takes its words out of the text. */
const KINDS = Object.entries({
  interval: `every ${AMOUNT}?(?:${SHORT_UNIT}|${LONG_UNIT})|hourly|daily|weekly|monthly`,
  'short span': `${AMOUNT}${SHORT_UNIT}|\\d+[sh]`,
  'long span': `${AMOUNT}${LONG_UNIT}`,
  size: `${NUMBER} ?[kmgt]i?b`,
  share: `${NUMBER} ?(?:%|percent)`,
  price: `[$€£]${NUMBER}|${NUMBER} (?:dollars|euros|pounds)`,
  time: String.raw`\d\d?:\d\d(?: ?[ap]m)?|\d\d? ?[ap]m|(?<=\b(?:starts?|is|runs?) at )\d\d?|noon|midnight`,
  address: String.raw`/\w[\w/-]*|[a-z\d.-]+\.(?:com|org|net|io|dev|app|internal)`,
  weekday: '(?:mon|tues|wednes|thurs|fri|satur|sun)days?',
}).map(([kind, source]) => [kind, new RegExp(`(?<![\\w./-])(?:${source})(?!\\w)`, 'gi')] as const);

const COUNT = new RegExp(`(?<![\\w.-])v?(${NUMBER})(?![\\w-])(?=(?: ([a-z]+))?)`, 'gi');
/** "With Sharp" and "through Cloudflare" answer different questions, so the word before counts. */
const NAME = /(?<=\b(in|on|with|by|to|through|via|from|is|uses?) (?:the )?`?)\p{Lu}[\p{L}\d]+/gu;

/** The values of a text, and the text without those that are no names. */
export function readValues(text: string): { values: Values; rest: string } {
  const values: Values = new Map();
  const take = (kind: string, value: string): string => {
    values.set(kind, [...(values.get(kind) ?? []), rootOf(value.toLowerCase())]);
    return ' ';
  };
  const rest = KINDS.reduce(
    (left, [kind, form]) => left.replace(form, (value) => take(kind, value)),
    text,
  ).replace(COUNT, (_, count: string, noun: string = '') => {
    const isCounted = noun.endsWith('s') && !FILLER.has(noun);
    return take(isCounted && noun !== 'times' ? `count of ${noun}` : 'number', count);
  });
  for (const [name, before] of rest.matchAll(NAME)) take(`name ${before}`, name);
  return { values, rest };
}

/** Whether each gives a value of one kind that the other does not. */
export function areRivals(a: Values, b: Values): boolean {
  const hasOwn = (own: string[], other: string[]): boolean =>
    own.some((value) => !other.includes(value));
  return [...a].some(([kind, ofA]) => {
    const ofB = b.get(kind) ?? [];
    return hasOwn(ofA, ofB) && hasOwn(ofB, ofA);
  });
}

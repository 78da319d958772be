import { isStopWord, stemOf } from '../../search';

/** A quantity, time or address. Only two of one kind can be rivals. */
export interface Value {
  kind: string;
  /** Equal for `three days` and `3 day`. */
  text: string;
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(
  ' ',
);
const NUMBER = String.raw`(?:\d+(?:[.,]\d+)*k?|${NUMBER_WORDS.join('|')}|fifteen|twenty|thirty|forty|fifty|sixty|ninety)`;
const AMOUNT = `(?:${NUMBER}[ -]?|(?:half )?an? )`;
const UNIT = '(?:ms|(?:milli)?seconds?|secs?|minutes?|mins?|hours?|days?|weeks?|months?|years?)';
const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|march|april|june|july|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';

/** Tried in order, and each takes its words out of the text. */
const KINDS = Object.entries({
  address: String.raw`(?:https?://|~?/)\w[\w/.:{}-]*[\w/}]|[a-z\d.-]+\.(?:com|org|net|io|dev|app|internal)`,
  date: String.raw`\d{4}-\d\d-\d\d|(?:\d\d?(?:st|nd|rd|th)? )?(?:${MONTH})(?: \d\d?(?:st|nd|rd|th)?)?(?:,? \d{4})?|\d\d?(?:st|nd|rd|th)`,
  interval: `every (?:other )?${AMOUNT}?(?:${UNIT}|night)|(?:once|twice) an? ${UNIT}|hourly|daily|weekly|monthly|quarterly|yearly`,
  duration: `${AMOUNT}${UNIT}|\\d+[sh]`,
  size: `${NUMBER} ?[kmgt]i?b`,
  share: `${NUMBER} ?(?:%|percent)`,
  price: `[$€£]${NUMBER}|${NUMBER} (?:dollars|euros|pounds|cents)`,
  time: String.raw`\d\d?:\d\d(?: ?[ap]m)?|\d\d? ?[ap]m|noon|midnight`,
  weekday: '(?:mon|tues|wednes|thurs|fri|satur|sun)days?',
  number: String.raw`v?${NUMBER}(?:\.x)?(?!-\w)|twice|once`,
}).map(
  ([kind, source]) =>
    [kind, new RegExp(`(?<![\\w./-])(?:${source})(?!\\w)(?=(?: ([a-z]+s)\\b)?)`, 'gi')] as const,
);

/** The values of a text, and the text with `VALUE0`, `VALUE1` and so on in their places. */
export function readValues(text: string): { values: Value[]; rest: string } {
  const values: Value[] = [];
  const rest = KINDS.reduce(
    (left, [kind, form]) =>
      left.replace(form, (written, noun: string | undefined) => {
        // "3 retries" and "5 workers" count different things.
        const isCount = kind === 'number' && noun && noun !== 'times' && !isStopWord(noun);
        values.push({ kind: isCount ? `count of ${stemOf(noun)}` : kind, text: plain(written) });
        return ` VALUE${values.length - 1} `;
      }),
    text,
  );
  return { values, rest };
}

function plain(written: string): string {
  const words = written.toLowerCase().match(/[a-z]+|[^a-z\s,-]+/g) ?? [];
  return words
    .map((word) => (NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : stemOf(word)))
    .join('');
}

import { words } from '../../../../code';
import { wordsOf } from '../../../../search';

/** What a text says, reduced to the parts that decide whether another says the same. */
export interface Statement {
  /** Without its links. */
  text: string;
  /** Its words as stems, each once, in their order. */
  order: string[];
  /** The stems that carry meaning. */
  content: ReadonlySet<string>;
  /** Numbers and comparison signs, in their order. */
  numbers: string;
  /** The words that deny or restrict, each with the word that it bears on. */
  negations: string;
}

const UNORDERED = words(`a an the we i you it its our your their they is are was were be been being
  has have had do does did will would should must that this these those which`);

const FILLER = words(`and as at by for in into of on to with so then there here also please
  always just really very simply note remember sure make because since when whenever while if all
  any every each get gets got us them ever via`);

const NEGATIONS = words('not no never none nothing neither nor without avoid stop non');
const RESTRICTIONS = words(
  'only except unless until rarely seldom sometimes formerly previously wrong false obsolete deprecated',
);

const NUMBER_WORDS = [
  ...words('zero one two three four five six seven eight nine ten eleven twelve'),
];

/** Everyday words that writers exchange freely. The first of each line stands for the rest. */
const EQUIVALENTS = [
  'choose chose chosen pick select decide opt',
  'use utilise utilize',
  'run ran execute',
  'store keep kept save hold held',
  'remove delete',
  'begin start launch',
  'finish end complete',
  'show display',
  'check verify',
  'big large',
  'quick fast quickly',
  'prefer like favour favor',
  'need require',
  'may can might could',
  'night nightly',
  'day daily',
  'week weekly',
  'before prior',
  'happen occur',
  'database db',
  'configuration config',
  'repository repo',
  'directory folder',
  'application app',
  'production prod',
];

const STANDS_FOR = new Map(
  EQUIVALENTS.flatMap((line) => {
    const stems = line.split(' ').map(stemOf);
    return stems.map((stem) => [stem, stems[0]!] as const);
  }),
);

const NUMBER = /(?:(?<!\w)-)?\d+(?:[.:,]\d+)*|[<>]=?|[!=]==?|[%\p{Sc}]|\+\+|(?<=\w)#|\p{L}+/gu;
/** Code in backticks, an identifier or a path, or a capital in mid-sentence. */
const NAME = /`[^`\n]+`|(?<!\S)\S*\w(?:[_/.]\w|(?<=[a-z])[A-Z])\S*|(?<=[\p{L},] )\p{Lu}\S*/gu;
const TOKEN = /[\p{L}\p{N}_]+(?:[./:]+[\p{L}\p{N}_]+)*/gu;
const CONTRACTION = /(?<=\w)['’](s|ll|ve|re|d|m)\b/gi;
const LINK = /\[\[[^[\]\n]*\]\]/g;
const FOREIGN_NEGATION = /^(不|没|无|未|非|别|nicht|kein\w*|nie|pas|jamais|nunca|nao|не)$/;

export function statementOf(written: string): Statement {
  const text = written.replace(LINK, ' ').replace(/n['’]t\b|(?<=\bcan)not\b/gi, ' not');
  const all = wordsOf(text.replace(/\b(wo|can?|sha) not\b/gi, 'not').replace(CONTRACTION, ''));
  const ordered = all.filter((word) => !UNORDERED.has(word));
  const telling = ordered.filter((word) => !FILLER.has(word));
  const negations = telling.flatMap((word, index) => {
    const kind = negationKindOf(word);
    return kind ? `${kind} ${termOf(telling[index + 1] ?? '')}` : [];
  });
  const plain = telling.filter((word) => !negationKindOf(word));
  return {
    text,
    order: [...new Set(ordered.map((word) => negationKindOf(word) ?? termOf(word)))],
    content: new Set(plain.map(termOf)),
    numbers: numbersIn(text).join(' '),
    negations: negations.sort().join(', '),
  };
}

/** Whether `a` has an identifier, a path or a proper name that `b` lacks, letter for letter. */
export function hasOwnName(a: Statement, b: Statement): boolean {
  const tokens = new Set(b.text.toLowerCase().match(TOKEN));
  return (a.text.match(NAME) ?? [])
    .flatMap((name) => name.replace(CONTRACTION, '').toLowerCase().match(TOKEN) ?? [])
    .some((name) => !tokens.has(name) && !isEveryday(name));
}

function isEveryday(word: string): boolean {
  return word === 'i' || FILLER.has(word) || STANDS_FOR.has(stemOf(word));
}

function negationKindOf(word: string): string | undefined {
  if (NEGATIONS.has(word) || FOREIGN_NEGATION.test(word)) return 'not';
  return RESTRICTIONS.has(word) ? word : undefined;
}

function numbersIn(text: string): string[] {
  return (text.toLowerCase().match(NUMBER) ?? []).flatMap((token) => {
    if (!/^\p{L}/u.test(token)) return token;
    return NUMBER_WORDS.includes(token) ? termOf(token) : [];
  });
}

function termOf(word: string): string {
  if (NUMBER_WORDS.includes(word)) return String(NUMBER_WORDS.indexOf(word));
  const stem = stemOf(word);
  return STANDS_FOR.get(stem) ?? stem;
}

/** Only endings of number and tense go, so that different words seldom meet. */
function stemOf(word: string): string {
  if (word.length < 3) return word;
  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=[aeiouy].*)(ing|ed)$|(?<=..[^su])s$/, '')
    .replace(/(?<=..)e$/, '')
    .replace(/([^aeiou\d])\1$/, '$1');
}

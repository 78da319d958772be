import { words } from '../../../code/languages/language';
import { wordsOf } from '../../../search/words';

/** What a text says, reduced to the parts that decide whether another says the same. */
export interface Statement {
  /** Its words as stems, each once, in their order. */
  order: string[];
  /** The stems that carry meaning. */
  content: ReadonlySet<string>;
  /** Numbers and comparison signs, in their order. */
  numbers: string;
  /** The stems of its identifiers, paths and proper names. */
  names: ReadonlySet<string>;
  /** The words that deny or restrict, each with the word that it bears on. */
  negations: string;
}

const UNORDERED = words(`a an the we i you it its our your their they is are was were be been being
  has have had do does did will would should must that this these those which s ll ve re d`);

const FILLER = words(`and as at by for from in into of on to with so then there here also please
  always just really very simply still note remember sure make because since when whenever if all
  any every each get gets got can need needs needed us them first ever currently now`);

const NEGATIONS = words('not no never none nothing neither nor without avoid stop');
const RESTRICTIONS = words('only except unless until rarely seldom sometimes formerly previously');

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
  'require demand',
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

const NUMBER = /(?:(?<!\w)-)?\d+(?:[.:,]\d+)*|[<>]=?|[!=]==?|\+\+|(?<=\w)#|\p{L}+/gu;
/** Code in backticks, an identifier or a path, or a capital in mid-sentence. */
const NAME = /`[^`\n]+`|\w(?:[_/.]\w|(?<=[a-z])[A-Z])\w*|(?<=[\p{L},] )\p{Lu}\p{L}*/gu;
const LINK = /\[\[[^\]\n]*\]\]/g;
const FOREIGN_NEGATION = /^(不|没|无|未|非|别|nicht|kein\w*|nie|pas|jamais|nunca|nao|не)$/;

export function statementOf(written: string): Statement {
  const text = written.replace(LINK, ' ').replace(/n['’]t\b|(?<=\bcan)not\b/gi, ' not');
  const all = wordsOf(text.replace(/\b(wo|ca|sha) not\b/gi, 'not'));
  const ordered = all.filter((word) => !UNORDERED.has(word));
  const telling = ordered.filter((word) => !FILLER.has(word));
  const negations = telling.flatMap((word, index) => {
    const kind = negationKindOf(word);
    return kind ? `${kind} ${termOf(telling[index + 1] ?? '')}` : [];
  });
  const plain = telling.filter((word) => !negationKindOf(word));
  return {
    order: [...new Set(ordered.map(termOf))],
    content: new Set(plain.map(termOf)),
    numbers: numbersIn(text).join(' '),
    names: new Set((text.match(NAME) ?? []).flatMap(wordsOf).map(termOf)),
    negations: negations.sort().join(', '),
  };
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

import { conceptOf, contentStemsOf, stemOf, wordSet, writtenWordsOf } from '../../search';
import { readClaim, type Claim } from './claim';
import { NEGATION, withPlainNegations } from './negation';

/** A longer text is compared by its start, and says the very same only as its copy. */
const COMPARED_LENGTH = 4000;

const LINK = /\[\[[^[\]\n]*\]\]/g;
/** The "a" of `cp a b`, the capital of "press G" and the stop of `git add .` all say something. */
const OPENING = /(?<=^|[.!?] )\p{Lu}(?=\p{Ll}| )/gu;
const ARTICLE = /(?<!\S)the (?=\S)/g;
const FULL_STOP = /(?<![\s.])[.!]$/;
const NUMBER = /(?:(?<!\w)-)?\d+(?:[.:,]\d+)*|[<>]=?|[!=]==?|[%\p{Sc}]|\+\+|(?<=\w)#/gu;
/** Code in backticks, an identifier or a path, or a capital in mid-sentence. */
const NAME = /`[^`\n]+`|(?<!\S)\S*\w(?:[_/.]\w|(?<=[a-z])[A-Z])\S*|(?<=[\p{L},] )\p{Lu}\p{L}\S*/gu;
const TOKEN = /[\p{L}\p{N}_]+(?:[./:]+[\p{L}\p{N}_]+)*/gu;
const RESTRICTIONS = wordSet(
  'only except unless until rarely seldom sometimes formerly previously',
);

/** What a text says, reduced to the parts that decide how another stands to it. */
export class Statement {
  /** Of the words that carry meaning. */
  readonly stems: ReadonlySet<string>;
  /** As `stems`, with one for all words that mean much the same. */
  readonly concepts: ReadonlySet<string>;

  private readonly text: string;
  private read: Claim | undefined;

  constructor(private readonly written: string) {
    this.text = withPlainNegations(written.slice(0, COMPARED_LENGTH).replace(LINK, ' '));
    this.stems = new Set(contentStemsOf(this.text));
    this.concepts = new Set([...this.stems].map(conceptOf));
  }

  /** Equal only for texts that differ in nothing but "the", spacing, opening capitals and a stop. */
  get wording(): string {
    // Indentation is no mere spacing in YAML or Python.
    const spaced = this.written
      .normalize()
      .trim()
      .replace(/\s+/g, (gap) => /\n[ \t]+$/.exec(gap)?.[0] ?? ' ');
    return withPlainNegations(spaced)
      .replace(OPENING, (letter) => letter.toLowerCase())
      .replace(ARTICLE, '')
      .replace(FULL_STOP, '');
  }

  /** Its first sentence, taken apart. */
  get claim(): Claim {
    return (this.read ??= readClaim(this.text));
  }

  /** Numbers and comparison signs, in their order. */
  get numbers(): string {
    return this.text.match(NUMBER)?.join(' ') ?? '';
  }

  /** The words that deny or restrict, each with the word that it bears on. */
  get negations(): string {
    const words = writtenWordsOf(this.text);
    const found = words.flatMap((word, at) => {
      if (!RESTRICTIONS.has(word) && !NEGATION.test(word)) return [];
      const next = words.slice(at + 1, at + 5).find((each) => this.stems.has(stemOf(each)));
      return `${RESTRICTIONS.has(word) ? word : 'not'} ${stemOf(next ?? '')}`;
    });
    return found.sort().join(', ');
  }

  /** Whether it has an identifier, a path or a proper name that `other` lacks, letter for letter. */
  hasNameBeyond(other: Statement): boolean {
    const tokens = new Set(other.text.toLowerCase().match(TOKEN));
    return (this.text.match(NAME) ?? [])
      .flatMap((name) => name.toLowerCase().match(TOKEN) ?? [])
      .some((name) => !tokens.has(name));
  }
}

import { conceptOf, contentStemsOf, stemOf, wordSet, writtenWordsOf } from '../../search';
import { readClaim, type Claim } from './claim';
import { NEGATION, withPlainNegations } from './negation';

/** A longer text is compared by its start, and says the very same only as its copy. */
const COMPARED_LENGTH = 4000;

const LINK = /\[\[[^[\]\n]*\]\]/g;
/** A capital `A` in mid-sentence is a name. */
const ARTICLE = /(?<!\S)(?:[Tt]he|an?|(?<=^|[.!?] )An?) (?=\S)/g;
const PLAIN_WORD = /(?<!\S)\p{Lu}\p{Ll}*(?=[,.:;!?]?(?:\s|$))/gu;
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

  /** Equal only for texts that differ in nothing but articles, spacing, capitals and stops. */
  get wording(): string {
    return withPlainNegations(this.written.normalize())
      .replace(ARTICLE, '')
      .replace(PLAIN_WORD, (word) => word.toLowerCase())
      .replace(/[,.!](?=\s|$)/g, '')
      .replace(/\s+/g, ' ')
      .trim();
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

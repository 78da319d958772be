import { words } from './language';

/**
 * What a formatter may change in a language without changing the program. Comments, white space
 * and trailing commas are that in every language. The sets hold types of syntax nodes.
 */
export interface Layout {
  /** Nodes that count only for what is in them, such as an expression in parentheses. */
  wrappers: ReadonlySet<string>;
  /** Nodes that do not count at all. */
  ignored?: ReadonlySet<string>;
  /** Punctuation that the tree makes redundant. A `for` keeps its semicolons. */
  optional?: ReadonlySet<string>;
  /** Punctuation that is redundant in these nodes alone. */
  optionalIn?: Readonly<Record<string, string>>;
  /** Two spellings of one construct. */
  aliases?: Readonly<Record<string, string>>;
  /** Strings that may have either kind of quote. */
  strings?: ReadonlySet<string>;
  /** A row of strings that is one string, which a formatter may join. */
  stringRow?: string;
  /** Content that means something else between other quotes. */
  quoteMatters?: RegExp;
  /** Whether `{'a': 1}` is `{a: 1}`. */
  quotesKeys?: true;
  /** Whether a string that is a statement is documentation, which is indented with the code. */
  hasDocstrings?: true;
  /** Text that is wrapped like prose. */
  prose?: ReadonlySet<string>;
  /** Nodes that count only when they hold more than comments and a blank string. */
  spacers?: ReadonlySet<string>;
  /** Numbers in which letter case and padding with zeros are free. */
  numbers?: ReadonlySet<string>;
  /** The grammar accepts this node empty, although the language does not. */
  neverEmpty?: string;
  /** What the file says outside its syntax tree, with its layout taken out. */
  markup?: (text: string) => string;
}

export const PLAIN_LAYOUT: Layout = {
  wrappers: words('parenthesized_expression parenthesized_type'),
};

export const OPTIONAL_SEMICOLONS: Layout = {
  ...PLAIN_LAYOUT,
  ignored: words('empty_statement'),
  optional: words(';'),
};

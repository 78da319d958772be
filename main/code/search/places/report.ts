import {
  isCommon,
  isStopWord,
  languageOf,
  stemOf,
  wordSet,
  wordsOf,
  writtenWordsOf,
} from '../../../search';

/** A task or a bug report, read once. */
export interface Report {
  /** The line that says what it is about. */
  title: string;
  /** All that is neither code nor a log. */
  prose: string;
  /** What is left of it without repeated lines, URLs and the bulk of a long log. */
  text: string;
  /** Words and runs of words, the weightiest first. */
  terms: Term[];
  /** Each identifier, by how sure it is to be a name from code: 1 at most. */
  names: Map<string, number>;
  /** The innermost frame of a traceback first. */
  locations: Location[];
  /** Runs of words from error messages and quoted code, the likeliest to be in the source first. */
  quotes: Quote[];
}

export interface Quote {
  words: string[];
  /** Below 1 where nothing marks it as a quotation. */
  weight: number;
}

export interface Term {
  text: string;
  weight: number;
  inTitle: boolean;
}

/** A path, with what its line says of the place in that file. */
export interface Location {
  path: string;
  line?: number;
  names: string[];
  isFrame: boolean;
  /** One of `names` is surely its function's, so a function of another name is not meant. */
  hasName: boolean;
}

/** A log says what it is about at its start, at its end, and in its errors. */
const EDGE_LENGTH = 5000;
const MAX_SCANNED_LENGTH = 1_000_000;
const MAX_TELLING_LINES = 60;
const MAX_LINE_LENGTH = 1500;
const MAX_TITLE_LENGTH = 300;
const SENTENCE_WORDS = 30;
const QUOTE_WORDS = 4;
const MAX_NAME_WORDS = 5;

const WEIGHT = { title: 3, prose: 1, code: 0.6, common: 0.5, pair: 0.5, unmarked: 0.5 };

const TROUBLE = /Error|Exception|Warning|\b(?:error|ERROR|FATAL|fatal|panic|FAIL)/;
const TELLING = new RegExp(`${TROUBLE.source}|^\\s+(?:at |File ")|\\.\\w{1,5}:\\d`);
const PATH = /(?<![\w./\\@-])[\w./\\@-]*[\w-]\.[a-z]\w{0,5}(?![\w/\\]|\.\w)/gi;
const LINE_NUMBER = /^(?:["']?, line |:line |#L|[:(]| line | on line )(\d+)/;
const FRAME =
  /^\s*(?:File |at |from \S+:\d|#\d+ )|^\s*\S+\.\w+(?: in \S+\(|:\d+(?::in | \+0x|: in |$))/;
const INNERMOST_LAST = /^\s*File |^\S+\.py(?: in |:\d+: in )/;
const LOG_LINE = /^\W*(\d+[-:/.]\d|Traceback|INFO|DEBUG|WARN|npm )|^(===|---|\$ |> )/;
const NAMES_FUNCTION = /\.py\b.*\bin \w/;
const URL = /\bhttps?:\/\/\S+/g;
const FENCE = /^\s*(```|~~~)/;
const CODE_LINE =
  /^(?:\t| {4}|>>> |\$ |In \[|(?:from \S+ )?import |(?:def|class|func|const) )|^\s*[\w.[\]]+ ?:?= |[;{(]$|^\s*[\w.]+\(.*\)$/;
const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const LOOKS_LIKE_CODE = /_|[\p{Ll}\d]\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u;
const QUOTED = /"([^"\n]{12,})"|`([^`\n]{12,})`|“([^”\n]{12,})”|(?<!\w)'([^'\n]{12,})'(?!\w)/g;
const MESSAGE = /(?:Error|Exception|Warning|error|ERROR|FATAL|panic)\w*\]?:? +(.+)/;

/** Words for the work around the code, which much code has too. */
const CHORES = new Set(
  Array.from(
    wordSet(`amend approach branch changelog ci commit continue dependency deploy diff done edit git
    install lint linter main master merge message option origin pass pr proceed pull push rebase
    release request retry revert review rollback session ship squash stash suite tag test undo version`),
    stemOf,
  ),
);

interface Line {
  text: string;
  isCode: boolean;
  isFrame: boolean;
}

/** Whether a query is more than one sentence could be: several lines, a paragraph or a frame. */
export function isReport(query: string): boolean {
  const start = query.trim().slice(0, MAX_LINE_LENGTH);
  const words = start.split(/\s+/).length;
  return (
    words > SENTENCE_WORDS ||
    start.includes('\n') ||
    (words > 1 && /\.\w+(:|", line )\d/.test(start))
  );
}

export function readReport(given: string): Report {
  const lines = linesOf(given);
  const spoken = lines.map((line) => ({ ...line, text: line.text.replace(URL, ' ') }));
  const prose = spoken.filter(({ isCode }) => !isCode).map(({ text }) => text);
  const said = spoken.filter(({ isFrame }) => !isFrame);
  const title = titleOf(said).slice(0, MAX_TITLE_LENGTH);
  return {
    title,
    prose: prose.join('\n'),
    text: said.map(({ text }) => text).join('\n'),
    terms: termsIn(title, said),
    names: namesIn(said),
    locations: locationsIn(lines),
    quotes: quotesIn(said),
  };
}

/** A log that comes without a word of its own is about its last error. */
function titleOf(lines: Line[]): string {
  const first = lines[0]?.text ?? '';
  const error = LOG_LINE.test(first) && lines.findLast(({ text }) => MESSAGE.test(text));
  return error ? error.text : first;
}

/** Whether a word in lower case could tell one part of the code from another. */
export function isTopical(word: string): boolean {
  const isFiller = isStopWord(word) || isCommon(word, undefined) || CHORES.has(stemOf(word));
  return !isFiller && !/^(\d+|\w\w?)$/.test(word);
}

/** Lines that differ only in their numbers count once. */
function linesOf(given: string): Line[] {
  const seen = new Set<string>();
  const lines: Line[] = [];
  let isFenced = false;
  for (const whole of shortened(given).split(/\r\n?|\n/)) {
    const text = whole.slice(0, MAX_LINE_LENGTH).trimEnd();
    const isFrame = FRAME.test(text) && /\.\w/.test(text);
    const key = isFrame ? text : text.replace(/\d+/g, '');
    if (FENCE.test(text)) isFenced = !isFenced;
    else if (text !== '' && !seen.has(key))
      lines.push({ text, isFrame, isCode: isFenced || isFrame || CODE_LINE.test(text) });
    seen.add(key);
  }
  return lines;
}

function shortened(text: string): string {
  if (text.length <= 2 * EDGE_LENGTH) return text;
  const middle = text.slice(EDGE_LENGTH, -EDGE_LENGTH).slice(-MAX_SCANNED_LENGTH);
  const telling = new Map<string, string>();
  for (const whole of middle.split('\n')) {
    const line = whole.slice(0, MAX_TITLE_LENGTH);
    if (TELLING.test(line)) telling.set(line.replace(/\d+/g, ''), line);
  }
  const kept = [...telling.values()].slice(-MAX_TELLING_LINES);
  return [text.slice(0, EDGE_LENGTH), ...kept, text.slice(-EDGE_LENGTH)].join('\n');
}

function termsIn(title: string, lines: Line[]): Term[] {
  const language = languageOf(writtenWordsOf(title));
  const terms = new Map<string, Term & { count: number }>();
  const add = (words: string[], weight: number, inTitle: boolean): void => {
    const key = words.map(stemOf).join(' ');
    const term = terms.get(key) ?? { text: words.join(' '), weight, inTitle, count: 0 };
    term.weight = Math.max(term.weight, weight);
    term.count++;
    terms.set(key, term);
  };
  const tells = (word: string): boolean => !isStopWord(word, language) && !/^(\d+|.)$/.test(word);

  for (const { text, isCode } of lines) {
    const inTitle = title !== '' && text.startsWith(title);
    const weight = inTitle ? WEIGHT.title : isCode ? WEIGHT.code : WEIGHT.prose;
    const words = wordsOf(text);
    for (const [at, word] of words.entries()) {
      const next = words[at + 1] ?? '';
      // In a script without spaces one character says little, and most words have two.
      if (/^[^\0-\x7f]{2}$/.test(word + next) && next) add([word, next], weight, inTitle);
      if (!tells(word)) continue;
      add([word], weight * (isCommon(word, 'english') ? WEIGHT.common : 1), inTitle);
      if (inTitle && next && tells(next)) add([word, next], weight * WEIGHT.pair, inTitle);
    }
    for (const name of text.match(IDENTIFIER) ?? []) {
      const parts = LOOKS_LIKE_CODE.test(name) ? wordsOf(name) : [];
      if (parts.length > 1 && parts.length <= MAX_NAME_WORDS) add(parts, weight, inTitle);
    }
  }
  return Array.from(terms.values(), ({ count, ...term }) => ({
    ...term,
    weight: term.weight * (1 + Math.log(count) / 2),
  })).sort((a, b) => b.weight - a.weight);
}

function namesIn(lines: Line[]): Map<string, number> {
  const names = new Map<string, number>();
  for (const { text, isCode } of lines) {
    for (const { 0: name, index } of text.matchAll(IDENTIFIER)) {
      const [before = '', after = ''] = [text[index - 1], text[index + name.length]];
      const isDotted = /\w\.$/.test(text.slice(Math.max(0, index - 2), index));
      const isMarked = before === '`' || after === '(' || isDotted || LOOKS_LIKE_CODE.test(name);
      const isCapitalised = /^\p{Lu}\p{Ll}/u.test(name);
      const strength = isMarked ? (isCode ? 0.6 : 1) : isCapitalised ? 0.5 : isCode ? 0 : 0.15;
      if (name.length > 1 && strength > (names.get(name) ?? 0)) names.set(name, strength);
    }
  }
  return names;
}

function locationsIn(lines: Line[]): Location[] {
  const locations = lines.flatMap(({ text, isFrame }, at) =>
    Array.from(text.matchAll(PATH), ({ 0: path, index }): Location => {
      const line = LINE_NUMBER.exec(text.slice(index + path.length))?.[1];
      // Go names the function on the line above.
      const above = isFrame && /\.go$/.test(path) ? (lines[at - 1]?.text ?? '') : '';
      const names = `${above} ${text.replace(path, ' ')}`.match(IDENTIFIER) ?? [];
      const known = { names, isFrame, hasName: isFrame && NAMES_FUNCTION.test(text) };
      return { path: path.replaceAll('\\', '/'), line: Number(line) || undefined, ...known };
    }),
  );
  const isInnermostLast = lines.some(({ text, isFrame }) => isFrame && INNERMOST_LAST.test(text));
  return isInnermostLast ? locations.reverse() : locations;
}

/** A message has values in it that its source has not, so it is looked for a few words at a time. */
function quotesIn(lines: Line[]): Quote[] {
  const messages = lines.flatMap(({ text }) => MESSAGE.exec(text)?.[1] ?? []);
  const quoted = lines.flatMap(({ text }) => text.match(QUOTED) ?? []);
  const code = lines.filter(({ isCode }) => isCode).map(({ text }) => text);
  const prose = lines.filter(({ isCode }) => !isCode).map(({ text }) => text);
  const runs = new Map<string, Quote>();
  const add = (text: string, step: number, weight = 1): void => {
    const words = wordsOf(text);
    for (let end = QUOTE_WORDS; end < words.length + step; end += step) {
      const run = words.slice(0, end).slice(-QUOTE_WORDS);
      const isWordy = run.filter((word) => /^\D\D/.test(word)).length >= QUOTE_WORDS - 1;
      const key = run.join(' ');
      if (isWordy && run.some(isTopical) && !runs.has(key)) runs.set(key, { words: run, weight });
    }
  };
  for (const text of [...messages, ...quoted]) add(text, 2);
  for (const text of code) add(text, QUOTE_WORDS);
  // A short task may hold a message without any mark.
  if (prose.length === 1) add(prose[0]!, 2, WEIGHT.unmarked);
  return [...runs.values()];
}

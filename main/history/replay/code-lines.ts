/** A source as the lines that hunks are matched by: no comments, no layout, one kind of quote. */

export interface CodeLine {
  text: string;
  /** From 0, in the source. */
  index: number;
  /** Part of a statement that only prints, logs or stops in a debugger. */
  isDebug: boolean;
}

export interface Code {
  lines: CodeLine[];
  /** Its lines joined, without debug statements and with them. An empty line stands at each end. */
  text: string;
  wholeText: string;
  /** All its comments, in the form of a line's text. */
  comments: string;
}

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const SLASH_COMMENT = new RegExp(String.raw`(/\*[^]*?\*/|//.*)|${STRING.source}`, 'g');
const HASH_COMMENT = new RegExp(String.raw`(^[ \t]*"""[^]*?"""|#.*)|${STRING.source}`, 'gm');
/** In these, `//` is an operator or a pattern. */
const HASH_COMMENTED = /\.(pyi?|rb|rake|(ba|z)?sh)$/;

const DEBUG_CALLS = [
  String.raw`(?:console|fmt|pprint|Console|Debug|System\.(?:out|err))\.(?:[pP]+rint\w*|Write\w*|log|debug|info|warn|error|dir|table|trace)`,
  String.raw`(?:\w+\.)*_?(?:log|logger|logging|LOG|LOGGER|Log)\.(?:[dD]ebug\w*|[tT]race|[iI]nfo|Print\w*|d)`,
  String.raw`e?print(?:ln)?!?|f?printf|pprint|print_r|debugPrint|dbg!|var_dump|error_log|dump|dd|NSLog`,
  String.raw`breakpoint|i?pdb\.set_trace`,
];
const DEBUG = new RegExp(
  String.raw`^(?:import i?pdb; *)?(?:(?:${DEBUG_CALLS.join('|')})\(|(?:puts|pp?|echo) +[\w"'$@]|std::c(?:out|err)\b|(?:debugger|binding\.(?:pry|irb)|byebug|set -x|import i?pdb);?$)`,
);

/** Each save goes through its symbol's whole story again, and compares each version with several. */
const kept = new Map<string, { pattern: RegExp; code: Code }>();
const MOST_KEPT_LENGTH = 1024 * 1024;
let keptLength = 0;

export function codeOf(path: string, source: string): Code {
  const pattern = HASH_COMMENTED.test(path) ? HASH_COMMENT : SLASH_COMMENT;
  const known = kept.get(source);
  if (known?.pattern === pattern) return known.code;
  if (keptLength > MOST_KEPT_LENGTH) {
    kept.clear();
    keptLength = 0;
  }
  const code = read(source, pattern);
  kept.set(source, { pattern, code });
  keptLength += source.length;
  return code;
}

function read(source: string, pattern: RegExp): Code {
  let comments = '';
  const bare = source.replace(pattern, (match, comment?: string) => {
    comments += comment ?? '';
    return comment === undefined ? match : comment.replace(/[^\n]/g, '');
  });

  let openBrackets = 0;
  const lines = bare.split('\n').flatMap((line, index): CodeLine | [] => {
    const isDebug = openBrackets > 0 || isDebugStatement(line.trim());
    if (isDebug) openBrackets = Math.max(0, openBrackets + bracketsOpenedBy(line));
    const text = squeezed(line).replace(/[;,]$/, '');
    return text === '' ? [] : { text, index, isDebug };
  });
  const text = joined(lines.filter(({ isDebug }) => !isDebug));
  return { lines, text, wholeText: joined(lines), comments: squeezed(comments) };
}

function joined(lines: CodeLine[]): string {
  return ['', '', ...lines.map(({ text }) => text), '', ''].join('\n');
}

function isDebugStatement(line: string): boolean {
  return DEBUG.test(line) && !/\); *\S/.test(line.replace(STRING, ''));
}

function bracketsOpenedBy(line: string): number {
  const code = line.replace(STRING, '');
  return code.split('(').length - code.split(')').length;
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, '').replaceAll("'", '"');
}

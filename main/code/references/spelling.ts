/** What the text around a name says of it, where no edge does. When in doubt, it may be the symbol. */
import { readSourceText } from '../files/source-file';
import { innermostAt, modulePathOf } from '../graph/naming/symbol-names';
import { TYPE_KINDS, type Graph, type Node } from '../graph/reading/graph';
import { rowsByPosition } from '../graph/reading/stored-facts';
import { languageWithId } from '../languages';
import { textFormatOf } from '../languages/text/formats';
import { around, type FileText, type Occurrence } from './occurrences';

/** How likely a place is to use the symbol. Below `word`, it runs nothing. */
export const LIKELIHOOD = { prose: 0, word: 1, exact: 2, qualified: 3 } as const;

const MEMBER_ACCESS = /(?:(?<!\.\.)\.|->|::)\s*$/;
const QUALIFIER = /[\w$@]*(?:[)\]]?[?!]?(?:\.|->|::)[\w$]*)*$/;
const CALL = /^\s*(?:<[^()<>]*>)?\(/;
/** No word of prose, and few variables of other code, are spelt like this. */
export const DISTINCTIVE = /[a-z\d]_|_[a-z]|[a-z][A-Z]|^[A-Z\d_]{4,}$/;
const GLOBAL_OBJECT = /^(window|global(This)?|exports|module|require)$/;
const PLACEHOLDER = /\{[{%]|<%|\$\{/;
const MAX_BRACKET_DISTANCE = 2000;

/** `order.cart.` in `order.cart.total`. */
export function qualifierOf(before: string): string {
  return QUALIFIER.exec(before.slice(-60))?.[0] ?? '';
}

/** For a name in parsed code that the resolver did not link to anything of that name. */
export function mayMean(graph: Graph, target: Node, source: FileText, at: Occurrence): boolean {
  const { name, kind } = target.symbol;
  const [before, after] = around(source, at, name);
  const language = languageWithId(source.file?.language);
  const isOwnLanguage = language?.family === languageWithId(target.file.language)?.family;
  const isMember = isMemberOfType(graph, target);
  const isData = isMember && kind !== 'method';
  const isSetting = kind === 'constant' && DISTINCTIVE.test(name);
  const isLocal = (word: string): boolean => isLocalAt(graph, source, at.line, word);
  if (after.startsWith('$') || (before.endsWith('$') && !isData)) return false;

  const isCall = CALL.test(after);
  // A call with neither an edge nor an unresolved row goes to what was taken for a library. That
  // may be the project's own file, behind a path that only a bundler or the runtime knows.
  const mayBeAliased = (): boolean => isOwnLanguage && !isMember && importsFileOf(source, target);

  if (MEMBER_ACCESS.test(before)) {
    const [receiver = ''] = /^[\w$]*/.exec(qualifierOf(before)) ?? [];
    if (isCall && language?.rules.globals.has(receiver) && !GLOBAL_OBJECT.test(receiver))
      return false;
    if (DISTINCTIVE.test(name) || mayBeAliased()) return true;
    if (isCall || !isOwnLanguage) return false;
    return isMember || (!/^(\$?this|self|cls|)$/.test(receiver) && !isLocal(receiver));
  }
  // A key, a destructured member or a method of an object with no class.
  const isKey = /^\??\s*([,}:=(]|$)/.test(after) && /(^|[{,]|\b(async|get|set))\s*$/.test(before);
  if (isMember && isOwnLanguage && isKey && openBracketAt(source.text, at.offset) === '{') {
    const isValue = !language?.hasObjectLiterals && !/^\s*[:=]/.test(after) && isLocal(name);
    if (isValue) return false;
    if (isData || (language?.hasObjectLiterals && !/^\(.*\);?$/.test(after))) return true;
  }
  if (isCall) return !isLocal(name) && mayBeAliased();
  if (/^=(?!=)/.test(after) && openBracketAt(source.text, at.offset) === '(')
    return isData || isSetting;
  // A test takes a fixture by naming a parameter after it.
  if (isLocal(name)) return target.file.isTest && isFixture(graph, target) && !isMember;
  if (!isOwnLanguage) return DISTINCTIVE.test(name);
  if (!isMember || !language?.needsReceiver) return true;
  return (
    source.file !== undefined && innermostAt(graph, source.file, at.line)?.row === target.parentRow
  );
}

export function likelihoodOf(graph: Graph, target: Node, source: FileText, at: Occurrence): number {
  const [before, after] = around(source, at, target.symbol.name);
  if (!canRun(source, before, after)) return LIKELIHOOD.prose;
  const isExact =
    /[.:#|]$/.test(before) ||
    after.startsWith('(') ||
    (/["'`]$/.test(before) && /^["'`]/.test(after));
  if (!isExact) return LIKELIHOOD.word;
  const owner = graph
    .parentOf(target)
    ?.symbol.name.replace(/\.\w+$/, '')
    .toLowerCase();
  return owner && before.toLowerCase().includes(owner) ? LIKELIHOOD.qualified : LIKELIHOOD.exact;
}

export function isMemberOfType(graph: Graph, node: Node): boolean {
  if (node.symbol.kind === 'method') return true;
  const parent = graph.parentOf(node);
  return parent !== undefined && TYPE_KINDS.has(parent.symbol.kind);
}

function canRun({ path, file }: FileText, before: string, after: string): boolean {
  if (file && !file.isText) return true;
  const { id, isProse } = textFormatOf(path);
  if (PLACEHOLDER.test(before)) return true;
  const isComment = id !== 'template' && /^\s*(#|\/\/|--|;)\s/.test(before);
  // As in `class="btn-save"`.
  const isHyphenated = /[a-z]-$/.test(before) || (/^-[a-z]/.test(after) && !before.endsWith('.'));
  return !isProse && id !== 'css' && !isComment && !isHyphenated;
}

function isLocalAt(graph: Graph, { file, facts }: FileText, line: number, name: string): boolean {
  if (!file) return false;
  const rows = graph.memo(rowsByPosition, file);
  let holder = innermostAt(graph, file, line);
  while (holder) {
    if (` ${facts?.locals?.[rows.indexOf(holder.row)]} `.includes(` ${name} `)) return true;
    const parent = graph.parentOf(holder);
    holder = parent?.key === '' ? undefined : parent;
  }
  return false;
}

function importsFileOf({ text, file }: FileText, target: Node): boolean {
  const stem = modulePathOf(target.file.path).at(-1)?.replace(/\W/g, '.');
  return (
    file !== target.file &&
    new RegExp(`\\b(import|from|require)\\b.{0,200}\\b${stem}\\b`).test(text)
  );
}

function isFixture(graph: Graph, { file, symbol }: Node): boolean {
  if (symbol.kind !== 'function') return false;
  const read = readSourceText(graph.checkout.root, file.path, Infinity);
  const lines = read && 'text' in read ? read.text.split('\n', symbol.start_line + 2) : [];
  return lines.slice(symbol.start_line - 1).some((line) => /^\s*@.*fixture/.test(line));
}

function openBracketAt(text: string, offset: number): string | undefined {
  let depth = 0;
  for (let at = offset - 1; at >= Math.max(0, offset - MAX_BRACKET_DISTANCE); at--) {
    const character = text.charAt(at);
    if (')]}'.includes(character)) depth++;
    else if ('([{'.includes(character) && depth-- === 0) return character;
  }
  return undefined;
}

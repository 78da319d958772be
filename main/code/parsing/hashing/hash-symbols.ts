import type { Kernel } from '../../../../native/kernel';
import type { SyntaxTree } from '../../../../native/syntax-tree';
import { groupBy } from '../../../platform/collections';
import { fnv } from '../../../platform/hash';
import type { SymbolFact } from '../../extraction/facts';
import type { FileReader } from '../../extraction/file-reader';
import { Lines } from '../../extraction/lines';
import { isDamaged, keepsSymbols, withoutBrokenBlocks } from '../../extraction/recovery';
import type { SourceLanguage } from '../../languages/language';
import { PLAIN_LAYOUT, type Layout } from '../../languages/layout';
import { textSymbols } from '../../languages/text/symbols';
import { languageFor, readerOf } from '../extract';
import { isNotebook, placeSymbols, readNotebook } from '../notebook';
import { Tokens } from './tokens';
import { isField } from '../../model';

export interface SymbolHashes {
  /** Of its structure and tokens, with the symbols in it. Comments and layout do not count. */
  astHash: string;
  /** The same, without the symbols in it. */
  ownHash: string;
  /** As `astHash`, without its own name, so that a rename leaves it alone. */
  shapeHash: string;
  /** How many of its lines do not parse. With any, its hashes describe half-typed code. */
  brokenLines: number;
}

type Span = [start: number, end: number];

/** The symbols of a file with their hashes. Indexing needs none of this, and does not pay for it. */
export async function hashSymbols(
  path: string,
  text: string,
  kernel: Kernel,
  mapped?: string,
): Promise<(SymbolFact & SymbolHashes)[]> {
  const language = languageFor(path, text, mapped);
  if (!language || language.isManifest) return hashText(path, text);
  if (!isNotebook(path)) return hashSource(path, text, language, kernel);
  const notebook = readNotebook(text);
  const symbols = await hashSource(path, notebook.code, language, kernel);
  placeSymbols(symbols, notebook, text);
  return symbols;
}

/** In text, only the white space at the ends of lines and blank lines are layout. */
function hashText(path: string, text: string): (SymbolFact & SymbolHashes)[] {
  const symbols = textSymbols(path, text);
  const tokens = text.split('\n').map((line) => fnv(line.trimEnd()));
  const spanOf = ({ startLine, endLine }: SymbolFact): Span => [startLine - 1, endLine];
  const inner = groupBy(symbols, ({ parent }) => parent);
  return symbols.map((symbol, index) => {
    const own = without(spanOf(symbol), (inner.get(index) ?? []).map(spanOf));
    const astHash = digestOf(tokens, [spanOf(symbol)], fnv(''));
    const ownHash = digestOf(tokens, own, fnv(''));
    return { ...symbol, astHash, ownHash, shapeHash: astHash, brokenLines: 0 };
  });
}

async function hashSource(
  path: string,
  text: string,
  language: SourceLanguage,
  kernel: Kernel,
): Promise<(SymbolFact & SymbolHashes)[]> {
  const { layout = PLAIN_LAYOUT } = language;
  const parse = await kernel.parser(language.grammar);
  const tree = parse(language.prepare?.(text, parse) ?? text);
  let file = readerOf(path, tree, language);
  if (tree.hasError(0) && isDamaged(tree)) {
    const repaired = readerOf(path, parse(withoutBrokenBlocks(tree.source, parse)), language);
    if (keepsSymbols(repaired.symbols.all, file.symbols.all)) file = repaired;
  }
  const broken = [
    ...new Set([...errorLines(file.tree, layout), ...repairedLines(tree, file.tree)]),
  ];
  return hashesOf(file, layout.markup?.(text), layout, broken);
}

function hashesOf(
  { tree, symbols }: FileReader,
  markup: string | undefined,
  layout: Layout,
  broken: number[],
): (SymbolFact & SymbolHashes)[] {
  const { all: tokens, starts, ends } = new Tokens(tree, layout);
  if (markup) tokens.push(fnv(markup));
  const spans = symbols.nodes.map(([first, last]): Span => {
    if (first === 0) return [0, tokens.length];
    const start = Math.min(starts[first] ?? 0, starts[last] ?? 0);
    return [start, Math.max(ends[first] ?? 0, ends[last] ?? 0)];
  });
  const inner = symbols.all.map((): Span[] => []);
  symbols.all.forEach((symbol, index) => {
    if (!isField(symbol)) inner[symbol.parent]?.push(spans[index] ?? [0, 0]);
  });

  return symbols.all.map((symbol, index) => {
    const span = spans[index] ?? [0, 0];
    const own = without(span, inner[index] ?? []);
    const astHash = digestOf(tokens, [span]);
    const isIn = (line: number): boolean => symbol.startLine <= line && line <= symbol.endLine;
    return {
      ...symbol,
      astHash,
      ownHash: inner[index]?.length ? digestOf(tokens, own) : astHash,
      shapeHash: digestOf(tokens, [span], fnv(symbol.name)),
      brokenLines: index === 0 ? broken.length : broken.filter(isIn).length,
    };
  });
}

function without([start, end]: Span, holes: Span[]): Span[] {
  const rest: Span[] = [];
  let from = start;
  for (const [holeStart, holeEnd] of holes.sort((a, b) => a[0] - b[0])) {
    rest.push([from, Math.min(holeStart, end)]);
    from = Math.max(from, holeEnd);
  }
  return [...rest, [from, end]];
}

/** 64 bits, from two lanes that multiply by different primes. */
function digestOf(tokens: number[], spans: Span[], leftOut?: number): string {
  let high = 0x6a09e667;
  let low = 0x3c6ef372;
  for (const [start, end] of spans) {
    for (let at = start; at < end; at++) {
      const token = tokens[at] ?? 0;
      if (token === leftOut) continue;
      high = Math.imul(high ^ token, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low + token, 0x85ebca77);
      low ^= low >>> 13;
    }
  }
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}

function* errorLines(tree: SyntaxTree, { neverEmpty }: Layout): Generator<number> {
  let lines: Lines | undefined;
  const lineAt = (offset: number): number => (lines ??= new Lines(tree.source)).at(offset);
  for (let node = 0; node < tree.size; node++) {
    const type = tree.type(node);
    if (type === 'ERROR' || tree.isMissing(node)) {
      const last = lineAt(Math.max(tree.start(node), tree.end(node) - 1));
      for (let line = lineAt(tree.start(node)); line <= last; line++) yield line;
    } else if (type === neverEmpty && tree.children(node).length === 0) {
      yield lineAt(tree.start(tree.parent(node)));
    }
  }
}

/** A blanked line may have ended its symbol, so the code before it is in doubt too. */
function* repairedLines(original: SyntaxTree, repaired: SyntaxTree): Generator<number> {
  if (original === repaired) return;
  const after = repaired.source.split('\n');
  let lastCode = 1;
  for (const [index, line] of original.source.split('\n').entries()) {
    if (line !== after[index]) yield* [lastCode, index + 1];
    else if (line.trim() !== '') lastCode = index + 1;
  }
}

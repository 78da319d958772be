import type { SyntaxNode, SyntaxTree } from '../../../native/syntax-tree';
import { REGION, type RegionKind } from '../extraction/facts';
import { lineStartsOf, Lines } from '../extraction/lines';
import { words } from '../languages/language';

/** Nodes whose text the resolver does not follow: strings, markup, macros and syntax errors. */
const OPAQUE = words(`
  string string_literal raw_string raw_string_literal interpreted_string_literal template_string
  encapsed_string heredoc_body nowdoc_body text_block line_string_literal multi_line_string_literal
  multiline_string_literal verbatim_string_literal interpolated_string_expression simple_symbol
  delimited_symbol string_array symbol_array regex text token_tree preproc_arg ERROR
`);
/** Too short to hold a name between its quotes. */
const MIN_LENGTH = 3;

export type Region = [kind: RegionKind, start: number, end: number];

/** The parts of `text` that are not plain code, in order. `tree` may be of a rewritten text. */
export function regionsOf(tree: SyntaxTree, text: string, hasDocstrings: boolean): Region[] {
  const opaque = tree.nodesOfTypes(OPAQUE);
  const regions: Region[] = [];
  for (let node = 0, next = 0; node < tree.size;) {
    while ((opaque[next] ?? Infinity) < node) next++;
    const isOpaque = opaque[next] === node && tree.isNamed(node);
    if (!isOpaque && !tree.isComment(node)) {
      node++;
      continue;
    }
    const isComment = !isOpaque || (hasDocstrings && isStatement(tree, node));
    const [start, end] = [tree.start(node), tree.end(node)];
    const kind = isComment ? REGION.comment : REGION.opaque;
    if (end - start >= MIN_LENGTH) regions.push([kind, start, end]);
    node = tree.after(node);
  }
  return tree.source === text ? regions : inOriginal(regions, tree.source, text);
}

/** Two numbers for each: the gap before it, and its length with its kind in the lowest bit. */
export function packRegions(regions: readonly Region[]): number[] {
  const packed: number[] = [];
  let last = 0;
  for (const [kind, start, end] of regions) {
    packed.push(start - last, (end - start) * 2 + kind);
    last = end;
  }
  return packed;
}

function isStatement(tree: SyntaxTree, node: SyntaxNode): boolean {
  return tree.type(node) === 'string' && tree.type(tree.parent(node)) === 'expression_statement';
}

/** Rewriting keeps the numbers of lines. One that it changed was not parsed as written. */
function inOriginal(regions: Region[], parsed: string, text: string): Region[] {
  const [parsedLines, lines] = [parsed.split('\n'), text.split('\n')];
  const [parsedStarts, starts] = [lineStartsOf(parsed), lineStartsOf(text)];
  const numbers = new Lines(parsed);
  const byLine = lines.map((): Region[] => []);
  for (const [kind, start, end] of regions) {
    for (let index = numbers.at(start) - 1; index < numbers.at(end - 1); index++) {
      const [from = 0, to = 0] = [parsedStarts[index], starts[index]];
      const length = lines[index]?.length ?? 0;
      byLine[index]?.push([
        kind,
        to + Math.max(0, start - from),
        to + Math.min(length, end - from),
      ]);
    }
  }
  return lines.flatMap((line, index): Region[] => {
    const start = starts[index] ?? 0;
    if (line === parsedLines[index]) return byLine[index] ?? [];
    return [[REGION.opaque, start, start + line.length]];
  });
}

import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import type { FileReader } from '../../extraction/file-reader';
import { words } from '../../languages/language';
import { isField } from '../../model';

/** Keywords and operators that add a path through the code. Languages spell them much alike. */
const DECIDING_TOKENS = words(`
  if elif elsif elseif unless guard for foreach while until case when catch except rescue && || and or
`);
/** Decisions that have no keyword of their own. */
const DECIDING_NODES = words(
  'ternary_expression conditional_expression conditional match_arm when_entry',
);

const DECIDING = new Set([...DECIDING_TOKENS, ...DECIDING_NODES]);

/** For each symbol, its cyclomatic complexity: one, plus the decisions in its own lines. */
export function measureComplexity({ tree, lines, symbols }: FileReader): number[] {
  const owners = new Uint32Array(symbols.at(0).endLine + 1);
  symbols.all.forEach((symbol, index) => {
    if (!isField(symbol)) owners.fill(index, symbol.startLine, symbol.endLine + 1);
  });

  const decides = (node: SyntaxNode): boolean => {
    if (!tree.isNamed(node)) return DECIDING_TOKENS.has(tree.type(node));
    return DECIDING_NODES.has(tree.type(node)) && tree.childOfType(node, 'if') === NONE;
  };
  const complexity = symbols.all.map(() => 1);
  for (const node of tree.nodesOfTypes(DECIDING)) {
    if (!decides(node)) continue;
    const owner = owners[lines.at(tree.start(node))] ?? 0;
    complexity[owner] = (complexity[owner] ?? 1) + 1;
  }
  return complexity;
}

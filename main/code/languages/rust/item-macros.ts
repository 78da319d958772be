/** The grammar leaves what a macro is given as tokens. Where those are items, they are set free. */
import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { QUOTING } from './macros';

type Parse = (text: string) => SyntaxTree;

const INVOCATIONS = new Set(['macro_invocation']);
const ITEM = /\b(fn|struct|enum|trait|impl|mod|use|static|type|const|macro_rules)\b/;
const MAY_HOLD_ITEMS =
  /\w! ?(\{\s*(#|\/\/|if #|(pub|fn|struct|enum|trait|impl|mod|use|static|type|const|unsafe|async|macro_rules|\w+!)\W)|\(\s*(pub|static)\b)/;
const MAX_NESTING = 3;

/** `name! { items }` becomes `name!{} items`, if the items parse. */
export function withItemsOutsideMacros(source: string, parse: Parse, depth = 0): string {
  if (depth === MAX_NESTING || !MAY_HOLD_ITEMS.test(source)) return source;
  const tree = parse(source);
  let result = '';
  for (const node of tree.nodesOfTypes(INVOCATIONS)) {
    const tokens = tree.childOfType(node, 'token_tree');
    const name = /\w*$/.exec(tree.text(tree.child(node, 'macro')))?.[0] ?? '';
    if (tokens === NONE || QUOTING.has(name) || !isInPlaceOfItem(tree, node, name)) continue;
    const items = itemsIn(tree, tokens, name);
    if (!ITEM.test(items) || parse(items).hasError(0)) continue;
    // The space after the mark makes room for the second brace, so that no offset moves.
    const head = source.slice(result.length, tree.start(tokens));
    const end = tree.end(tokens) + Number(source[tree.end(tokens)] === ';');
    const call = head.endsWith('! ')
      ? `${head.slice(0, -1)}{}`
      : `${head.slice(0, tree.start(node) - result.length)}${blank(source.slice(tree.start(node), tree.start(tokens) + 1))}`;
    result += call + items + ' '.repeat(end - tree.end(tokens) + 1);
  }
  return result === ''
    ? source
    : withItemsOutsideMacros(result + source.slice(result.length), parse, depth + 1);
}

function isInPlaceOfItem(tree: SyntaxTree, node: SyntaxNode, name: string): boolean {
  const statement =
    tree.type(tree.parent(node)) === 'expression_statement' ? tree.parent(node) : node;
  const holder = tree.type(tree.parent(statement));
  return (
    holder === 'source_file' ||
    holder === 'declaration_list' ||
    (holder === 'block' && /^(lazy_static|thread_local)$/.test(name))
  );
}

function itemsIn(tree: SyntaxTree, tokens: SyntaxNode, name: string): string {
  const text = tree.text(tokens).slice(1, -1);
  switch (name) {
    case 'cfg_if': {
      const start = tree.start(tokens) + 1;
      let items = '';
      for (const branch of tree.children(tokens).filter((each) => tree.type(each + 1) === '{')) {
        items +=
          blank(text.slice(items.length, tree.start(branch) + 1 - start)) +
          tree.text(branch).slice(1, -1);
      }
      return items + blank(text.slice(items.length));
    }
    case 'lazy_static':
      return text.replace(/(?<=\bstatic\s+)ref\b/g, blank);
    case 'thread_local':
      // The last semicolon may be left out.
      return /;\s*$/.test(text)
        ? text
        : text.replace(
            /(?<=^\s*(pub\S* )?static \w+: [^=]*)=[^]*/,
            (value) => `;${blank(value.slice(1))}`,
          );
    case 'bitflags':
      // A set of flags is read as an enum of them.
      return text
        .replace(
          /\bstruct( \w+)(\s*:\s*[\w:]+)/g,
          (_, type: string, bits: string) => `enum  ${type}${blank(bits)}`,
        )
        .replace(/\bconst( \w+\s*=[^;]*);/g, '     $1,');
    default:
      return text;
  }
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { draftDeclaration, type Draft, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import type { SymbolKind } from '../../model';
import { readClass } from './classes';
import { readFunction, receiverOfConstructor } from './functions';
import { isFunctionLiteral, unwrapped } from './names';

// A function or class that is assigned to a name is known by that name, and shares its symbol.

const FUNCTION_WRAPPER =
  /(^|\.)(memo|forwardRef|useCallback|observer|debounce|throttle|memoize|once)$/;

export function symbolKindOfValue(tree: SyntaxTree, value: SyntaxNode): SymbolKind | undefined {
  const inner = unwrapped(tree, value);
  if (isFunctionLiteral(tree, inner)) return 'function';
  if (tree.type(inner) === 'class') return 'class';
  const isWrapped =
    tree.type(inner) === 'call_expression' &&
    FUNCTION_WRAPPER.test(tree.text(tree.child(inner, 'function')));
  return isWrapped
    ? symbolKindOfValue(tree, tree.firstChild(tree.child(inner, 'arguments')))
    : undefined;
}

/** Where the signature of `name = value` ends: at a function's body, or at a value of many lines. */
export function signatureEndOf(tree: SyntaxTree, value: SyntaxNode): SyntaxNode {
  const body = tree.child(unwrapped(tree, value), 'body');
  if (body !== NONE) return body;
  return tree.text(value).includes('\n') ? value : NONE;
}

export function readNamedValue(
  file: FileReader,
  value: SyntaxNode,
  holder: DraftDeclaration,
  receiver?: Draft,
): Draft {
  const { tree } = file;
  const isFunction = isFunctionLiteral(tree, value);
  if (!isFunction && tree.type(value) !== 'class') return file.visit(value);

  const literal = draftDeclaration(isFunction ? 'function' : 'class', holder.name);
  literal.symbol = holder.symbol;
  if (!isFunction) return readClass(file, value, literal);
  if (tree.type(value) === 'arrow_function') return readFunction(file, value, literal);
  return readFunction(file, value, literal, receiver ?? receiverOfConstructor(literal));
}

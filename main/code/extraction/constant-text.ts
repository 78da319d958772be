/** Keeps the text of constants, so that a route in another file can be built from them. */
import { NONE, type SyntaxNode, type SyntaxTree } from '../../../native/syntax-tree';
import { literalOf, NOTHING, type Draft, type DraftDeclaration } from './drafts';
import type { FileReader } from './file-reader';

const PATH_TEXT = /^[\w/{}<>:.*~$@[\]-]{0,200}$/;
const FIXED_FIELD = /\b(final|const|readonly)\b|^[^a-z=]*[A-Z][A-Z\d_]*\s*[:=]/;
const VALUE_HOLDER = /declarat|_spec$|_item$|assignment$|definition$|^(const|property)_element$/;
const WRAPPER = /^(expression_list|(parenthesized|as|satisfies)_expression)$/;
const MAX_TABLE_ENTRIES = 100;

export const INTERPOLATION = /^(interpolation|template_substitution|variable_name)$/;
export const QUOTES = /^:|^[a-zA-Z@$]*#*["'`]+|["'`]+#*$/g;
export const NAME_OR_MEMBER =
  /identifier$|^(constant|name|attribute|field_access|scope_resolution|(member(_access)?|selector|navigation|class_constant_access)_expression)$/;

export function keepConstantTexts(file: FileReader): void {
  const { symbols } = file;
  for (const root of file.roots) {
    const kind = symbols.all[root.symbol ?? 0]?.kind;
    if (kind !== 'constant' && kind !== 'variable') continue;
    keep(file, root, valueIn(file.tree, symbols.nodes[root.symbol ?? 0]?.[1] ?? NONE));
  }
  for (const [field, { node, kind, name }] of file.fields.found) {
    const signature = symbols.all[field.symbol ?? -1]?.signature ?? '';
    const isFixed =
      kind === 'enum_member' || name === name.toUpperCase() || FIXED_FIELD.test(signature);
    if (isFixed) keep(file, field, valueIn(file.tree, node));
  }
}

export function textLiteral(text: string): Draft {
  return ['literal', NOTHING, text];
}

/** A string's own text and the nodes that it interpolates, in order. */
export function piecesOfString(tree: SyntaxTree, node: SyntaxNode): (string | SyntaxNode)[] {
  const pieces: (string | SyntaxNode)[] = [];
  let from = tree.start(node);
  for (const child of tree.children(node)) {
    if (!INTERPOLATION.test(tree.type(child))) continue;
    const inner = tree.children(child).find((each) => !/brace/.test(tree.type(each))) ?? NONE;
    pieces.push(tree.source.slice(from, tree.start(child)), inner);
    from = tree.end(child);
  }
  if (pieces.length === 0) return [tree.text(node).replace(QUOTES, '')];
  pieces[0] = String(pieces[0]).replace(/^[a-zA-Z@$]*["'`]+/, '');
  return [...pieces, tree.source.slice(from, tree.end(node)).replace(/["'`]+$/, '')];
}

function keep(file: FileReader, constant: DraftDeclaration, node: SyntaxNode): void {
  const { tree } = file;
  while (WRAPPER.test(tree.type(node))) node = tree.firstChild(node);
  if (tree.type(node) !== 'object') return void (constant.text = partsOf(file, node));
  const entries = tree.children(node);
  const table = literalOf(file.values[node] ?? NOTHING);
  for (const entry of entries.length > MAX_TABLE_ENTRIES ? [] : entries) {
    const key = file.fieldText(entry, 'key');
    const property = table?.members?.find(({ name }) => name === key);
    if (property) keep(file, property, tree.child(entry, 'value'));
  }
}

/** Nothing if the statement declares several names, since the value may be another's. */
function valueIn(tree: SyntaxTree, definition: SyntaxNode): SyntaxNode {
  const parts = tree.children(definition);
  const last = parts.at(-1) ?? NONE;
  if (
    parts.length > 1 &&
    tree.type(last) === tree.type(parts.at(-2) ?? NONE) &&
    VALUE_HOLDER.test(tree.type(last))
  )
    return NONE;
  if (VALUE_HOLDER.test(tree.type(last))) return valueIn(tree, last);
  const isList = tree.type(last) === 'expression_list' && tree.children(last).length > 1;
  return tree.childOfType(definition, '=') === NONE || isList ? NONE : last;
}

function partsOf(file: FileReader, node: SyntaxNode, depth = 0): Draft[] | undefined {
  const { tree } = file;
  const type = tree.type(node);
  if (NAME_OR_MEMBER.test(type)) return file.values[node] && [file.values[node]];
  let pieces: (string | SyntaxNode)[];
  if (type.includes('string') && type !== 'concatenated_string')
    pieces = piecesOfString(tree, node);
  else if (/^binary/.test(type) && /^[+.]$/.test(file.fieldText(node, 'operator')))
    pieces = tree.children(node);
  else return undefined;

  const parts: Draft[] = [];
  for (const piece of depth < 8 ? pieces : [NONE]) {
    const own =
      typeof piece === 'number'
        ? partsOf(file, piece, depth + 1)
        : PATH_TEXT.test(piece) && !/\$\w/.test(piece) && [textLiteral(piece)];
    if (!own) return undefined;
    parts.push(...own);
  }
  return parts;
}

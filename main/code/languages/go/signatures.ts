import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  builtin,
  draftDeclaration,
  NOTHING,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { isExported } from './imports';

const SYNONYMS = new Map([
  ['byte', 'uint8'],
  ['rune', 'int32'],
  ['any', 'interface{}'],
]);

/** Gives a function its parameters and results. Their names are bound for its body, if it has one. */
export function readSignature(
  file: FileReader,
  node: SyntaxNode,
  target: DraftDeclaration,
): Draft[] {
  const { tree } = file;
  const result = tree.child(node, 'result');
  target.flags |= Flag.Typed;
  target.parameters = readParameters(file, tree.child(node, 'parameters'));
  const results =
    tree.type(result) === 'parameter_list'
      ? readParameters(file, result).flatMap(({ values = [] }) => values)
      : [result === NONE ? NOTHING : file.visit(result)];
  target.values = results.length > 1 ? [builtin('[results]', ...results)] : results;
  return results;
}

export function readParameters(file: FileReader, list: SyntaxNode): DraftDeclaration[] {
  const { tree } = file;
  const body = tree.child(tree.parent(list), 'body');
  return tree.children(list).flatMap((group) => {
    const isRest = tree.type(group) === 'variadic_parameter_declaration';
    const type = file.visitField(group, 'type');
    return namesIn(tree, group).map((name) => {
      const parameter =
        name === NONE || body === NONE
          ? draftDeclaration('parameter')
          : file.declare('parameter', tree.text(name), { from: tree.start(body) });
      parameter.flags = Flag.Typed | (isRest ? Flag.Rest : 0);
      parameter.values = [isRest ? builtin('[slice]', type) : type];
      return parameter;
    });
  });
}

/** A method's types as text, so that it can be compared with an interface's. */
export function shapeOf(file: FileReader, method: SyntaxNode): string {
  // Only its own package can implement a method that is not exported.
  const scope = isExported(file.fieldText(method, 'name')) ? '' : (file.module.package ?? '');
  return scope + signatureText(file, method);
}

function signatureText(file: FileReader, node: SyntaxNode): string {
  const { tree } = file;
  const listText = (list: SyntaxNode): string => {
    if (tree.type(list) !== 'parameter_list') return typeText(file, list);
    const types = tree.children(list).flatMap((group) => {
      const dots = tree.type(group) === 'variadic_parameter_declaration' ? '...' : '';
      const text = dots + typeText(file, tree.child(group, 'type'));
      return namesIn(tree, group).map(() => text);
    });
    return types.join();
  };
  return `(${listText(tree.child(node, 'parameters'))})(${listText(tree.child(node, 'result'))})`;
}

/** Packages are left out, since each file may call them what it likes. */
function typeText(file: FileReader, type: SyntaxNode): string {
  const { tree } = file;
  let text = '';
  for (let node = type; node !== NONE && node < tree.after(type);) {
    const kind = tree.type(node);
    const isLeaf = tree.after(node) === node + 1;
    const isSkipped = kind === 'package_identifier' || kind === '.' || tree.isComment(node);
    if (kind === 'function_type') text += `func${signatureText(file, node)}`;
    else if (isLeaf && !isSkipped) text += wordFor(file, tree.text(node));
    node = kind === 'function_type' ? tree.after(node) : node + 1;
  }
  return text;
}

function wordFor({ scope }: FileReader, word: string): string {
  return scope.find(word)?.kind === 'typeParameter' ? '?' : (SYNONYMS.get(word) ?? word);
}

/** One for each parameter of a group, also where it has no name. */
function namesIn(tree: SyntaxTree, group: SyntaxNode): SyntaxNode[] {
  const names = tree.children(group, 'name');
  return names.length > 0 ? names : [NONE];
}

import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  builtin,
  declared,
  draftDeclaration,
  NOTHING,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { declareItem } from './items';
import { bindPattern } from './patterns';
import { inGenericItem } from './type-declarations';

const readFreeFunction: Visitor = (file, node) =>
  readFunction(file, node, declareItem(file, node, 'function', 'function'));

// A closure sees only the names above it, so every scope here is that of a block.
export const functionVisitors: Visitors = {
  function_item: readFreeFunction,
  function_signature_item: readFreeFunction,

  closure_expression(file, node) {
    const closure = draftDeclaration('function');
    file.inScope('block', () => {
      closure.parameters = readParameters(file, node);
      const annotation = file.tree.child(node, 'return_type');
      const result = file.visitField(node, 'body');
      closure.values = [annotation === NONE ? result : file.visit(annotation)];
    });
    return declared(closure);
  },
};

export function readFunction(file: FileReader, node: SyntaxNode, target: DraftDeclaration): void {
  const { tree } = file;
  inGenericItem(file, node, target, () => {
    const annotation = tree.child(node, 'return_type');
    const result = annotation === NONE ? NOTHING : file.visit(annotation);
    const isAsync =
      tree.childOfType(tree.childOfType(node, 'function_modifiers'), 'async') !== NONE;
    target.flags |= Flag.Typed;
    target.values = [isAsync ? builtin('Future', result) : result];
    target.parameters = readParameters(file, node);
    file.visitField(node, 'body');
  });
}

/** Callers of a method do not pass `self`, so it is left out. */
function readParameters(file: FileReader, owner: SyntaxNode): DraftDeclaration[] {
  const { tree } = file;
  const list = tree.child(owner, 'parameters');
  const parameters: DraftDeclaration[] = [];
  // A bare `_` has no name in the grammar, but still takes a position.
  for (let node = list + 1; node < tree.after(list); node = tree.after(node)) {
    const type = tree.type(node);
    if ((!tree.isNamed(node) && type !== '_') || /^(self_|attribute)|comment$/.test(type)) continue;
    const pattern = type === 'parameter' ? tree.child(node, 'pattern') : node;
    if (tree.type(pattern) === 'self') continue;
    const parameter = draftDeclaration('parameter', '', type === 'parameter' ? Flag.Typed : 0);
    if (type === 'parameter') parameter.values = [file.visitField(node, 'type')];
    bindPattern(file, pattern, declared(parameter), tree.end(list));
    parameters.push(parameter);
  }
  return parameters;
}

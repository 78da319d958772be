import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import { builtin, UNKNOWN, type Draft, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { readType } from './types';

export interface Parameter {
  name: string;
  flags: number;
  value?: Draft;
}

/** Annotations and defaults belong to the scope around the function, so they are read first. */
export function readParameters(file: FileReader, list: SyntaxNode): Parameter[] {
  return file.tree
    .children(list)
    .filter((node) => !file.tree.type(node).endsWith('_separator'))
    .map((node) => readParameter(file, node));
}

/** `receiver` is what a method's first parameter holds. Callers do not pass that one. */
export function bindParameters(
  file: FileReader,
  callable: DraftDeclaration,
  parameters: Parameter[],
  receiver?: Draft,
): void {
  callable.parameters = [];
  for (const [position, { name, flags, value }] of parameters.entries()) {
    if (receiver && position === 0 && !(flags & Flag.Rest)) {
      file.scope.receiver = receiver;
      file.declare('variable', name, { from: 0 }).values = [receiver];
      continue;
    }
    const parameter = file.declare('parameter', name, { from: 0 });
    parameter.flags = flags;
    if (value) parameter.values = [value];
    callable.parameters.push(parameter);
  }
}

function readParameter(file: FileReader, node: SyntaxNode): Parameter {
  const { tree } = file;
  const stars = /^\**/.exec(tree.source.slice(tree.start(node), tree.start(node) + 2))?.[0];
  let nameNode = node;
  while (nameNode !== NONE && tree.type(nameNode) !== 'identifier') {
    nameNode = tree.firstChild(nameNode);
  }
  const name = tree.text(nameNode);
  const annotation = tree.child(node, 'type');
  const type = annotation === NONE ? undefined : readType(file, annotation);
  const initial = tree.child(node, 'value');
  const fallback = initial === NONE ? undefined : file.visit(initial);

  if (stars) {
    const items = type ?? UNKNOWN;
    const value = stars === '*' ? builtin('list', items) : builtin('dict', builtin('str'), items);
    return { name, flags: Flag.Rest | Flag.Typed, value };
  }
  const flags = (type ? Flag.Typed : 0) | (fallback ? Flag.Optional : 0);
  return { name, flags, value: type ?? fallback };
}

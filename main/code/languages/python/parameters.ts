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
  const parameters: Parameter[] = [];
  let isAfterStar = false;
  for (const node of file.tree.children(list)) {
    const type = file.tree.type(node);
    if (type === 'positional_separator')
      for (const each of parameters) each.flags |= Flag.ByPosition;
    else if (type === 'keyword_separator') isAfterStar = true;
    else {
      const parameter = readParameter(file, node);
      if (isAfterStar) parameter.flags |= Flag.ByName;
      if (parameter.flags & Flag.Rest) isAfterStar = true;
      parameters.push(parameter);
    }
  }
  return parameters;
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
      if (receiver[0] === 'self') callable.flags |= Flag.TakesReceiver;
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
    return { name, flags: Flag.Rest | Flag.Typed | (stars === '*' ? 0 : Flag.ByName), value };
  }
  const flags = (type ? Flag.Typed : 0) | (fallback ? Flag.Optional : 0);
  return { name, flags, value: type ?? fallback };
}

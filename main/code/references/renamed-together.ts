import type { Graph, Node } from '../graph/reading/graph';
import type { ReferenceRole } from '../graph/results';
import { isField } from '../model';
import { isMemberOfType } from './spelling';

/** A method's overrides and what it overrides, a type's constructors, a property's other halves. */
export function renamedTogether(
  graph: Graph,
  target: Node,
  namesakes: Node[],
): Map<number, ReferenceRole> {
  const related = new Set([target]);
  for (const node of related) {
    const sites = [...graph.incoming(node, ['overrides']), ...graph.outgoing(node, ['overrides'])];
    for (const site of sites) related.add(site.node);
  }
  const own = new Map([...related].map(({ row }): [number, ReferenceRole] => [row, 'override']));
  for (const other of [target, ...namesakes]) {
    const isSame =
      other.file === target.file &&
      other.symbol.qualified_name === target.symbol.qualified_name &&
      (isField(other.symbol) === isField(target.symbol) || [other, target].some(isAttribute)) &&
      (other === target || !other.key.endsWith(')'));
    const isConstructor = other.parentRow === target.row && isMemberOfType(graph, other);
    if (isSame || isConstructor) own.set(other.row, 'definition');
  }
  return own;
}

/** Ruby's `attr_reader :size` reads `@size`. Other methods only share a name with a field. */
function isAttribute({ symbol }: Node): boolean {
  return symbol.kind === 'method' && symbol.signature.startsWith('attr_');
}

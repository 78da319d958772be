import { clipped } from '../../../platform/wording';
import type { Graph, Node } from '../../graph/reading/graph';
import { addressOf } from '../../graph/text';
import { endpointsAt } from '../http/routes';
import type { CodeSymbol } from '../../model';
import type { ProcessKind } from './flow-steps';

export interface Process {
  /** That of its entry point. */
  id: string;
  /** For an endpoint, the method and the full path. */
  name: string;
  kind: ProcessKind;
  entry: CodeSymbol;
}

export function processAt(graph: Graph, node: Node, kind: ProcessKind): Process {
  const [route] = endpointsAt(graph, node);
  const name = route ? `${route.method} ${route.path}` : node.symbol.qualified_name;
  return { id: node.symbol.id, name, kind, entry: node.symbol };
}

export function processLine({ name, kind, entry }: Process): string {
  return kind === 'endpoint'
    ? `${clipped(name, 200)} (${entry.file_path}:${entry.start_line})`
    : `${addressOf(entry)} (${kind})`;
}

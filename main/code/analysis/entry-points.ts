import type { Graph, Node } from '../graph/reading/graph';
import { markedHandlersOf } from './http/routes';

export type EntryKind = 'endpoint' | 'main' | 'command' | 'handler';

/** A function or method fits a rule when it matches every pattern that the rule gives. */
interface EntryRule {
  kind: EntryKind;
  name: RegExp;
  /** The name of its class. */
  owner?: RegExp;
  path?: RegExp;
  signature?: RegExp;
}

const RUNS = /^(handle|run|execute|invoke|call|perform)(_?async)?$/i;

const RULES: readonly EntryRule[] = [
  { kind: 'main', name: /^([mM]ain|w?WinMain|wmain)$/ },
  { kind: 'command', name: /^handle(_\w*(label|config))?$/, path: /\bmanagement\/commands\// },
  { kind: 'command', name: RUNS, owner: /\wCommand$/ },
  { kind: 'command', name: /^run/i, signature: /\*cobra\.Command, \w+ \[\]string|\*cli\.Context/ },
  { kind: 'handler', name: RUNS, owner: /\w(Job|Worker|Consumer|Listener)$/ },
  { kind: 'handler', name: /^(lambda_?)?handler$/i, signature: /\(\{?\s*_?event\b/ },
  { kind: 'handler', name: /^(ServeHTTP|handleRequest|do(Get|Post|Put|Delete)|do_[A-Z]+)$/ },
  { kind: 'handler', name: /^(__call__|app(lication)?)$/, signature: /\benviron,|scope\b.*send\b/ },
  { kind: 'handler', name: /^(load|handle\w*)$/, path: /(\+(page|layout)|\bhooks)(\.\w+)+$/ },
  { kind: 'handler', name: /^middleware$/, path: /(^|\/)middleware\.[jt]s$/ },
  { kind: 'handler', name: /^[A-Z]/, signature: /\*\w+\.\w+Request\) \(\*\w+\.\w+, error\)/ },
];

/** Whether something outside the repository's own code runs this: a runtime, a framework, a user. */
export function isEntryPoint(graph: Graph, node: Node): boolean {
  return entryKindOf(graph, node) !== undefined;
}

export function entryKindOf(graph: Graph, node: Node): EntryKind | undefined {
  const { kind, name, signature, qualified_name } = node.symbol;
  if (kind === 'endpoint') return 'endpoint';
  if (kind !== 'function' && kind !== 'method') return undefined;
  const owner = qualified_name.split('.').at(-2) ?? '';
  const rule = RULES.find(
    (each) =>
      each.name.test(name) &&
      each.owner?.test(owner) !== false &&
      each.path?.test(node.file.path) !== false &&
      each.signature?.test(signature) !== false,
  );
  return markedHandlersOf(graph).get(node.row) ?? rule?.kind;
}

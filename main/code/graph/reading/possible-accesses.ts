/** Possible uses of fields: `receiver.name` on an unknown receiver meets the fields of that name. */
import { languageOf } from '../../languages';
import { IS_FIELD, isField } from '../../model';
import { byPlace, type FileNode, type Graph, type Node } from './graph';
import { affinity, familyOf, MAX_GUESSES, sees } from './possible-calls';

export interface UnresolvedAccess {
  file: FileNode;
  sourceRow: number;
  name: string;
  line: number;
  kind: 'reads' | 'writes';
  receiver: string;
}

type AccessRow = [number, number, string, number, UnresolvedAccess['kind'], string];

const ACCESSES = 'SELECT file_id, source_id, name, line, kind, receiver FROM unresolved_accesses';
/** A constant is often reached through an object that holds the settings. */
const ACCESSIBLE = `checkout_id = ? AND name = ? COLLATE NOCASE AND name = ?
  AND (${IS_FIELD} OR is_property OR (kind = 'constant' AND name = upper(name)))`;

/** The unresolved accesses that could mean this symbol, however unlikely. */
export function accessesLike(graph: Graph, node: Node): UnresolvedAccess[] {
  const { kind, name } = node.symbol;
  if (kind !== 'method' && kind !== 'constant' && !isField(node.symbol)) return [];
  const accesses = accessesNamed(graph, name, node.file.path);
  return accesses.length > 0 && graph.memo(accessibleNamed, name).includes(node) ? accesses : [];
}

/** Those in the language family of `path`. */
export function accessesNamed(graph: Graph, name: string, path: string): UnresolvedAccess[] {
  const all = graph.memo(allAccessesNamed, name);
  const family = all.length > 0 && languageOf(path)?.family;
  return all.filter(({ file }) => familyOf(graph, file) === family);
}

export function accessesIn(graph: Graph, file: FileNode): UnresolvedAccess[] {
  return accessesWhere(graph, 'file_id = ?', file.row);
}

/** All the symbols that an access could mean. Source never uses a test's fields. */
export function fieldsLike(graph: Graph, { file, name }: UnresolvedAccess): Node[] {
  const family = familyOf(graph, file);
  const pools = graph.memo(poolsNamed, name);
  const key = `${family} ${file.isTest}`;
  return (pools[key] ??= graph
    .memo(accessibleNamed, name)
    .filter((node) => familyOf(graph, node.file) === family && (file.isTest || !node.file.isTest)));
}

function poolsNamed(): Record<string, Node[]> {
  return {};
}

/** The likeliest targets of an access, best first. */
export function fieldGuessesFor(graph: Graph, access: UnresolvedAccess): Node[] {
  return graph.memo(guessFields, access);
}

/** Names such as `id` are on most objects, libraries' too, so a crowd of them needs more evidence. */
function guessFields(graph: Graph, access: UnresolvedAccess): Node[] {
  const pool = fieldsLike(graph, access);
  // `order` and `last_order` are likely to hold an `Order`.
  const receiver = lettersOf(access.receiver);
  let likely = pool.filter((node) => {
    const owner = graph.memo(ownerLettersOf, node);
    return owner.length > 1 && receiver.endsWith(owner);
  });
  // A receiver such as `User` is a class itself, and none of these.
  if (likely.length === 0 && !/^[A-Z][a-z]/.test(access.receiver)) {
    likely =
      pool.length > MAX_GUESSES ? pool.filter(({ file }) => sees(graph, access.file, file)) : pool;
  }
  const nearness = (node: Node): number => affinity(graph, access.file, node.file);
  return likely.toSorted((a, b) => nearness(b) - nearness(a)).slice(0, MAX_GUESSES);
}

function ownerLettersOf(_: Graph, { symbol }: Node): string {
  return lettersOf(symbol.qualified_name.split('.').at(-2));
}

function lettersOf(name = ''): string {
  return name.toLowerCase().replace(/[^\p{L}]/gu, '');
}

function accessibleNamed(graph: Graph, name: string): Node[] {
  return graph.nodesWhere(ACCESSIBLE, graph.checkout.id, name, name).sort(byPlace);
}

function allAccessesNamed(graph: Graph, name: string): UnresolvedAccess[] {
  return accessesWhere(graph, 'checkout_id = ? AND name = ?', graph.checkout.id, name);
}

function accessesWhere(graph: Graph, condition: string, ...values: unknown[]): UnresolvedAccess[] {
  const rows = graph.rows<AccessRow>(`${ACCESSES} WHERE ${condition}`, ...values);
  return rows.map(([fileRow, sourceRow, name, line, kind, receiver]) => {
    return { file: graph.file(fileRow), sourceRow, name, line, kind, receiver };
  });
}

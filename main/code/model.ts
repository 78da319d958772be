/** The words of the graph, as every layer and outside programs use them. */

export const SYMBOL_KINDS = [
  'module',
  'namespace',
  'function',
  'method',
  'class',
  'struct',
  'interface',
  'trait',
  'enum',
  'type',
  'constant',
  'variable',
  'field',
  'enum_member',
  'endpoint',
  'section',
  'key',
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

/**
 * A field or an enum's member. It is only ever the target of an edge, and its lines also belong to
 * the symbol around them, which is what history, search and the analyses go by.
 */
export function isField({ kind }: { kind: SymbolKind }): boolean {
  return kind === 'field' || kind === 'enum_member';
}

/** The same as a condition on a row of `symbols`. */
export const IS_FIELD = "symbols.kind IN ('field', 'enum_member')";

/** A heading or a key of a file that is not code. */
export function isTextKind(kind: SymbolKind): boolean {
  return kind === 'section' || kind === 'key';
}

export const EDGE_KINDS = [
  'calls',
  'references',
  'reads',
  'writes',
  'imports',
  'extends',
  'implements',
  'overrides',
  'uses_type',
  'contains',
] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

/** `confirmed` follows from scopes, imports and known types; `possible` is a plausible match. */
export type Certainty = 'confirmed' | 'possible';

export interface CodeSymbol {
  id: string;
  name: string;
  qualified_name: string;
  kind: SymbolKind;
  file_path: string;
  start_line: number;
  end_line: number;
  signature: string;
}

/** An id says where a symbol is and what it is called, so edits to its body leave it alone. */
export function symbolId(filePath: string, key: string): string {
  return key === '' ? filePath : `${filePath}:${key}`;
}

export interface SymbolChange {
  id: string;
  qualified_name: string;
  kind: SymbolKind;
  change: 'added' | 'changed' | 'removed';
}

export interface FileActivity {
  file_path: string;
  change: 'added' | 'changed' | 'removed';
  symbols: SymbolChange[];
}

import { maskDeep, maskSecrets } from '../../platform/secrets';
import { symbolId, type SymbolFact, type SymbolHashes, type SymbolKind } from '../../code';

export type ParsedSymbol = SymbolFact & SymbolHashes;

/** One symbol in one version of its file. */
export interface Version {
  id: string;
  parentId: string | undefined;
  path: string;
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  startLine: number;
  endLine: number;
  signature: string;
  hash: string;
  ownHash: string;
  shapeHash: string;
  isBroken: boolean;
  /** Null once it has been forgotten. */
  source: string | null;
  /** The lines of the comment above it. */
  doc?: string[];
}

export interface Outline {
  /** The module comes first. */
  versions: Version[];
  brokenLines: number;
  /** Its hashes are those of masked text, as the real one is gone. */
  isInexact?: true;
}

export const NO_OUTLINE: Outline = { versions: [], brokenLines: 0 };

const CONFLICT = /^<{7} .*\n([^]*?)(?:^\|{7}(?: .*)?\n[^]*?)?^={7}\n[^]*?^>{7} .*\n?/gm;

/** Its words are masked. Its hashes are those of the real code, so a new credential is a change. */
export function outlineOf(path: string, text: string, parsed: ParsedSymbol[]): Outline {
  const masked = maskSecrets(text);
  const symbols = masked === text ? parsed : maskDeep(parsed);
  const lines = masked.split('\n');
  const versions = symbols.map((symbol, index): Version => {
    const { key, name, qualifiedName, kind, startLine, endLine, signature, ownHash } = symbol;
    const parent = symbols[symbol.parent];
    const about = { path, name, qualifiedName, kind, startLine, endLine, signature, ownHash };
    // A module is its top-level code alone, or every save would store the whole file.
    const isModule = index === 0;
    const own = isModule
      ? topLevelLinesOf(lines, symbols).map((place) => lines[place])
      : lines.slice(startLine - 1, endLine);
    return {
      ...about,
      id: symbolId(path, key),
      parentId: parent && symbolId(path, parent.key),
      hash: isModule ? ownHash : symbol.astHash,
      shapeHash: isModule ? ownHash : symbol.shapeHash,
      isBroken: symbol.brokenLines > 0,
      source: own.join('\n'),
      doc: lines.slice(symbol.docLine - 1, startLine - 1),
    };
  });
  return { versions, brokenLines: symbols[0]?.brokenLines ?? 0 };
}

/**
 * What to take a save for. In a file that has just stopped parsing, a symbol that is broken or
 * missing is being typed, and keeps its last whole version.
 */
export function withoutHalfTyped(before: Outline, after: Outline): Outline {
  if (after.brokenLines <= before.brokenLines) return after;
  const known = new Set(before.versions.map(({ id }) => id));
  const present = new Map(after.versions.map((version) => [version.id, version]));
  const kept = before.versions.map((old) => {
    const version = present.get(old.id);
    return version && !version.isBroken ? version : old;
  });
  // A stray bracket moves methods out of their class, where they would look new.
  const isComplete = before.versions.every(({ id }) => present.has(id));
  const added = after.versions.filter(({ id, isBroken }) => !known.has(id) && !isBroken);
  return { versions: isComplete ? [...kept, ...added] : kept, brokenLines: before.brokenLines };
}

/** For an outline that was parsed from masked text: what reads the same later has its real hashes. */
export function withHashesFrom(later: Outline, masked: Outline): Outline {
  const byId = new Map(later.versions.map((version) => [version.id, version]));
  const versions = masked.versions.map((version) => {
    const same = byId.get(version.id);
    return same?.source === version.source ? same : version;
  });
  return { ...masked, versions };
}

/** The text with each conflict of a merge settled for the side that was there before. */
export function ourSideOf(text: string): string {
  return text.includes('<<<<<<< ') ? text.replace(CONFLICT, '$1') : text;
}

/** The indexes of the lines that are not blank, and belong to no symbol. */
export function topLevelLinesOf(lines: string[], symbols: ParsedSymbol[]): number[] {
  const isTaken = new Uint8Array(lines.length);
  for (const { parent, docLine, endLine } of symbols) {
    if (parent === 0) isTaken.fill(1, docLine - 1, endLine);
  }
  return [...lines.keys()].filter((index) => !isTaken[index] && lines[index]?.trim() !== '');
}

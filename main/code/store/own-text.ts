import { FNV_BASIS, fnvStep } from '../../platform/hash';
import type { SymbolFact } from '../extraction/facts';
import { isField } from '../model';

const NEWLINE = 10;

/**
 * A hash for each symbol, of the lines that are its own: not blank, and not those of a symbol in
 * it. Editing a method then changes that method alone, and moving it changes nothing.
 */
export function ownTextHashes(text: string, symbols: readonly SymbolFact[]): number[] {
  const lines = lineHashes(text);
  const children = symbols.map((): SymbolFact[] => []);
  for (const symbol of symbols) if (!isField(symbol)) children[symbol.parent]?.push(symbol);

  return symbols.map(({ docLine, endLine }, index) => {
    const own = lines.slice(docLine - 1, endLine);
    for (const child of children[index] ?? []) {
      const inside = child.endLine >= docLine;
      if (inside) own.fill(0, Math.max(0, child.docLine - docLine), child.endLine - docLine + 1);
    }
    return own.reduce((hash, line) => (line === 0 ? hash : fnvStep(hash, line)), FNV_BASIS);
  });
}

/** Zero for an empty line. */
function lineHashes(text: string): number[] {
  const hashes: number[] = [];
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === NEWLINE) hashes.push(hash);
    hash = code === NEWLINE ? 0 : fnvStep(hash, code);
  }
  hashes.push(hash);
  return hashes;
}

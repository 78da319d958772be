import type { SymbolFact } from '../extraction/facts';

/** Gives each line to the innermost symbol that holds it, and the rest to the module. */
export function ownTextsOf(text: string, symbols: readonly SymbolFact[]): string[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);

  const owners = new Int32Array(starts.length);
  symbols.forEach(({ docLine, endLine }, index) => owners.fill(index, docLine - 1, endLine));

  const texts = symbols.map(() => '');
  let first = 0;
  for (let line = 1; line <= owners.length; line++) {
    const owner = owners[first] ?? 0;
    if (owners[line] === owner) continue;
    texts[owner] += text.slice(starts[first], starts[line]);
    first = line;
  }
  return texts;
}

import type { Command } from './commands';
import type { Hit, Hits } from './search';

/** One row of the palette. */
export type Choice = { group: string } & ({ hit: Hit } | { command: Command });

export function arrange(
  text: string,
  hits: Hits,
  commands: Command[],
  recent: Hit[],
  notes: Choice[] = [],
): Choice[] {
  const named = (group: string, list: Hit[]): Choice[] => list.map((hit) => ({ group, hit }));
  const actions = commands.map((command) => ({ group: 'Commands', command }));
  if (text === '') return [...named('Recent', recent), ...actions];

  const symbols = [...named('Symbols', hits.byName), ...notes, ...named('In code', hits.inCode)];
  // Enter opens a symbol of exactly this name, even if a command begins the same way.
  const isSymbolsName = hits.byName[0]?.symbol.name.toLowerCase() === text.toLowerCase();
  return isSymbolsName ? [...symbols, ...actions] : [...actions, ...symbols];
}

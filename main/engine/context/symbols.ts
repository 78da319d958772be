import { Query, readReport, surePlaces, type QueryServices } from '../../code';
import { withDeadEnds } from '../../history';
import type { Anchors } from '../../notes';
import { placesForTask, type PlaceServices } from '../../work';
import { placeText, withDetails, type ContextSymbol } from './place-details';
import type { ContextRequest, ContextSection } from './sections';

export type SymbolServices = QueryServices & PlaceServices & { anchors: Anchors };

interface SymbolSection extends ContextSection<ContextSymbol> {
  /** The first `count` entries, grown by at most `room` characters. */
  inDetail(count: number, room: number): Promise<ContextSymbol[]>;
}

/** The code for a prompt. A hook gets only what is sure, as nobody has asked for a guess. */
export async function symbolSection(
  services: SymbolServices,
  { checkout, prompt, caller, agentId, shown }: ContextRequest,
): Promise<SymbolSection> {
  const section = {
    heading: shown ? 'Code that the prompt points at' : 'Code for this task, likeliest first',
    line: placeText,
    // A new dead end is worth showing the symbol again.
    key: ({ id, dead_ends }: ContextSymbol) =>
      [id, ...dead_ends.map(({ ast_hash }) => ast_hash)].join(' '),
  };
  if (!checkout) return { ...section, entries: [], inDetail: () => Promise.resolve([]) };

  const query = new Query(services, checkout, caller.signal ?? new AbortController().signal);
  const report = readReport(prompt);
  const places = await (shown ? surePlaces(query, report) : placesForTask(services, query, report));
  const symbols = places.map(({ symbol, reason }) => ({ ...symbol, reason }));
  const entries = await withDeadEnds(query, services.history, symbols, shown && { agentId, shown });
  return {
    ...section,
    entries,
    inDetail: (count, room) =>
      withDetails(query, services.anchors, report, entries.slice(0, count), room),
  };
}

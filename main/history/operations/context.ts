/** History's part of the answers that join several features. */
import { definitionLine, type CodeSymbol, type Query } from '../../code';
import { fitting } from '../../platform/budget';
import { deadEndKey, type Listener } from '../dead-ends';
import type { History } from '../history';
import type { DeadEnd } from '../model';
import { deadEndOf } from '../replay/dead-ends';
import { storyOf } from '../replay/story';
import { timelineEntryOf, versionsIn, type TimelineEntry } from '../replay/timeline';
import { deadEndText, versionLine } from './text';

export interface SymbolPast {
  /** The latest first, as are the dead ends, among which those with a reason lead. */
  last_changes: TimelineEntry[];
  dead_ends: DeadEnd[];
  dead_ends_total: number;
}

export interface NamedSymbol extends CodeSymbol {
  dead_ends: DeadEnd[];
}

const LAST_CHANGES = 3;
const NAMED_DEAD_ENDS = 2;
const BRIEF_DIFF_LINES = 6;

export async function pastOf(
  { checkout }: Query,
  history: History,
  symbolId: string,
  limit: number,
): Promise<SymbolPast> {
  await history.caughtUpBriefly(checkout);
  const { records } = history;
  const story = storyOf(records, checkout.repoId, symbolId);
  const abandoned = history.deadEnds.inStory(checkout, symbolId, story).reverse();
  abandoned.sort((a, b) => Number(Boolean(b.reason)) - Number(Boolean(a.reason)));
  return {
    last_changes: versionsIn(story).slice(-LAST_CHANGES).reverse().map(timelineEntryOf),
    dead_ends: abandoned.slice(0, limit).map((each) => deadEndOf(records, symbolId, each)),
    dead_ends_total: abandoned.length,
  };
}

export function pastLines(
  { last_changes, dead_ends, dead_ends_total }: SymbolPast,
  budget: number,
): string[] {
  const texts = dead_ends.map((each) => deadEndText(each, BRIEF_DIFF_LINES));
  const shown = fitting(texts, budget);
  const more = shown.length < dead_ends_total ? ', all in get_episode_replay' : '';
  return [
    ...(last_changes.length > 0 ? ['Last changes:', ...last_changes.map(versionLine)] : []),
    ...(shown.length > 0 ? [`Dead ends (${dead_ends_total}${more}):`, ...shown] : []),
  ];
}

/** A hook gives `unasked`. */
export async function withDeadEnds<Each extends CodeSymbol>(
  query: Query,
  history: History,
  symbols: readonly Each[],
  unasked?: Listener & { shown: ReadonlySet<string> },
): Promise<(Each & NamedSymbol)[]> {
  const named: (Each & NamedSymbol)[] = [];
  if (symbols.length > 0) await history.caughtUpBriefly(query.checkout);
  for (const symbol of symbols) {
    const dead_ends = unasked
      ? history.deadEnds
          .unasked(query.checkout, symbol.id, unasked)
          .filter((each) => !unasked.shown.has(deadEndKey(each)))
      : (await pastOf(query, history, symbol.id, NAMED_DEAD_ENDS)).dead_ends;
    named.push({ ...symbol, dead_ends });
  }
  return named;
}

export function namedSymbolText(symbol: NamedSymbol): string {
  const deadEnds = symbol.dead_ends.map(
    (each) => `  Dead end ${deadEndText(each, BRIEF_DIFF_LINES)}`,
  );
  return [`- ${definitionLine(symbol)}`, ...deadEnds].join('\n');
}

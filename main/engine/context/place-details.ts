/** What `get_context` adds to its best places, so that one call is enough to start. */
import {
  DOUBT,
  excerptOf,
  follow,
  relatedLine,
  relatedSymbol,
  testLines,
  testsFor,
  type Excerpt,
  type Place,
  type Query,
  type RelatedSymbol,
  type Report,
  type TestsToRun,
} from '../../code';
import { namedSymbolText, type NamedSymbol } from '../../history';
import { idsAround, noteLines, notesAbout, type AnchoredNotes, type Anchors } from '../../notes';

type Surroundings = AnchoredNotes &
  Pick<TestsToRun, 'test_files' | 'test_reasons' | 'test_command'> & {
    callers: RelatedSymbol[];
    callers_total: number;
  };

export type ContextSymbol = NamedSymbol & Pick<Place, 'reason'> & Partial<Surroundings & Excerpt>;

const CALLERS = 3;
const NOTES = 3;
const TEST_FILES = 3;
const LIST_CHARACTERS = 500;
/** A larger budget brings more places in detail, and not only longer excerpts. */
const CHARACTERS_A_PLACE = 1600;
/** Room is not there to be filled: beyond one place's worth, only this share of it is used. */
const SHARE_USED = 0.55;
/** The source's heading and its fences. */
const AROUND_SOURCE = 40;

/** Gives the first symbols their source, callers, notes and tests, within `room` characters. */
export async function withDetails(
  query: Query,
  anchors: Anchors,
  report: Report,
  symbols: readonly ContextSymbol[],
  room: number,
): Promise<ContextSymbol[]> {
  let left = Math.min(room, CHARACTERS_A_PLACE + SHARE_USED * (room - CHARACTERS_A_PLACE));
  const count = Math.min(symbols.length, Math.max(1, Math.floor(left / CHARACTERS_A_PLACE)));
  const detailed: ContextSymbol[] = [];
  for (const [index, symbol] of symbols.slice(0, count).entries()) {
    const share = left / Math.max(1, (count - index + 1) / 2);
    const growthOf = (more: ContextSymbol): number =>
      placeText(more).length - placeText(symbol).length;
    const around = { ...symbol, ...(await surroundingsOf(query, anchors, symbol.id, detailed)) };
    const base = growthOf(around) <= share ? around : symbol;
    const characters = share - growthOf(base) - AROUND_SOURCE;
    const whole = { ...base, ...excerptOf(query, symbol, report, characters) };
    const fitted = growthOf(whole) <= left ? whole : base;
    left -= growthOf(fitted);
    detailed.push(fitted);
  }
  return [...detailed, ...symbols.slice(count)];
}

async function surroundingsOf(
  query: Query,
  anchors: Anchors,
  id: string,
  earlier: readonly ContextSymbol[],
): Promise<Partial<Surroundings>> {
  const found = await query.work(function* (graph) {
    const node = graph.withId(id);
    if (!node) return undefined;
    const { all } = yield* follow(graph, node, 'callers');
    const callers = all.filter((each) => !each.node.isTest && each.doubt <= DOUBT.guess);
    const tests = yield* testsFor(query, graph, [node], { commandFiles: TEST_FILES });
    return { callers, tests, around: idsAround(graph, node) };
  });
  if (!found) return {};
  const { test_files, test_reasons, test_command } = found.tests;
  const files = test_files.slice(0, TEST_FILES);
  const isRepeat = earlier.some((each) => each.test_files?.join() === files.join());
  return {
    callers: found.callers.slice(0, CALLERS).map(relatedSymbol),
    callers_total: found.callers.length,
    ...(await notesAbout(anchors, query.checkout.repoId, found.around, NOTES)),
    ...(!isRepeat && { test_files: files, test_reasons, test_command }),
  };
}

export function placeText(place: ContextSymbol): string {
  const { callers = [], callers_total: total = 0, reason } = place;
  const [head, ...deadEnds] = namedSymbolText(place).split('\n');
  const more = total > callers.length ? `, +${total - callers.length} more` : '';
  const lines = [
    ...(total > 0
      ? [`Callers: ${callers.map((each) => relatedLine(each)).join(', ')}${more}`]
      : []),
    ...(place.notes_total ? noteLines(place as AnchoredNotes, LIST_CHARACTERS) : []),
    ...(place.test_files ? testLines(place as Surroundings, 2 * LIST_CHARACTERS) : []),
  ];
  return [
    reason === 'search' ? head : `${head} [${reason}]`,
    ...deadEnds,
    ...lines.map((line) => `  ${line}`),
    ...sourceLines(place),
  ].join('\n');
}

function sourceLines(place: ContextSymbol): string[] {
  const { source, source_start_line: from, source_end_line: to } = place;
  if (source === undefined) return [];
  const isWhole = from === place.start_line && to === place.end_line;
  // A fence inside the source must not end it.
  const longest = Math.max(2, ...(source.match(/`{3,}/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  return [...(isWhole ? [] : [`  Only L${from}-${to}:`]), fence, source, fence];
}

import {
  innermostAt,
  isField,
  lastPartOf,
  meantBy,
  pathIfInside,
  pathIn,
  requireSymbol,
  type CodeSymbol,
  type Query,
  type QueryServices,
} from '../../code';
import { prepared } from '../../platform/database/connection';
import { CairnError } from '../../platform/errors';
import type { EventBus } from '../../platform/events';
import { operationsUsing } from '../../platform/registry/operation';
import { clipped, counted } from '../../platform/wording';
import type { History } from '../history';
import { symbolOf, type Entry } from '../store/records';
import { storyOf } from '../replay/story';

export const defineHistoryQuery = operationsUsing<
  QueryServices & { history: History; events: EventBus }
>();

/** The symbol that a call is about, which may be gone by now. */
export interface Subject {
  /** As it is, or as it last was. */
  symbol: CodeSymbol;
  isDeleted: boolean;
  story: Entry[];
}

const MAX_CANDIDATES = 20;

/** The one symbol that a name means now or, failing that, that it once meant. */
export function requireSubject(
  query: Query,
  history: History,
  name: string,
  filePath?: string,
): Subject {
  const { checkout } = query;
  const story = (id: string): Entry[] => storyOf(history.records, checkout.repoId, id);
  const isLive = query.read((graph) => meantBy(graph, name, filePath)).length > 0;
  const past = isLive ? [] : onceCalled(query, history, name, filePath).map(story);
  const [only, second] = past;
  if (!only) {
    const { symbol } = query.read((graph) => {
      const node = requireSymbol(graph, name, filePath);
      // A field's changes are recorded as those of the symbol whose lines define it.
      return (
        (isField(node.symbol) && innermostAt(graph, node.file, node.symbol.start_line)) || node
      );
    });
    return { symbol, isDeleted: false, story: story(symbol.id) };
  }
  if (second) {
    throw new CairnError(
      'ambiguous',
      `"${clipped(name, 200)}" is ambiguous: history has ${counted(past.length, 'symbol')} of that name.`,
      "Pass a candidate's id instead.",
      { candidates: past.slice(0, MAX_CANDIDATES).map(lastSymbolIn), total: past.length },
    );
  }
  const last = lastSymbolIn(only);
  const currentId = history.currentIdOf(checkout, last.id);
  const [current] = currentId ? query.read((graph) => meantBy(graph, currentId)) : [];
  return { symbol: current?.symbol ?? last, isDeleted: !current, story: only };
}

/** One id for each symbol that has had this name. */
function onceCalled(query: Query, { records }: History, name: string, filePath?: string): string[] {
  const { repoId, root } = query.checkout;
  const path = pathIn(name);
  const wanted = (path === undefined ? name : name.slice(path.length + 1)).replace(/^:|\(\)$/g, '');
  const dotted = wanted.replace(/::|->|(?<=\w)#|\\/g, '.');
  const places = [path, filePath].flatMap((each) => (each && pathIfInside(root, each)) || []);

  const sql = `
    SELECT symbol_id FROM history_changes WHERE repo_id = @repoId AND instr(symbol_id, @part)
    UNION SELECT previous_id FROM history_changes WHERE repo_id = @repoId AND instr(previous_id, @part)`;
  const ids = prepared<string>(records.database, sql)
    .pluck()
    .all({ repoId, part: lastPartOf(name) });
  const keyOf = (id: string): string =>
    id.slice((pathIn(id)?.length ?? id.length) + 1).replace(/\(.*|~\d+$/, '');
  const inPlace = ids.filter((id) =>
    places.every((place) => `/${pathIn(id) ?? id}/`.includes(`/${place}/`)),
  );
  const readings = [
    ids.filter((id) => id === name),
    inPlace.filter((id) => dotted.includes('.') && keyOf(id) === dotted),
    inPlace.filter((id) => `.${keyOf(id)}`.endsWith(`.${dotted}`)),
  ];
  const matches = readings.find((reading) => reading.length > 0) ?? [];
  return [...new Map(matches.map((id) => [records.lineageOf(repoId, id), id])).values()];
}

function lastSymbolIn(story: Entry[]): CodeSymbol {
  return symbolOf((story.at(-1) as Entry).change);
}

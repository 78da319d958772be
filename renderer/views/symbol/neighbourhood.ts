import type {
  CodeSymbol,
  EdgeKind,
  RelatedSymbol,
  SourceWindow,
  SymbolKind,
} from '../../../main/code';
import type { WholeContext } from '../../../main/engine/operations/symbol-context';
import type { InputOf, Invoke } from '../../../main/engine/operations';
import type { SourceLink } from '../../code/source-lines';
import { symbolHref } from '../../code/symbol-links';

/** A symbol beside the one in view. */
export interface Neighbour {
  symbol: CodeSymbol;
  href: string;
  edge: EdgeKind;
  possible: boolean;
  /** Where it is, or for a caller, where it makes the call. */
  line: number;
  /** The lines of the source in view that lead to it. */
  linesHere: number[];
}

export interface Side {
  title: string;
  neighbours: Neighbour[];
  total: number;
  /** Calls whose target is unknown, which the neighbours leave out. */
  unresolved: number;
  /** Lines that spell its name although no link says so. Only the incoming side has them. */
  mentions?: number;
  /** Uses of it that a save has broken. */
  broken?: number;
}

export interface Neighbourhood {
  repo: string;
  context: WholeContext;
  source: SourceWindow;
  incoming: Side;
  outgoing: Side;
}

type Relation = InputOf<'analyze_relationships'>['relation'] | 'members';
type SidePlan = [title: string, relation: Relation];

const CALLERS: SidePlan = ['Callers', 'callers'];
const CALLEES: SidePlan = ['Callees', 'callees'];
const USERS: SidePlan = ['Used by', 'callers'];
const IMPORTERS: SidePlan = ['Importers', 'importers'];
const TYPE_USERS: SidePlan = ['Used by', 'type_usages'];
const MEMBERS: SidePlan = ['Members', 'members'];

/** What stands to the left and right of each kind of symbol. Only some are called, or call. */
const SIDES: Record<SymbolKind, [incoming: SidePlan, outgoing: SidePlan]> = {
  function: [CALLERS, CALLEES],
  method: [CALLERS, CALLEES],
  endpoint: [CALLERS, CALLEES],
  constant: [USERS, CALLEES],
  variable: [USERS, CALLEES],
  field: [USERS, MEMBERS],
  enum_member: [USERS, MEMBERS],
  class: [USERS, MEMBERS],
  struct: [TYPE_USERS, MEMBERS],
  interface: [TYPE_USERS, MEMBERS],
  trait: [TYPE_USERS, MEMBERS],
  enum: [TYPE_USERS, MEMBERS],
  type: [TYPE_USERS, MEMBERS],
  namespace: [IMPORTERS, MEMBERS],
  module: [IMPORTERS, MEMBERS],
  section: [USERS, MEMBERS],
  key: [USERS, MEMBERS],
};

/** The most that the engine gives at once. */
const SIDE_LIMIT = 10_000;
const CONTEXT_LIMIT = 2000;
const SOURCE_LINES = 50_000;

/** All that the view draws, gathered before any of it is shown so that its parts always agree. */
export async function loadNeighbourhood(
  invoke: Invoke,
  repo: string,
  id: string,
): Promise<Neighbourhood> {
  const named = { repo_id: repo, symbol: id };
  const [context, source] = await Promise.all([
    invoke('get_symbol_context', { ...named, limit: CONTEXT_LIMIT }),
    invoke('get_source_window', { ...named, limit: SOURCE_LINES }),
  ]);

  async function loadSide([title, relation]: SidePlan): Promise<Side> {
    if (relation === 'members') {
      const neighbours = context.members.map((member) => memberNeighbour(repo, member));
      return { title, neighbours, total: context.totals.members, unresolved: 0 };
    }
    const found = await invoke('analyze_relationships', { ...named, relation, limit: SIDE_LIMIT });
    const neighbours = found.results.map((related) => relatedNeighbour(repo, related));
    return { title, neighbours, total: found.total, unresolved: found.unresolved_calls };
  }

  const [left, right] = SIDES[context.symbol.kind];
  const [incoming, outgoing] = await Promise.all([loadSide(left), loadSide(right)]);
  incoming.mentions = context.mentions.total;
  return { repo, context, source, incoming, outgoing };
}

export function relatedNeighbour(repo: string, related: RelatedSymbol): Neighbour {
  const isSite = related.direction === 'incoming';
  return {
    symbol: related,
    href: symbolHref(repo, related.id, isSite ? related.line : undefined),
    edge: related.edge,
    possible: related.certainty === 'possible',
    line: isSite ? related.line : related.start_line,
    linesHere: isSite ? [] : related.lines,
  };
}

function memberNeighbour(repo: string, member: CodeSymbol): Neighbour {
  return {
    // The owner stands in the middle of the graph, so its name would only repeat.
    symbol: { ...member, qualified_name: member.name },
    href: symbolHref(repo, member.id),
    edge: 'contains',
    possible: false,
    line: member.start_line,
    linesHere: [member.start_line],
  };
}

/** Whether the first symbol is the second, or a member of it. */
export function isWithin(id: string, holder: string): boolean {
  return id === holder || id.startsWith(`${holder}.`) || id.startsWith(`${holder}:`);
}

/** Keeps the neighbours whose name or path holds every word of `filter`. */
export function filtered(side: Side, filter: string): Side {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return side;
  const neighbours = side.neighbours.filter(({ symbol }) => {
    const text = `${symbol.qualified_name} ${symbol.file_path}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return { ...side, neighbours };
}

/** The names in the source that lead to a neighbour, by line. */
export function sourceLinks({ neighbours }: Side): Map<number, SourceLink[]> {
  const links = new Map<number, SourceLink[]>();
  for (const { symbol, href, possible, linesHere } of neighbours) {
    for (const line of new Set(linesHere)) {
      links.set(line, [...(links.get(line) ?? []), { name: symbol.name, href, possible }]);
    }
  }
  return links;
}

import {
  answerText,
  budgetFor,
  currentFile,
  EDGE_KINDS,
  pageLines,
  pathInput,
  requireSymbol,
  runQuery,
  shortId,
  symbolInput,
  type CodeSymbol,
  type Graph,
  type GraphAnswer,
  type Node,
  type Query,
} from '../../code';
import { prepared } from '../../platform/database/connection';
import { CairnError } from '../../platform/errors';
import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import type { Work } from '../../platform/slices';
import { counted, percent } from '../../platform/wording';
import type { Coverage } from '../model';
import { defineHistoryQuery } from './subject';
import type { Records } from '../store/records';
import { isSweeping, partnersIn, type Partner } from '../evolution/cochange';

export interface CoChanged extends CodeSymbol, Omit<Partner<string>, 'key'> {
  /** False when no edge joins the two, so that only the history shows the coupling. */
  linked: boolean;
}

export interface CoChanges extends GraphAnswer, Coverage, Page<CoChanged> {
  symbol: CodeSymbol;
  /** In how many the subject changed. */
  commits: number;
}

const USUAL_LIMIT = 15;

export const getCochangeContext = defineHistoryQuery({
  name: 'get_cochange_context',
  description:
    'Use before a change, to learn what else usually changes with a symbol or a file, also where ' +
    'no call or import links the two.',
  effect: 'reads',
  input: {
    ...symbolInput,
    symbol: symbolInput.symbol.optional(),
    file_path: pathInput.optional().describe('The file to ask about, or one that narrows symbol.'),
    ...pageInput(USUAL_LIMIT),
  },
  run: (input, services, caller): Promise<CoChanges> =>
    runQuery(input, services, caller, async (query) => {
      const coverage = await services.history.caughtUpWithPast(query.checkout);
      const name = input.symbol ?? (await requireFile(query, input.file_path));
      const { partners, ...subject } = await query.work((graph) =>
        coChanges(graph, services.history.records, requireSymbol(graph, name, input.file_path)),
      );
      return { ...subject, ...pageOf(partners, input), ...coverage };
    }),
  toText(answer, input) {
    const { symbol, commits, total, results, notice } = answer;
    const subject = `${shortId(symbol.id)} changed in ${counted(commits, 'commit')}`;
    const lines = results.map(
      ({ id, support, confidence, linked }) =>
        `${shortId(id)}: ${support} together, ${percent(confidence)}${linked ? '' : ', no edge links them'}`,
    );
    return answerText(answer, [
      total === 0 ? `${subject}, and nothing goes with it.` : `${subject}. With it:`,
      ...pageLines(lines, answer, input, budgetFor(input.limit, USUAL_LIMIT)),
      ...(notice ? [notice] : []),
    ]);
  },
});

async function requireFile(query: Query, path: string | undefined): Promise<string> {
  if (path !== undefined) return (await currentFile(query, path)).file.path;
  const fix = 'Give "symbol" or "file_path".';
  throw new CairnError('invalid_params', 'Nothing says what to ask about.', fix, {
    field: 'symbol',
  });
}

function* coChanges(graph: Graph, records: Records, subject: Node) {
  const { repoId } = graph.checkout;
  const isFile = subject.key === '';
  const members = graph.subtreeOf(subject);
  const symbolIds = members.map(({ symbol }) => symbol.id);
  const own = records.entries({ repoId, symbolIds, kind: 'commit' });
  // A file's deleted symbols are in no graph, and its earlier paths in no filter by path.
  if (isFile) own.push(...records.entries({ repoId, paths: [subject.file.path], kind: 'commit' }));
  const ownLineages = new Set(own.map(({ change }) => change.lineage));
  const commits = new Set(own.map(({ episode }) => episode.id));

  const placeOf = placesNow(graph, records);
  const nodes = new Map<string, Node>();
  const changes: Set<string>[] = [];
  for (const episodeId of commits) {
    if (isSweeping(records.database, episodeId)) continue;
    const others = new Set<string>();
    for (const { change } of records.entries({ repoId, episodeId })) {
      const counts = change.is_own && (isFile || change.kind !== 'module');
      if (!counts || ownLineages.has(change.lineage)) continue;
      const { id, path } = placeOf(change.lineage);
      const key = isFile ? path : id;
      const node = nodes.get(key) ?? graph.withId(key);
      if (node) nodes.set(key, node);
      if (key !== subject.symbol.id) others.add(key);
    }
    changes.push(others);
    yield;
  }

  const linked = yield* linkedTo(graph, members, isFile);
  const partners = partnersIn(changes).flatMap(({ key, ...measures }): CoChanged[] => {
    const node = nodes.get(key);
    return node ? [{ ...node.symbol, ...measures, linked: linked.has(key) }] : [];
  });
  return { symbol: subject.symbol, commits: commits.size, partners };
}

/** Where each lineage last stood, so that what changed under an earlier name counts too. */
function placesNow({ checkout }: Graph, records: Records) {
  const sql = `SELECT symbol_id AS id, path FROM history_changes AS change
    CROSS JOIN history_episodes AS episode ON episode.id = episode_id
    WHERE change.repo_id = ? AND lineage = ? AND (root IS NULL OR root = ?)
    ORDER BY position DESC LIMIT 1`;
  const statement = prepared<{ id: string; path: string }>(records.database, sql);
  return (lineage: string) =>
    statement.get(checkout.repoId, lineage, checkout.root) ?? { id: lineage, path: '' };
}

/** The ids, or the paths, at the other end of any edge. What holds the subject counts too. */
function* linkedTo(graph: Graph, members: Node[], isFile: boolean): Work<Set<string>> {
  const linked = new Set<string>();
  for (const member of members) {
    const sites = [...graph.incoming(member, EDGE_KINDS), ...graph.outgoing(member, EDGE_KINDS)];
    for (const node of [...sites.map((site) => site.node), graph.parentOf(member) ?? member]) {
      linked.add(isFile ? node.file.path : node.symbol.id);
    }
    yield;
  }
  return linked;
}

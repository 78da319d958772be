import { addressOf, callsNamed, listLine, runQuery, type Graph, type Node } from '../../code';
import type { Change } from '../../history';
import { MINUTE_MS } from '../../platform/clock';
import { parentOf } from '../../platform/paths';
import { editedFiles, type EditedFile } from './edited-files';
import type { Fact, Hook } from './hook';

const CALLERS_LENGTH = 400;

/** Names the author of the saves, and says which callers they may have broken. */
export async function afterEdit(hook: Hook): Promise<Fact[]> {
  const files = await editedFiles(hook);
  return (await Promise.all(files.map((file) => credit(hook, file)))).flat();
}

async function credit({ services, caller, session }: Hook, file: EditedFile): Promise<Fact[]> {
  const { checkouts, history, clock } = services;
  const { checkout, path } = file;
  const { repoId, root } = checkout;
  await checkouts.refresh(checkout, [path]);
  await history.caughtUp(checkout);
  const recent = { repoId, root, paths: [path], since: clock.now() - MINUTE_MS };
  const save = history.changesOf({ ...recent, kind: 'working_tree' }).at(-1);
  // An edit that failed, or changed nothing, must not take the credit for someone's earlier save.
  if (!save) return [];
  history.attribute({ root, path }, session.agentId);
  if (history.records.agentOf(save.episode_id, path) !== session.agentId) return [];

  const { facts } = await runQuery({ repo_id: root }, services, caller, (query) => ({
    facts: query.read((graph) =>
      save.changes
        .flatMap((change) => brokenBy(graph, change))
        .map((line) => ({ line, key: `${save.episode_id} ${line}` })),
    ),
  }));
  return facts;
}

function brokenBy(graph: Graph, change: Change): string[] {
  const { symbol_id, previous_id = symbol_id } = change;
  const list = (title: string, callers: Node[]) =>
    listLine(title, [...new Set(callers.map(({ symbol }) => addressOf(symbol)))], CALLERS_LENGTH);
  if (change.kind === 'module' || change.change === 'added') return [];
  if (change.change !== 'changed') {
    const title = `${previous_id} was ${change.change}. Calls of that name that now lead nowhere`;
    return list(title, strandedCallers(graph, previous_id));
  }
  if (!change.signature_changed) return [];
  const node = graph.named(change.name).find(({ symbol }) => symbol.id === symbol_id);
  if (!node) return [];
  // A call of the method that this one overrides may run this one.
  const called = [node, ...graph.outgoing(node, ['overrides']).map((site) => site.node)];
  const callers = called
    .flatMap((each) => graph.incoming(each, ['calls']))
    .filter((site) => site.confirmed && site.node.row !== node.row)
    .map((site) => site.node);
  return list(`The signature of ${symbol_id} changed. Callers to check`, callers);
}

/** Unresolved calls of a symbol's name, from files that could see it: its neighbours and importers. */
function strandedCallers(graph: Graph, id: string): Node[] {
  const [, path = '', name = ''] = /^(.*):(?:.*\.)?([^.#(]+)[^:]*$/.exec(id) ?? [];
  const file = graph.fileAt(path);
  const module = file && graph.moduleOf(file);
  const importers = module
    ? graph.incoming(module, ['imports']).map(({ node }) => node.file.path)
    : [];
  return callsNamed(graph, name, path)
    .map(({ sourceRow }) => graph.node(sourceRow))
    .filter(({ file }) => parentOf(file.path) === parentOf(path) || importers.includes(file.path));
}

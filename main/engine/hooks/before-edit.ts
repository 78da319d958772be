import { runQuery, shortId, type Graph, type Node } from '../../code';
import { deadEndText, symbolTarget, workLine, type Target } from '../../fleet';
import { deadEndKey, digestOf } from '../../history';
import { explainedKeyOf, idsAround, notesOnCode, pointerLine } from '../../notes';
import { editedFiles, type EditedFile } from './edited-files';
import { keyOf, type Fact, type Hook } from './hook';

/** Others' claims, memories and dead ends on the symbols that are about to change. */
export async function beforeEdit(hook: Hook): Promise<Fact[]> {
  const files = await editedFiles(hook);
  const { claims } = hook.services.history;
  const key = keyOf(hook.session);
  await Promise.all(files.map(({ checkout, path }) => claims.beforeEdit(key, checkout, path)));
  return (await Promise.all(files.map((file) => factsOn(hook, file)))).flat();
}

async function factsOn({ services, caller, session }: Hook, file: EditedFile): Promise<Fact[]> {
  const { anchors, conflicts, history } = services;
  const { checkout, path } = file;
  const { repoId } = checkout;
  const source = await services.checkouts.readSource(checkout, path).catch(() => '');
  const { nodes, around, isWhole } = await runQuery(
    { repo_id: checkout.root },
    services,
    caller,
    (query) =>
      query.read((graph) => {
        const found = touchedBy(graph, file, source);
        return { ...found, around: found.nodes.flatMap((node) => idsAround(graph, node)) };
      }),
  );
  const targets: Target[] = isWhole
    ? [{ kind: 'path', name: path }]
    : nodes.map(({ key }) => symbolTarget(path, key));
  const view = await services.notes.viewOf(checkout, caller);

  const ids = nodes.map(({ symbol }) => symbol.id);
  const editedLines = file.passages.flatMap((passage) => linesOf(source, passage));
  const listener = { agentId: session.agentId, editedLines };
  const deadEnds = ids
    .flatMap((id) => history.deadEnds.unasked(checkout, id, listener))
    .map((deadEnd): Fact => ({
      line: `Dead end: ${deadEndText(deadEnd)}`,
      key: deadEndKey(deadEnd),
      deliveries: [{ kind: 'repeat', key: deadEnd.symbol_id }],
    }));
  const code = { edited: ids, nearby: [...around, path] };
  const notes = notesOnCode(view, anchors, code, services.clock.now()).flatMap((pointer) => {
    // History tells a dead end with its diff, in the place that its reason has earned.
    if (pointer.source === 'dead_end')
      return deadEnds.filter(({ key }) => key === explainedKeyOf(pointer));
    // A session still has the words that it has just led to a note with.
    if (pointer.session_id && pointer.session_id === session.id) return [];
    const line = `On ${shortId(path)}, ${pointerLine(pointer)}`;
    const deliveries = [{ kind: 'note', key: pointer.id } as const];
    // A key is stored, and must not outlast a note that is erased.
    return {
      line,
      key: digestOf(line),
      deliveries,
      onDelivery: () => view.countUse([pointer], session.id),
    };
  });
  return [
    ...conflicts
      .claimsOn(repoId, targets, session.agentId, checkout.root)
      .map((claim) => ({ line: `Claimed by another agent: ${workLine(claim)}`, key: claim.id })),
    ...new Set([...notes, ...deadEnds]),
  ];
}

/** The innermost symbols on the lines of the passages. Where one is not found, all of the file's. */
function touchedBy(graph: Graph, { path, passages }: EditedFile, source: string) {
  const file = graph.fileAt(path);
  const all = file ? graph.inFile(file) : [];
  const spans = passages.map((passage) => linesOf(source, passage));
  if (spans.length === 0 || spans.some((lines) => lines.length === 0)) {
    return { nodes: graph.withFields(all), isWhole: true };
  }
  const size = ({ symbol }: Node) => symbol.end_line - symbol.start_line;
  const smallestFirst = [...all].reverse().sort((a, b) => size(a) - size(b));
  const holderOf = (line: number) =>
    smallestFirst.find(({ symbol }) => symbol.start_line <= line && line <= symbol.end_line) ?? [];
  const lines = spans.flat();
  const fields = all
    .flatMap((node) => graph.fieldsOf(node))
    .filter(({ symbol }) =>
      lines.some((line) => symbol.start_line <= line && line <= symbol.end_line),
    );
  return { nodes: [...new Set(lines.flatMap(holderOf)), ...fields], isWhole: false };
}

function linesOf(source: string, passage: string): number[] {
  const text = passage.replaceAll('\r\n', '\n').trim();
  const start = text === '' ? -1 : source.indexOf(text);
  if (start < 0) return [];
  const first = source.slice(0, start).split('\n').length;
  return text.split('\n').map((_line, offset) => first + offset);
}

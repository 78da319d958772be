/** Symbols and files as they are on disk at this moment, whether or not a watcher has caught up. */
import { CairnError } from '../../../platform/errors';
import type { FileNode, Node } from '../reading/graph';
import type { Query } from '../reading/query';
import { repositoryPath } from './file-names';
import { fileCalled, fileNotFound, requireSymbol, symbolsCalled } from './lookup';
import { pathIn } from './symbol-names';

const MAX_ATTEMPTS = 5;

/** The symbol's lines are lines of `text`. */
export async function currentSymbol(
  query: Query,
  name: string,
  filePath?: string,
): Promise<{ node: Node; text: string }> {
  const { checkout } = query;
  const known = query.read((graph) => symbolsCalled(graph, name, filePath));
  const named = pathIn(name) ?? filePath;
  const paths = new Set(known.map(({ file }) => file.path));
  if (known.length === 0 && named !== undefined) paths.add(repositoryPath(checkout.root, named));

  // A save can come between indexing a file and reading it, so it must read the same on both sides.
  let before: { path: string; text: string } | undefined;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    await query.refresh(before ? [before.path] : [...paths]);
    const node = query.read((graph) => requireSymbol(graph, name, filePath));
    const { path } = node.file;
    const text = await query.source(path);
    if (before?.path === path && before.text === text) return { node, text };
    before = { path, text };
  }
  throw new CairnError('conflict', `${before?.path} keeps changing.`, 'Ask again in a moment.');
}

export async function currentFile(
  query: Query,
  given: string,
): Promise<{ file: FileNode; text: string }> {
  const { checkout } = query;
  const asked = repositoryPath(checkout.root, given);
  await query.refresh([asked]);
  const path = query.read((graph) => fileCalled(graph, asked))?.path ?? asked;
  if (path !== asked) await query.refresh([path]);

  const file = query.read((graph) => graph.anyFileAt(path));
  try {
    const text = await query.source(path);
    if (file) return { file, text };
  } catch (error) {
    if (!(error instanceof CairnError) || error.code !== 'not_found') throw error;
    throw query.read((graph) => fileNotFound(graph, path, error.message));
  }
  throw query.read((graph) => fileNotFound(graph, path, `${path} is not indexed.`));
}

import { resolve } from 'node:path';
import picomatch from 'picomatch';
import { CairnError } from '../../../platform/errors';
import { clipped } from '../../../platform/wording';
import { canonical, pathInside } from '../../../platform/paths';
import type { FileNode, Graph } from '../reading/graph';

/** A path as the graph spells it: relative to the root, with `/`. The root itself is empty. */
export function repositoryPath(root: string, given: string): string {
  const path = pathIfInside(root, given);
  if (path !== undefined) return path;
  throw new CairnError(
    'invalid_path',
    `${clipped(given, 200)} is outside the repository at ${root}.`,
    'Give a path inside it, or name another repository with repo_id.',
  );
}

export function pathIfInside(root: string, given: string): string | undefined {
  const absolute = resolve(root, given.trim().replaceAll('\\', '/'));
  // The root has its symlinks resolved, and a path to it may not.
  return pathInside(root, absolute) ?? pathInside(root, canonical(absolute));
}

/** The file at this path or, if there is none, the files whose paths end with it. */
export function filesCalled(graph: Graph, path: string): FileNode[] {
  const exact = graph.anyFileAt(path);
  if (exact) return [exact];
  return graph.allFiles().filter((file) => file.path.endsWith(`/${path}`));
}

/** The files that a `file_path` filter keeps. It is a file, a folder, the end of one, or a glob. */
export function filesWithin(graph: Graph, filter: string): FileNode[] {
  const path = repositoryPath(graph.checkout.root, filter);
  const exact = graph.anyFileAt(path);
  if (exact) return [exact];

  const files = graph.allFiles();
  if (path === '') return files;
  const inFolder = files.filter((file) => file.path.startsWith(`${path}/`));
  if (inFolder.length > 0) return inFolder;
  if (!path.includes('*')) return files.filter((file) => `/${file.path}/`.includes(`/${path}/`));

  const glob = path.replace(/[[?]/g, '[$&]').replaceAll('**/', '*');
  const condition = "checkout_id = ? AND (path GLOB ? OR path GLOB '*/' || ?) ORDER BY path";
  return graph.filesWhere(condition, graph.checkout.id, glob, glob);
}

/** As `filesWithin`, for paths that may be in no graph, such as those of deleted files. */
export function pathFilter(root: string, filter: string | undefined): (path: string) => boolean {
  const wanted = filter === undefined ? '' : repositoryPath(root, filter);
  if (wanted === '') return () => true;
  if (!wanted.includes('*')) return (path) => `/${path}/`.includes(`/${wanted}/`);
  return picomatch([wanted, `**/${wanted}`], { dot: true });
}

export function noFileMatches(filter: string): string {
  return `No indexed file matches file_path "${clipped(filter, 200)}".`;
}

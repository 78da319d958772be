import { posix } from 'node:path';
import type { SyntaxNode } from '../../../../native/syntax-tree';
import type { FileReader } from '../../extraction/file-reader';
import type { ModuleTarget, Project } from '../language';
import { folderOf, joinPath, nearestTo } from '../paths';

/** The folders that gems, Rails and test runners put on the load path. */
const LOAD_PATHS = /^$|(^|\/)(lib|test|spec|app\/\w+)$/;
const RELATIVE = 'relative:';

export function fileKeyOf(path: string): string {
  return `ruby-file:${posix.basename(path)}`;
}

/** Records the import of a `require`, `require_relative`, `load` or `autoload`. */
export function readRequire(file: FileReader, method: string, argument: SyntaxNode): void {
  const text = file.tree.text(argument);
  const plain = /^(['"])([^'"#]+)\1$/.exec(text)?.[2];
  const beside = /^File\.expand_path\((['"])([^'"#]+)\1, *(__dir__|__FILE__)\)$/.exec(text);
  const start = beside?.[3] === '__FILE__' ? posix.basename(file.path) : '.';
  const prefix = method === 'require_relative' ? RELATIVE : '';
  const specifier = beside ? `${RELATIVE}${start}/${beside[2]}` : plain && prefix + plain;
  if (specifier) file.use('imports', ['module', specifier], argument);
}

export function locateRequired(specifier: string, from: string, project: Project): ModuleTarget {
  const path = /\.(rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
  if (path.startsWith(RELATIVE)) {
    const file = joinPath(folderOf(from), path.slice(RELATIVE.length));
    return project.hasFile(file) ? { file } : 'unknown';
  }
  const ending = `/${joinPath(path)}`;
  const candidates = project.providers(fileKeyOf(path)).filter((candidate) => {
    return `/${candidate}`.endsWith(ending) && LOAD_PATHS.test(candidate.slice(0, -ending.length));
  });
  const file = nearestTo(from, candidates);
  return file === undefined || file === from ? 'external' : { file };
}

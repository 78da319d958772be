import { posix } from 'node:path';
import type { ModuleTarget, Project } from '../language';
import { allNearestTo, folderOf, joinPath } from '../paths';
import { ROOT_SPECIFIER } from './names';

/** Where a build usually looks for `<name.h>`. Elsewhere it is only a system header's namesake. */
const INCLUDE_FOLDERS = /(^|\/)(includes?|inc)$|^(src|lib)?$/;

export const GLOBAL_NAMESPACE = 'c:';

export function includeKeyOf(path: string): string {
  return `c-file:${posix.basename(path)}`;
}

/** Only the build knows the include path, so the nearest file whose path ends alike is taken. */
export function locateInclude(specifier: string, from: string, project: Project): ModuleTarget {
  if (specifier === ROOT_SPECIFIER) return { package: GLOBAL_NAMESPACE };
  const path = specifier.slice(1, -1).replaceAll('\\', '/');
  const isQuoted = specifier.startsWith('"');
  const beside = joinPath(folderOf(from), path);
  if (isQuoted && project.hasFile(beside)) return { file: beside };

  const ending = `/${path.replace(/^(\.\.?\/)+/, '')}`;
  const candidates = project.providers(includeKeyOf(path)).filter((candidate) => {
    if (candidate === from || !`/${candidate}`.endsWith(ending)) return false;
    return isQuoted || path.includes('/') || INCLUDE_FOLDERS.test(folderOf(candidate));
  });
  const nearest = allNearestTo(from, candidates);
  const usual = nearest.filter((each) => INCLUDE_FOLDERS.test(each.slice(0, -ending.length)));
  const [file, rival] = usual.length > 0 ? usual : nearest;
  if (file === undefined) return 'external';
  return rival === undefined ? { file } : 'unknown';
}

/** A header passes all that it holds, `static` or not, to the files that include it. */
export function isHeader(path: string): boolean {
  return !/\.(c|cc|cpp|cxx|c\+\+)$/i.test(path);
}

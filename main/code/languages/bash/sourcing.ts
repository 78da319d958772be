import { posix } from 'node:path';
import type { FileReader } from '../../extraction/file-reader';
import type { ModuleTarget, Project } from '../language';
import { allNearestTo, firstFound, foldersAbove, joinPath } from '../paths';

/** Starts a path that is relative to the script's own folder, or to a folder that is not known. */
const HERE = '<here>';
const ANYWHERE = '<anywhere>';
/** The script's own path, until `dirname` is applied to it. */
const SCRIPT = `${HERE}/<script>`;
const MAX_PATH_LENGTH = 400;

/** Evaluates, from the inside out, the usual ways to find the folder of a script. */
const SIMPLIFICATIONS: [RegExp, string][] = [
  [/\$\{(?:0|BASH_SOURCE(?:\[0\])?)%\/\*\}/g, HERE],
  [/\$\{(?:0|BASH_SOURCE(?:\[0\])?)(?::-\$\{?0\}?)?\}|\$(?:0|BASH_SOURCE)\b/g, SCRIPT],
  [/\$\(\s*(?:realpath|readlink)(?: +-[\w-]*)* +([^\s()$]+)\s*\)/g, '$1'],
  [/\$\(\s*dirname(?: +--)? +([^\s()$]+)\s*\)/g, '$1/..'],
  [/\$\(\s*(?:CDPATH=\s*)?cd(?: +-[\w-]*)* +([^\s()$;&]+)[^()$]*\bpwd\b[^()$]*\)/g, '$1'],
];

const foldersOf = new WeakMap<FileReader, Map<string, string>>();

export function scriptKeyOf(path: string): string {
  return `bash-file:${posix.basename(path)}`;
}

/** Remembers a variable that holds a path from the script's folder. */
export function noteFolderVariable(file: FileReader, name: string, value: string): void {
  const folders = foldersOf.get(file) ?? new Map<string, string>();
  const path = value.length > MAX_PATH_LENGTH ? '' : simplified(file, value);
  if (path.startsWith(HERE) && !/[$\s]/.test(path)) foldersOf.set(file, folders.set(name, path));
  else folders.delete(name);
}

/** Undefined when even the file's name is computed. */
export function specifierOf(file: FileReader, written: string): string | undefined {
  const path = simplified(file, written);
  if (!path.includes('$')) return path || undefined;
  const ending = /^.*(?:\$\w+|[)}])[^/]*(\/[^$(){}]+)$/.exec(path)?.[1];
  return ending && ANYWHERE + ending;
}

export function locateSourced(specifier: string, from: string, project: Project): ModuleTarget {
  const folders = foldersAbove(from);
  const existing = (folder: string, path: string): ModuleTarget | undefined => {
    const file = joinPath(folder, path);
    return project.hasFile(file) ? { file } : undefined;
  };
  if (specifier.startsWith(HERE)) {
    return existing(folders[0] ?? '', specifier.slice(HERE.length + 1)) ?? 'unknown';
  }
  if (/^[/~]/.test(specifier)) return 'external';
  if (!specifier.startsWith(ANYWHERE)) {
    // The working folder is most likely the script's own, or one above it.
    return firstFound(folders, (folder) => existing(folder, specifier)) ?? 'unknown';
  }
  const ending = specifier.slice(ANYWHERE.length).replace(/^(\/\.\.?)+(?=\/)/, '');
  const namesakes = project.providers(scriptKeyOf(ending));
  const fitting = namesakes.filter((path) => path !== from && `/${path}`.endsWith(ending));
  const [file, rival] = allNearestTo(from, fitting);
  return file === undefined || rival !== undefined ? 'unknown' : { file };
}

function simplified(file: FileReader, written: string): string {
  const folders = foldersOf.get(file);
  let path = written
    .replace(/["']/g, '')
    .replace(/`([^`]*)`/g, '$$($1)')
    .replace(/\$(?:\{(\w+)\}|(\w+))/g, (whole, braced?: string, bare?: string) => {
      return folders?.get(braced ?? bare ?? '') ?? whole;
    });
  for (let before = ''; before !== path;) {
    before = path;
    for (const [pattern, result] of SIMPLIFICATIONS) path = path.replace(pattern, result);
  }
  return path;
}

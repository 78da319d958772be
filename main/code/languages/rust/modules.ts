import type { ModuleAddress, ModuleTarget, Project } from '../language';
import { firstFound, folderOf, foldersAbove, joinPath, nearestTo } from '../paths';
import { libraryAround, locateCrate } from './crates';
import { moduleNameIn } from './paths';

/**
 * A specifier is `crate`, one or more `super`, or a verb and its object: `mod a/b` for a module's file,
 * `path a.rs` for one that an attribute names, `extern name` for a crate and `macro name`.
 */

const FOLDER_KEY = 'rust-folder:';
const OWNS_ITS_FOLDER = /(^|\/)(mod|lib|main)\.rs$/;
/** Cargo makes a crate of each of these files. */
const TARGET_FILE = /(^|\/)(build|(tests|examples|benches|src\/bin)\/[^/]*)\.rs$/;
const MAX_MODULE_DEPTH = 32;

/** How a file declares a module: below its own name, beside itself, or at a path. */
type Placement = 'below' | 'beside' | 'at';

/** The keys by which a module's file finds the file that declares it. */
export function keysOfModule(from: string, specifier: string, isNested: boolean): string[] {
  const [verb, path] = partsOf(specifier);
  const places: [Placement, string][] =
    verb === 'path'
      ? [['at', joinPath(folderOf(from), path)]]
      : [
          ['below', joinPath(stemOf(from), path)],
          ['beside', joinPath(folderOf(from), path)],
        ];
  const keys = places.map(([placement, place]) => declarationKey(placement, place));
  return isNested ? [...keys, ...places.map(([, place]) => nestedKey(place))] : keys;
}

export function macroKey(name: string, isExported: boolean): string {
  return `rust-${isExported ? 'exported-macro' : 'macro'}:${name}`;
}

export function locateModule(specifier: string, from: string, project: Project): ModuleTarget {
  const [verb, object] = partsOf(specifier);
  switch (verb) {
    case 'crate':
      return crateOf(from, project);
    case 'super':
      return ancestorOf(from, specifier.split(' ').length, project);
    case 'extern':
      return locateCrate(object, from, project);
    case 'macro':
      return locateMacro(object, from, project);
    case 'path':
      return fileAmong([joinPath(folderOf(from), object)], project) ?? 'unknown';
    default:
      return childOf(from, object, project) ?? 'unknown';
  }
}

/** Macros can declare modules too, so a file counts as one even where no `mod` is seen. */
export function locateSubmodule(
  parent: ModuleAddress,
  member: string,
  project: Project,
): ModuleAddress | undefined {
  const name = moduleNameIn(member);
  if (name === undefined) return undefined;
  const folder = 'file' in parent ? stemOf(parent.file) : parent.package.slice(FOLDER_KEY.length);
  if ('file' in parent && /^(lib|main)$/.test(name)) return undefined;
  return moduleAt(joinPath(folder, name), project);
}

function childOf(from: string, path: string, project: Project): ModuleAddress | undefined {
  const below = moduleAt(joinPath(stemOf(from), path), project);
  if (below || isBelowAnother(from, project)) return below;
  return moduleAt(joinPath(folderOf(from), path), project);
}

function ancestorOf(path: string, levels: number, project: Project): ModuleTarget {
  // A module that is written inside a file has no address.
  if ([path, stemOf(path)].some((place) => project.hasKey(nestedKey(place)))) return 'unknown';
  const parent = parentOf(path, project);
  if (!parent || levels === 1) return parent ?? 'unknown';
  return 'file' in parent ? ancestorOf(parent.file, levels - 1, project) : 'unknown';
}

function parentOf(path: string, project: Project): ModuleAddress | undefined {
  if (/(^|\/)(lib|main)\.rs$/.test(path)) return undefined;
  const declarers = (placement: Placement, place: string): string[] =>
    project.providers(declarationKey(placement, place)).filter((file) => file !== path);
  const file =
    declarers('below', stemOf(path))[0] ??
    declarers('at', path)[0] ??
    declarers('beside', stemOf(path)).find((other) => !isBelowAnother(other, project));
  if (file !== undefined) return { file };
  if (TARGET_FILE.test(path) || libraryAround(path, project) === path) return undefined;

  const folder = folderOf(stemOf(path));
  const roots = ['lib.rs', 'main.rs'].map((name) => joinPath(folder, name));
  return fileAmong(roots, project) ?? moduleAt(folder, project) ?? { package: FOLDER_KEY + folder };
}

function crateOf(from: string, project: Project): ModuleAddress {
  let module: ModuleAddress = { file: from };
  for (let depth = 0; depth < MAX_MODULE_DEPTH && 'file' in module; depth++) {
    const parent = parentOf(module.file, project);
    if (!parent) break;
    module = parent;
  }
  if ('file' in module) return module;
  // The files that would lead up to the root are missing.
  const source = foldersAbove(from).find((folder) => /(^|\/)src$/.test(folder));
  if (source === undefined) return module;
  const roots = ['lib.rs', 'main.rs'].map((name) => joinPath(source, name));
  return fileAmong(roots, project) ?? { package: FOLDER_KEY + source };
}

/** A macro is visible further on in its crate, and in others once it is exported. */
function locateMacro(name: string, from: string, project: Project): ModuleTarget {
  const all = project.providers(macroKey(name, false));
  if (all.length === 0) return 'external';
  const rootOf = (path: string): string => JSON.stringify(crateOf(path, project));
  const root = rootOf(from);
  const own = all.filter((path) => rootOf(path) === root);
  if (own.length > 1) return 'unknown';
  const file = own[0] ?? nearestTo(from, project.providers(macroKey(name, true)));
  return file === undefined ? 'external' : { file };
}

/** Whether the file's modules lie in a folder of its name, as they do for all but roots. */
function isBelowAnother(path: string, project: Project): boolean {
  return !OWNS_ITS_FOLDER.test(path) && project.hasKey(declarationKey('below', stemOf(path)));
}

function moduleAt(stem: string, project: Project): ModuleAddress | undefined {
  return fileAmong([`${stem}.rs`, joinPath(stem, 'mod.rs')], project);
}

function fileAmong(paths: string[], project: Project): ModuleAddress | undefined {
  return firstFound(paths, (file) => (project.hasFile(file) ? { file } : undefined));
}

function stemOf(path: string): string {
  return OWNS_ITS_FOLDER.test(path) ? folderOf(path) : path.replace(/\.rs$/, '');
}

function partsOf(specifier: string): [verb: string, object: string] {
  const [verb = '', ...object] = specifier.split(' ');
  return [verb, object.join(' ')];
}

function declarationKey(placement: Placement, place: string): string {
  return `rust-module-${placement}:${place}`;
}

function nestedKey(place: string): string {
  return `rust-nested-module:${place}`;
}

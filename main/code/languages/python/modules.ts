import { posix } from 'node:path';
import type { ModuleAddress, ModuleTarget, Project } from '../language';
import { byNearness, firstFound, folderOf, foldersAbove, joinPath, nearestTo } from '../paths';
import { STANDARD_MODULES } from './builtins';
import { SETTINGS } from './django';
import { FOLDERS_KEY, type PackageFolders } from './manifests';

const FOLDER_KEY = 'python-folder:';
const MODULE_KEY = 'python-module:';
const NAME_KEY = 'python-name:';
const PACKAGE_FILE = /(^|\/)__init__\.pyi?$/;

/** A file makes its folders importable, and can be found by its name from anywhere. */
export function keysOfModule(path: string): string[] {
  const folders = foldersAbove(path).map((folder) => FOLDER_KEY + folder);
  return [...folders, MODULE_KEY + stemOf(path), NAME_KEY + posix.basename(stemOf(path))];
}

export function locateModule(specifier: string, from: string, project: Project): ModuleTarget {
  if (specifier === SETTINGS) return { package: SETTINGS };
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const segments = specifier.slice(dots).split('.').filter(Boolean);
  if (dots > 0) {
    const folder = foldersAbove(from)[dots - 1];
    const found = folder !== undefined && moduleAt(joinPath(folder, ...segments), project);
    return found || 'unknown';
  }

  const [top = '', ...rest] = segments;
  const isStandard = STANDARD_MODULES.has(top);
  const found = firstFound(rootsFor(top, from, project), (root) => {
    const address = moduleAt(joinPath(root, ...segments), project);
    // A script that shares a name with the library it imports does not mean itself.
    const isItself = address && 'file' in address && address.file === from && rest.length === 0;
    return address && 'file' in address && !isItself ? address : undefined;
  });
  if (found) return found;
  if (isStandard) return 'external';
  const placed =
    inDeclaredFolder(segments, from, project) ?? inNamespacePackage(segments, from, project);
  if (placed) return placed;

  if (isPackage('', project) && top === project.rootName) {
    return moduleAt(joinPath('', ...rest), project) ?? 'unknown';
  }
  const folder = firstFound(rootsFor(top, from, project), (root) => {
    const address = moduleAt(joinPath(root, ...segments), project);
    return address && 'package' in address ? address : undefined;
  });
  // What one of the project's own packages lacks may be generated, or not yet written.
  const isOwn =
    looseFilesNamed(top, project).length > 0 ||
    [...rootsFor(top, from, project)].some((root) => isPackage(joinPath(root, top), project));
  return folder ?? (isOwn ? 'unknown' : 'external');
}

/** The first part of the specifier that the package above it lacks. */
export function expectedModulePath(
  specifier: string,
  from: string,
  project: Project,
): string | undefined {
  const [, above = '', name = ''] = /^(\.+|.*?)\.?(\w+)$/.exec(specifier) ?? [];
  if (above === '') return undefined;
  const parent = locateModule(above, from, project);
  if (parent === 'unknown') return expectedModulePath(above, from, project);
  // Other distributions may add to a folder that has no `__init__.py`.
  const isPackageFile =
    typeof parent === 'object' && 'file' in parent && PACKAGE_FILE.test(parent.file);
  return isPackageFile ? joinPath(folderOf(parent.file), name) : undefined;
}

export function locateSubmodule(
  parent: ModuleAddress,
  name: string,
  project: Project,
): ModuleAddress | undefined {
  if ('package' in parent) {
    if (parent.package === SETTINGS) return undefined;
    return moduleAt(joinPath(parent.package.slice(FOLDER_KEY.length), name), project);
  }
  if (!PACKAGE_FILE.test(parent.file)) return undefined;
  return moduleAt(joinPath(folderOf(parent.file), name), project);
}

/**
 * Where `sys.path` plausibly points, nearest first: the folders above the file that are not
 * packages, their `src` and `lib`, and wherever else a top-level package of that name lives.
 */
function* rootsFor(top: string, from: string, project: Project): Generator<string> {
  for (const folder of foldersAbove(from)) {
    const isRoot = folder === '' && (!isPackage('', project) || project.rootName !== top);
    if (isPackage(folder, project) && !(isRoot && !STANDARD_MODULES.has(top))) continue;
    yield folder;
    if (STANDARD_MODULES.has(top)) return;
    for (const name of ['src', 'lib']) yield joinPath(folder, name);
  }
  if (STANDARD_MODULES.has(top)) return;
  const packages = looseFilesNamed(top, project).filter((path) => PACKAGE_FILE.test(path));
  const nearest = nearestTo(from, packages);
  if (nearest !== undefined) yield folderOf(stemOf(nearest));
}

function inDeclaredFolder(
  segments: string[],
  from: string,
  project: Project,
): ModuleAddress | undefined {
  return firstFound([...byNearness(from, project.providers(FOLDERS_KEY))].flat(), (path) => {
    const folders = new Map(Object.entries(project.manifest(path) as PackageFolders));
    for (let length = segments.length; length >= 0; length--) {
      const folder = folders.get(segments.slice(0, length).join('.'));
      const found =
        folder !== undefined && moduleAt(joinPath(folder, ...segments.slice(length)), project);
      if (found && 'file' in found) return found;
    }
    return undefined;
  });
}

/** Several distributions may each add to a package that has no `__init__.py`, from any root. */
function inNamespacePackage(
  segments: string[],
  from: string,
  project: Project,
): ModuleAddress | undefined {
  if (segments.length < 2) return undefined;
  const ending = `/${segments.join('/')}`;
  const fitting = project.providers(NAME_KEY + segments.at(-1)).filter((path) => {
    const stem = stemOf(path);
    if (!stem.endsWith(ending)) return false;
    const root = stem.slice(0, -ending.length);
    return !isPackage(root, project) && !isPackage(joinPath(root, segments[0] ?? ''), project);
  });
  const nearest = nearestTo(from, fitting);
  return nearest === undefined ? undefined : moduleAt(stemOf(nearest), project);
}

/** Modules and packages of this name that are not inside a package. */
function looseFilesNamed(name: string, project: Project): string[] {
  return project
    .providers(NAME_KEY + name)
    .filter((path) => !isPackage(folderOf(stemOf(path)), project));
}

function moduleAt(stem: string, project: Project): ModuleAddress | undefined {
  const [file] = project.providers(MODULE_KEY + stem).toSorted(byImportOrder);
  if (file !== undefined) return { file };
  return project.hasKey(FOLDER_KEY + stem) ? { package: FOLDER_KEY + stem } : undefined;
}

/** Source before its stub, and a package before a module of the same name. */
function byImportOrder(a: string, b: string): number {
  const rank = (path: string): number =>
    (path.endsWith('i') ? 2 : 0) + (PACKAGE_FILE.test(path) ? 0 : 1);
  return rank(a) - rank(b);
}

function isPackage(folder: string, project: Project): boolean {
  return project.hasFile(joinPath(folder, '__init__.py'));
}

function stemOf(path: string): string {
  return PACKAGE_FILE.test(path) ? folderOf(path) : path.replace(/\.\w+$/, '');
}

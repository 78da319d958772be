import type { ModuleAddress, ModuleTarget, Project } from '../language';
import { firstFound, folderOf, foldersAbove, joinPath, nearestTo } from '../paths';
import { STANDARD_ROOTS } from './builtins';
import { MODULE_KEY, type GoManifest } from './manifests';

const PACKAGE_KEY = 'go:';
/** Before an import path or a package's key: a scope that holds the package under its own name. */
export const NAMED = 'named ';

/** A folder holds one importable package. Commands and external tests lie beside it. */
export function packageKeyOf(path: string, name: string): string {
  const isApart = name === 'main' || (name.endsWith('_test') && path.endsWith('_test.go'));
  return PACKAGE_KEY + folderOf(path) + (isApart ? `#${name}` : '');
}

/** The key by which an import learns the name that a package gives itself. */
export function packageNameKey(packageKey: string, name: string): string {
  return `go-name:${name} ${packageKey}`;
}

export function locatePackage(specifier: string, from: string, project: Project): ModuleTarget {
  if (specifier.startsWith(NAMED)) {
    const target = locatePackage(specifier.slice(NAMED.length), from, project);
    return typeof target === 'object' && 'package' in target
      ? { package: NAMED + target.package }
      : target;
  }
  const packageIn = (folder: string): ModuleAddress | undefined =>
    project.hasKey(PACKAGE_KEY + folder) ? { package: PACKAGE_KEY + folder } : undefined;
  if (specifier.startsWith('.')) return packageIn(joinPath(folderOf(from), specifier)) ?? 'unknown';

  const manifests = ['go.mod', 'go.work'].map((name) => enclosing(name, from, project));
  const folders = [...foldersInModules(specifier, from, manifests, project)];
  const found = firstFound(folders, packageIn);
  if (found) return found;
  const segments = specifier.split('/');
  if (STANDARD_ROOTS.has(segments[0] ?? '')) return 'external';

  const vendored = foldersAbove(from).map((folder) => joinPath(folder, 'vendor', specifier));
  const guessed = manifests[0]?.module ? [] : foldersByEnding(segments, project.rootName);
  return (
    firstFound([...vendored, ...guessed], packageIn) ??
    (folders.length > 0 ? 'unknown' : 'external')
  );
}

/** Only for a path within the file's own module, and not one that names another version of it. */
export function expectedPackagePath(
  specifier: string,
  from: string,
  project: Project,
): string | undefined {
  const own = enclosing('go.mod', from, project);
  const [folder] = foldersInModules(specifier, from, [own, undefined], project);
  return specifier.startsWith(`${own?.module}/`) && !/\/v\d+(\/|$)/.test(`/${folder}`)
    ? folder
    : undefined;
}

export function packageNamed(
  parent: ModuleAddress,
  name: string,
  project: Project,
): ModuleAddress | undefined {
  if (!('package' in parent) || !parent.package.startsWith(NAMED)) return undefined;
  const key = parent.package.slice(NAMED.length);
  return project.hasKey(packageNameKey(key, name)) ? { package: key } : undefined;
}

export function filesOfPackage(key: string, project: Project): string[] {
  return project.providers(key).filter((path) => !path.endsWith('_test.go'));
}

/** Where the checkout's modules would keep a package, the longest module path first. */
function* foldersInModules(
  specifier: string,
  from: string,
  [own, workspace]: (GoManifest | undefined)[],
  project: Project,
): Generator<string> {
  const replaced = new Map([...(own?.replaced ?? []), ...(workspace?.replaced ?? [])]);
  for (let module = specifier; module !== ''; module = folderOf(module)) {
    const rest = specifier.slice(module.length + 1);
    const replacement = replaced.get(module);
    if (replacement !== undefined) yield joinPath(replacement, rest);

    const all = project.providers(MODULE_KEY + module);
    const used = all.filter((path) => workspace?.used.includes(folderOf(path)));
    const above = foldersAbove(from).map((folder) => joinPath(folder, 'go.mod'));
    const manifest = above.find((path) => all.includes(path)) ?? used[0] ?? nearestTo(from, all);
    if (manifest !== undefined) yield joinPath(folderOf(manifest), rest);
  }
}

/** Without a `go.mod`, the checkout lies somewhere along the import path. */
function foldersByEnding(segments: string[], rootName: string): string[] {
  const endings = segments.map((_, start) => segments.slice(start).join('/'));
  return [...endings, `src/${segments.join('/')}`, ...(segments.at(-1) === rootName ? [''] : [])];
}

function enclosing(name: string, from: string, project: Project): GoManifest | undefined {
  return firstFound(foldersAbove(from), (folder) => {
    return project.manifest(joinPath(folder, name)) as GoManifest | undefined;
  });
}

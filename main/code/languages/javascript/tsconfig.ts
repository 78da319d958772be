import type { Project } from '../language';
import { firstFound, folderOf, foldersAbove, joinPath, nearestTo } from '../paths';
import { PACKAGE_KEY, type CompilerManifest } from './manifests';
import { matchPattern, sourceAt } from './source-paths';

/** A tsconfig with what it extends, its paths made relative to the checkout. */
interface CompilerOptions {
  baseUrl?: string;
  paths?: { folder: string; patterns: Record<string, string[]> };
}

/** Follows `paths` and `baseUrl` in the configurations above the importing file, nearest first. */
export function sourceByAlias(
  specifier: string,
  from: string,
  project: Project,
): string | undefined {
  return firstFound(configurationsFor(from, project), (path) => {
    const { baseUrl, paths } = optionsOf(path, project, new Set());
    const match = paths && matchPattern(paths.patterns, specifier);
    const candidates = (match?.target ?? []).map((target) =>
      joinPath(
        baseUrl ?? paths?.folder ?? '',
        target.replace('*', () => match?.star ?? ''),
      ),
    );
    if (baseUrl !== undefined) candidates.push(joinPath(baseUrl, specifier));
    return firstFound(candidates, (candidate) => sourceAt(candidate, project));
  });
}

export function compilerManifestAt(path: string, project: Project): CompilerManifest | undefined {
  const manifest = project.manifest(path) as Partial<CompilerManifest> | undefined;
  return manifest?.extends ? (manifest as CompilerManifest) : undefined;
}

function* configurationsFor(from: string, project: Project): Generator<string> {
  for (const folder of foldersAbove(from)) {
    for (const name of ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json']) {
      const path = joinPath(folder, name);
      const manifest = compilerManifestAt(path, project);
      if (!manifest) continue;
      yield path;
      // A "solution" file often only points at tsconfig.app.json and its like, next to it.
      for (const reference of manifest.references) {
        if (folderOf(joinPath(folder, reference)) === folder) yield joinPath(folder, reference);
      }
    }
  }
}

function optionsOf(path: string, project: Project, seen: Set<string>): CompilerOptions {
  const manifest = seen.has(path) ? undefined : compilerManifestAt(path, project);
  if (!manifest) return {};
  seen.add(path);
  const folder = folderOf(path);
  const options: CompilerOptions = {};
  for (const specifier of manifest.extends) {
    const base = extendedFile(specifier, path, project);
    if (base) Object.assign(options, optionsOf(base, project, seen));
  }
  if (manifest.baseUrl !== undefined) options.baseUrl = joinPath(folder, manifest.baseUrl);
  if (manifest.paths) options.paths = { folder, patterns: manifest.paths };
  return options;
}

function extendedFile(specifier: string, from: string, project: Project): string | undefined {
  let path = joinPath(folderOf(from), specifier);
  if (!specifier.startsWith('.')) {
    const { name, subpath } = splitSpecifier(specifier);
    const manifest = nearestTo(from, project.providers(PACKAGE_KEY + name));
    if (manifest === undefined) return undefined;
    path = joinPath(folderOf(manifest), subpath);
  }
  const candidates = [path, `${path}.json`, joinPath(path, 'tsconfig.json')];
  return candidates.find((candidate) => project.hasFile(candidate));
}

/** `@scope/name/sub` is the package `@scope/name` and its subpath `./sub`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split('/');
  const name = parts.splice(0, specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: ['.', ...parts].join('/') };
}

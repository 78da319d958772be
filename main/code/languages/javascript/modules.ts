import { isBuiltin } from 'node:module';
import type { ModuleTarget, Project } from '../language';
import { firstFound, folderOf, foldersAbove, joinPath, nearestTo } from '../paths';
import { PACKAGE_KEY, type PackageManifest, type PackageTarget } from './manifests';
import { matchPattern, sourceAt } from './source-paths';
import { compilerManifestAt, sourceByAlias, splitSpecifier } from './tsconfig';

const BUILD_FOLDERS = /^(dist|build|lib|out|esm|cjs|es|types|dts)(\/(esm|cjs|es|types|dts|src))?\//;

/** Aliases that frameworks set up outside any file that is committed. */
const CONVENTIONAL_ALIASES = {
  $lib: ['src/lib'],
  '$lib/*': ['src/lib/*'],
  '@/*': ['src/*', '*'],
  '~/*': ['src/*', 'app/*', '*'],
};

interface Package {
  folder: string;
  manifest: PackageManifest;
}

export function locateModule(request: string, from: string, project: Project): ModuleTarget {
  const specifier = request.replace(/\?.*$/, '');
  if (/^\.\.?(\/|$)/.test(specifier)) {
    const path = joinPath(folderOf(from), specifier);
    const file = sourceAt(path, project) ?? entryOf(packageAt(path, project), '.', project);
    return file ? { file } : 'unknown';
  }
  if (/^[a-z]+:/.test(specifier)) return 'external';

  const enclosing = foldersAbove(from).flatMap((folder) => packageAt(folder, project) ?? []);
  const file =
    sourceByAlias(specifier, from, project) ??
    sourceInPackage(specifier, from, enclosing[0], project);
  if (file) return { file };

  const { name } = splitSpecifier(specifier);
  if (project.hasKey(PACKAGE_KEY + name)) return 'unknown';
  const isDependency = enclosing.some(({ manifest }) => manifest.dependencies.includes(name));
  // Anything else may be the project's own code behind a bundler's alias.
  return isDependency || isBuiltin(specifier) ? 'external' : 'unknown';
}

/** Only a relative path says where it leads. Frameworks generate ones such as `./$types`. */
export function expectedModulePath(specifier: string, from: string): string | undefined {
  if (!/^\.\.?\/[\w./-]+$/.test(specifier)) return undefined;
  return joinPath(folderOf(from), specifier).replace(/\.[cm]?[jt]sx?$/, '');
}

function sourceInPackage(
  specifier: string,
  from: string,
  own: Package | undefined,
  project: Project,
): string | undefined {
  if (specifier.startsWith('#')) {
    return own && firstSource(own, targetsOf(own.manifest.imports, specifier), project);
  }
  const conventional = matchPattern(CONVENTIONAL_ALIASES, specifier);
  if (conventional) {
    return firstFound(conventional.target, (target) => {
      const path = target.replace('*', () => conventional.star);
      return sourceAt(joinPath(own?.folder ?? '', path), project);
    });
  }
  const { name, subpath } = splitSpecifier(specifier);
  const manifest = nearestTo(from, project.providers(PACKAGE_KEY + name));
  if (manifest === undefined) return undefined;
  return entryOf(packageAt(folderOf(manifest), project), subpath, project);
}

function entryOf(
  found: Package | undefined,
  subpath: string,
  project: Project,
): string | undefined {
  if (!found) return undefined;
  const { exports, entries } = found.manifest;
  const fallbacks =
    subpath === '.' ? [...entries, 'src/index', 'index'] : [subpath, `src/${subpath}`];
  return firstSource(found, [...targetsOf(exports, subpath), ...fallbacks], project);
}

/** Every path that `exports` or `imports` offers for a subpath, under any condition. */
function targetsOf(map: PackageTarget | undefined, subpath: string): string[] {
  const isMap = typeof map === 'object' && map !== null && !Array.isArray(map);
  if (!isMap || !Object.keys(map).some((key) => /^[.#]/.test(key))) {
    return subpath === '.' ? pathsIn(map) : [];
  }
  const match = matchPattern(map, subpath);
  return match ? pathsIn(match.target).map((path) => path.replaceAll('*', () => match.star)) : [];
}

function pathsIn(target: PackageTarget | undefined): string[] {
  if (typeof target === 'string') return [target];
  return target && typeof target === 'object' ? Object.values(target).flatMap(pathsIn) : [];
}

/** Packages point at their build output, so each target is first traced back to its source. */
function firstSource({ folder }: Package, targets: string[], project: Project): string | undefined {
  const { outDir, rootDir } = compilerManifestAt(joinPath(folder, 'tsconfig.json'), project) ?? {};
  const output = outDir && `${joinPath(outDir)}/`;
  return firstFound(targets, (target) => {
    const path = joinPath(target).replace(/\.d\.([cm]?)ts$/, '.$1js');
    const built = output && path.startsWith(output) ? output : BUILD_FOLDERS.exec(path)?.[0];
    const sourceRoots = built ? [rootDir ?? 'src', 'src', 'source'] : [];
    const candidates = sourceRoots.map((root) => joinPath(root, path.slice(built?.length)));
    return firstFound([...candidates, path, joinPath(target)], (candidate) =>
      sourceAt(joinPath(folder, candidate), project),
    );
  });
}

function packageAt(folder: string, project: Project): Package | undefined {
  const manifest = project.manifest(joinPath(folder, 'package.json')) as
    PackageManifest | undefined;
  return manifest && { folder, manifest };
}

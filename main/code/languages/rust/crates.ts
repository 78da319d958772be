import type { ModuleTarget, Project } from '../language';
import { firstFound, folderOf, foldersAbove, joinPath, nearestTo } from '../paths';
import { CRATE_KEY, type CargoManifest } from './manifests';

/** The root file of the crate that `from` knows by this name. */
export function locateCrate(name: string, from: string, project: Project): ModuleTarget {
  const manifests = foldersAbove(from).flatMap((folder) => manifestIn(folder, project) ?? []);
  const own = manifests.find(({ library }) => library);
  const listed = own?.dependencies.find((each) => each.name === name);
  const inherited = firstFound(manifests, ({ shared }) =>
    shared.find((each) => each.name === name),
  );
  const dependency = listed?.isInherited ? (inherited ?? listed) : listed;
  if (!dependency && own?.library?.name === name) return libraryOf(own, project);

  // A dependency by version may be patched to the checkout's own copy, or published from it.
  const namesake = nearestTo(from, project.providers(CRATE_KEY + (dependency?.package ?? name)));
  const folder = dependency?.folder ?? (namesake === undefined ? undefined : folderOf(namesake));
  const manifest = folder === undefined ? undefined : manifestIn(folder, project);
  if (!manifest) return dependency ? 'external' : 'unknown';
  // A package's library may have a name of its own, which its dependents do not list.
  const isListed =
    dependency ?? own?.dependencies.some((each) => each.folder === folder || each.isInherited);
  return isListed === false ? 'unknown' : libraryOf(manifest, project);
}

/** The root file of the library whose package holds `path`. */
export function libraryAround(path: string, project: Project): string | undefined {
  return firstFound(foldersAbove(path), (folder) => manifestIn(folder, project)?.library?.root);
}

function libraryOf({ library }: CargoManifest, project: Project): ModuleTarget {
  return library && project.hasFile(library.root) ? { file: library.root } : 'unknown';
}

function manifestIn(folder: string, project: Project): CargoManifest | undefined {
  return project.manifest(joinPath(folder, 'Cargo.toml')) as CargoManifest | undefined;
}

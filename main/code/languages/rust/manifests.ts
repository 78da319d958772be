import { parse, TomlError } from 'smol-toml';
import type { ManifestFacts, ManifestLanguage } from '../language';
import { objectIn, stringsIn } from '../../../platform/json';
import { folderOf, joinPath } from '../paths';

export const CRATE_KEY = 'cargo-package:';

/** What `Cargo.toml` says. Paths are relative to the checkout, and names are as code spells them. */
export interface CargoManifest {
  /** Absent where the manifest only gathers a workspace. */
  library?: { name: string; root: string };
  dependencies: Dependency[];
  /** Those that the workspace's members can inherit. */
  shared: Dependency[];
}

export interface Dependency {
  name: string;
  package: string;
  folder?: string;
  isInherited: boolean;
}

export const manifestLanguages: ManifestLanguage[] = [
  {
    id: 'Cargo.toml',
    family: 'rust',
    isManifest: true,
    paths: /(^|\/)Cargo\.toml$/,
    read(text: string, path: string): ManifestFacts {
      try {
        return readCargo(parse(text), folderOf(path));
      } catch (error) {
        if (!(error instanceof TomlError)) throw error;
        const [message = ''] = error.message.split('\n');
        return { manifest: undefined, problems: [{ line: error.line, message }] };
      }
    },
  },
];

function readCargo(toml: Record<string, unknown>, folder: string) {
  const [name] = stringsIn(objectIn(toml.package).name).map(asIdentifier);
  const library = objectIn(toml.lib);
  const manifest: CargoManifest = {
    dependencies: [toml, ...Object.values(objectIn(toml.target))].flatMap((table) =>
      dependenciesIn(table, folder),
    ),
    shared: dependenciesIn(toml.workspace, folder),
  };
  if (name === undefined) return { manifest };
  manifest.library = {
    name: stringsIn(library.name)[0] ?? name,
    root: joinPath(folder, stringsIn(library.path)[0] ?? 'src/lib.rs'),
  };
  return { manifest, provides: [CRATE_KEY + name, CRATE_KEY + manifest.library.name] };
}

function dependenciesIn(table: unknown, folder: string): Dependency[] {
  return ['dependencies', 'dev-dependencies', 'build-dependencies']
    .flatMap((group) => Object.entries(objectIn(objectIn(table)[group])))
    .map(([name, value]) => {
      const details = objectIn(value);
      return {
        name: asIdentifier(name),
        package: asIdentifier(stringsIn(details.package)[0] ?? name),
        folder: stringsIn(details.path).map((path) => joinPath(folder, path))[0],
        isInherited: details.workspace === true,
      };
    });
}

function asIdentifier(name: string): string {
  return name.replaceAll('-', '_');
}

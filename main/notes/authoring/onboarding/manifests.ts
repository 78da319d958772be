import { stringsIn } from '../../../platform/json';
import { nameOf } from '../../../platform/paths';
import { oneLine } from '../../../platform/wording';
import type { ProjectFiles } from '../project-files';
import { readerFor, type Declared } from './manifest-readers';

export interface Manifest extends Omit<Declared, 'name' | 'description' | 'builder'> {
  path: string;
  name?: string;
  description?: string;
  builder?: string;
  isBroken?: true;
}

/** What lies in these says little about the project itself. */
export const SIDE_FOLDER =
  /(^|\/)(\.[\w-]+|examples?|samples?|demos?|docs?|fixtures?|testdata|bench\w*)\/|^tests?\//i;

const MAX_MANIFESTS = 200;

/** The project's own manifests, the shallowest first. */
export function readManifests(files: ProjectFiles): Manifest[] {
  return files.paths
    .flatMap((path) => {
      const reader = readerFor(nameOf(path));
      return reader && !SIDE_FOLDER.test(path) ? { path, reader } : [];
    })
    .slice(0, MAX_MANIFESTS)
    .map(({ path, reader }): Manifest => {
      try {
        const { name, description, builder, ...rest } = reader.read(files.read(path), nameOf(path));
        const texts = { name: line(name), description: line(description), builder: line(builder) };
        return { path, ...texts, ...rest };
      } catch {
        return { path, isBroken: true };
      }
    });
}

function line(value: unknown): string | undefined {
  return oneLine(stringsIn(value)[0] ?? '') || undefined;
}

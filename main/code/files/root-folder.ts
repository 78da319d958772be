import { accessSync, constants, opendirSync, realpathSync, statSync } from 'node:fs';
import { CairnError, messageOf, systemCodeOf } from '../../platform/errors';

/** The canonical path of a folder that can be indexed. Anything else is refused with its cause. */
export function requireFolder(absolute: string): string {
  try {
    const folder = realpathSync.native(absolute);
    opendirSync(folder).closeSync();
    return folder;
  } catch (error) {
    throw refusal(absolute, error);
  }
}

/** Refuses an indexed folder that has gone, which must not be taken for an empty one. */
export function requireRoot(root: string): void {
  if (isRootPresent(root)) return;
  throw new CairnError('not_found', `${root} has been moved or deleted, or cannot be read.`, {
    agent: 'Put it back, pass its new path to index_directory, or call remove_repository.',
    window: 'Put it back, or add its new folder.',
  });
}

/** Every query asks this, so it does not open the folder. */
export function isRootPresent(root: string): boolean {
  try {
    accessSync(root, constants.R_OK | constants.X_OK);
    return statSync(root).isDirectory() && realpathSync.native(root) === root;
  } catch {
    return false;
  }
}

function refusal(path: string, error: unknown): CairnError {
  switch (systemCodeOf(error)) {
    case 'ENOENT':
      return new CairnError('not_found', `The folder ${path} does not exist.`, 'Check the path.');
    case 'ENOTDIR':
      return new CairnError(
        'invalid_path',
        `${path} is not a folder.`,
        'Give the folder that holds the file.',
      );
    case 'ELOOP':
      return new CairnError(
        'invalid_path',
        `${path} is a symlink loop.`,
        'Give the real path of the folder.',
      );
    default:
      return new CairnError(
        'unreadable',
        `The folder ${path} cannot be read (${systemCodeOf(error) ?? messageOf(error)}).`,
        'Check the path, and that you may read the folder.',
      );
  }
}

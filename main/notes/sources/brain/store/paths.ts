import { CairnError } from '../../../../platform/errors';
import { clipped } from '../../../../platform/wording';
import { Folders, type FolderLayout } from '../../../files/folders';
import { KIND_BY_FOLDER } from './document';

/** An archived file's name is that of the document, and when it was archived. */
export const ARCHIVED = /^(.+)\.archived-(\d+)$/;

const DOCUMENT_NAME = /^[^.].*\.md(\.archived-\d+)?$/i;
const MAX_PATH_LENGTH = 1024;

const LAYOUT: FolderLayout = { mayHoldNotes, isNoteFile: isDocumentPath };

export function brainFolders(...roots: [string, ...string[]]): Folders {
  return new Folders(roots, LAYOUT);
}

/** The path that a caller's id names, with `.md`. Refuses one that leaves the brain. */
export function documentPath(given: string): string {
  const steps = given.trim().replaceAll('\\', '/').replace(/^\.\//, '').split('/');
  const isOdd = (step: string): boolean => step === '' || step === '..' || /[\0:]/.test(step);
  if (given.length > MAX_PATH_LENGTH || steps.some(isOdd)) {
    throw new CairnError(
      'invalid_path',
      `${JSON.stringify(clipped(given, 120))} is not a path inside the brain.`,
      'Give an id as recall lists it, such as memory/use-utc.md.',
    );
  }
  const path = steps.filter((step) => step !== '.').join('/');
  return /\.md(\.archived-\d+)?$/i.test(path) ? path : `${path}.md`;
}

export function isDocumentPath(path: string): boolean {
  const slash = path.lastIndexOf('/');
  return (
    slash > 0 && mayHoldNotes(path.slice(0, slash)) && DOCUMENT_NAME.test(path.slice(slash + 1))
  );
}

function mayHoldNotes(folder: string): boolean {
  return KIND_BY_FOLDER.has(folder.split('/', 1)[0]!) && !folder.includes('/.');
}

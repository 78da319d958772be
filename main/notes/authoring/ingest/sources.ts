import { statSync } from 'node:fs';
import { extname, isAbsolute, join, resolve } from 'node:path';
import type { Checkouts } from '../../../code';
import { CairnError } from '../../../platform/errors';
import { absolutePath, canonical, pathInside } from '../../../platform/paths';
import type { Caller } from '../../../platform/registry/operation';
import { clipped, counted } from '../../../platform/wording';
import { statOf } from '../../files/folders';
import type { Brains } from '../../sources/brain/brains';
import { ProjectFiles } from '../project-files';
import type { SourceType } from './conversion/protocol';

/** A file or folder that Cairn may read. */
export interface Readable {
  /** Absolute, with symlinks resolved. */
  path: string;
  /** The checkout or the brain's folder that holds it. */
  root: string;
  /** The repository or brain that `root` belongs to. */
  owner: string;
  /** Its path in `root`. */
  name: string;
}

const TYPES: [RegExp, SourceType][] = [
  [/^\.(md|markdown|mdx)$/i, 'md'],
  [/^(\.(txt|text|rst|adoc))?$/i, 'txt'],
  [/^\.x?html?$/i, 'html'],
  [/^\.pdf$/i, 'pdf'],
  [/^\.docx$/i, 'docx'],
];
const MAX_FILES = 500;

/** A relative path starts at the caller's working folder or, without one, at the repository. */
export function readableAt(
  given: string,
  repoId: string | undefined,
  { checkouts, brains }: { checkouts: Checkouts; brains: Brains },
  caller: Caller,
): Readable {
  const isRooted = isAbsolute(given) || /^~[/\\]/.test(given);
  const isHere = isRooted || (caller.cwd && !repoId && statOf(resolve(caller.cwd, given)));
  const cwd = isHere ? caller.cwd : checkouts.refOf(repoId, caller).root;
  const path = canonical(absolutePath(given, { ...caller, cwd }));

  const folders = brains.ids().flatMap((owner) => {
    return brains.foldersOf(owner).roots.map((root) => ({ owner, root: canonical(root) }));
  });
  for (const { owner, root } of [...checkoutHolding(path, checkouts, caller), ...folders]) {
    const name = pathInside(root, path);
    if (name === undefined) continue;
    if (statOf(path)) return { path, root, owner, name };
    throw new CairnError('not_found', `${clipped(given, 200)} does not exist.`, 'Check the path.');
  }
  throw new CairnError(
    'forbidden',
    `${clipped(given, 200)} lies, or leads, outside the indexed repositories and the brains.`,
    {
      agent: 'Copy it into an indexed repository, or add its folder with index_directory.',
      window: 'Copy it into a repository, or add its folder on Home.',
    },
  );
}

/** The documents in a folder, without hidden ones, ignored ones and links. */
export async function documentsIn(folder: Readable, isGit: boolean): Promise<Readable[]> {
  const { paths } = await ProjectFiles.list({ root: folder.path, isGit });
  const documents = paths
    .filter((path) => extname(path) !== '' && typeOf(path) && !/(^|\/)(\.|~\$)/.test(path))
    .map((path) => join(folder.path, path))
    .filter((path) => statOf(path)?.isFile() && canonical(path) === path)
    .map((path) => ({ ...folder, path, name: pathInside(folder.root, path)! }));
  if (documents.length === 0) throw unsupported(`${folder.path} holds no document.`);
  if (documents.length <= MAX_FILES) return documents;
  const message = `${folder.path} holds ${counted(documents.length, 'document')}.`;
  throw new CairnError('too_large', message, `Give a folder with at most ${MAX_FILES}.`);
}

/** Refuses a file that is of no known type, or too large. */
export function requireType({ path, name }: Readable, maxBytes: number): SourceType {
  const type = typeOf(path);
  const stats = statSync(path);
  const isHidden = /(^|\/)\.(git\/|[^/.]*$)/.test(name);
  if (!type || !stats.isFile() || isHidden) throw unsupported(`${name} is not a document.`);
  if (stats.size <= maxBytes) return type;
  throw new CairnError(
    'too_large',
    `${name} has ${counted(stats.size, 'byte')}, and the limit is ${counted(maxBytes, 'byte')}.`,
    {
      agent: 'Split it, or raise the setting max_document_bytes.',
      window: 'Split it, or raise the limit in Settings.',
    },
  );
}

function checkoutHolding(
  path: string,
  checkouts: Checkouts,
  caller: Caller,
): Pick<Readable, 'owner' | 'root'>[] {
  try {
    const { repoId, root } = checkouts.refOf(path, caller);
    return [{ owner: repoId, root }];
  } catch (error) {
    if (error instanceof CairnError && error.code === 'not_indexed') return [];
    throw error;
  }
}

function typeOf(path: string): SourceType | undefined {
  return TYPES.find(([ending]) => ending.test(extname(path)))?.[1];
}

function unsupported(message: string): CairnError {
  return new CairnError(
    'invalid_path',
    message,
    'Cairn ingests Markdown, text, HTML, PDF and DOCX.',
  );
}

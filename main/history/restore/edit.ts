import type { HashedSymbol } from '../../code/checkout';
import { symbolId } from '../../code/model';
import { CairnError } from '../../platform/errors';
import { decodeText } from '../../platform/text';
import { amongMembers, inPlaceOf } from './placing';
import type { SavedText } from './saved-text';

export interface Restoring {
  path: string;
  file: SavedText;
  /** Of the symbol as it is now or, for a deleted one, as it last was. */
  id: string;
  version: { source: string; startLine: number; astHash: string };
  symbolsOf(text: string): Promise<HashedSymbol[]>;
}

export interface Edit {
  /** The whole file afterwards, with its own line ends. */
  text: string;
  bytes: Buffer;
}

/** The file with one symbol as it once was. Refuses an edit that would touch anything else. */
export async function editFor(restoring: Restoring): Promise<Edit> {
  const { path, file, id, version } = restoring;
  const plain = decodeText(file.bytes);
  const lines = plain.split('\n');
  const symbols = await restoring.symbolsOf(plain);
  const current = symbols.find(({ key }) => symbolId(path, key) === id);
  if ((current ?? symbols[0])?.brokenLines) {
    const fix = 'Finish or undo that edit first: half-typed code is not in the history.';
    throw new CairnError('conflict', `${path} has a syntax error in or near ${id}.`, fix);
  }

  // Comments and layout alone make no episode, so those that gave way would be lost.
  if (current?.astHash === version.astHash) return { text: file.text, bytes: file.bytes };

  const splice = current
    ? inPlaceOf(current, lines, version.source)
    : amongMembers(symbols, parentOf(restoring, symbols), lines, version);
  const text = file.spliced(splice);
  const bytes = file.encoded(text);
  if (!bytes) {
    const message = `The encoding of ${path} cannot hold that version.`;
    throw new CairnError('conflict', message, 'Save the file as UTF-8, then try again.');
  }
  requireOthersKept(restoring, symbols, await restoring.symbolsOf(decodeText(bytes)), current);
  return { text, bytes };
}

/**
 * The innermost symbol that the deleted one's id leads through. A method that stands outside its
 * type, as in Go, was not indented, and goes to the top level.
 */
function parentOf({ path, id, version }: Restoring, symbols: readonly HashedSymbol[]): number {
  if (!/^\s/.test(version.source)) return 0;
  const holds = ({ key }: HashedSymbol) => key !== '' && id.startsWith(`${symbolId(path, key)}.`);
  const parent = symbols.findLastIndex(holds);
  if (parent >= 0) return parent;
  const message = `What held ${id} is no longer in ${path}.`;
  throw new CairnError('conflict', message, 'Restore its class or module instead.');
}

/** Whole lines are replaced, and other code may share them. */
function requireOthersKept(
  restoring: Restoring,
  before: readonly HashedSymbol[],
  after: readonly HashedSymbol[],
  current: HashedSymbol | undefined,
): void {
  const { path, id } = restoring;
  const inside = new Set(current ? [before.indexOf(current)] : []);
  before.forEach(({ parent }, index) => inside.has(parent) && inside.add(index));
  const kept = new Set(after.map(({ ownHash }) => ownHash));
  // A keyword such as `export` may count toward what holds the symbol.
  const holder = current?.parent ?? parentOf(restoring, before);
  const harmed = before.find(
    ({ ownHash }, index) => !inside.has(index) && index !== holder && !kept.has(ownHash),
  );
  const breaks = (after[0]?.brokenLines ?? 0) > (before[0]?.brokenLines ?? 0);
  if (!harmed && !breaks) return;
  throw new CairnError(
    'conflict',
    `Restoring ${id} would ${harmed ? `also change ${symbolId(path, harmed.key)}` : 'break its file'}.`,
    'Read that version with get_source_window and as_of, and edit the file yourself.',
  );
}

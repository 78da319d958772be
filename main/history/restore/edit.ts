import { symbolId, type HashedSymbol } from '../../code';
import { CairnError } from '../../platform/errors';
import { decodeText } from '../../platform/text';
import type { Surroundings } from '../store/records';
import { amongMembers, beside, inPlaceOf, type Version } from './placing';
import type { SavedText, Splice } from './saved-text';

export interface Restoring {
  path: string;
  file: SavedText;
  /** Of the symbol as it is now or, for a deleted one, as it last was. */
  id: string;
  /** The qualified name of its class or the like. */
  owner: string;
  version: Version;
  /** For a deleted one, where history has them. */
  surroundings?: Surroundings;
  symbolsOf(text: string): Promise<HashedSymbol[]>;
}

export const UNFIT = 'not fit the code around it';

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

  const splice = current ? inPlaceOf(current, lines, version) : putBack(restoring, symbols, lines);
  const text = file.spliced(splice);
  const bytes = file.encoded(text, path);
  const harm = harmDone(restoring, symbols, await restoring.symbolsOf(decodeText(bytes)), current);
  if (harm === undefined) return { text, bytes };
  const fix = {
    agent: 'Read that version with get_source_window and as_of, and edit the file yourself.',
    window: 'Edit the file yourself.',
  };
  throw new CairnError('conflict', `Restoring ${id} would ${harm}.`, fix, { would: harm });
}

function putBack(restoring: Restoring, symbols: readonly HashedSymbol[], lines: string[]): Splice {
  const { path, id, owner, version, surroundings } = restoring;
  const byId = new Map(symbols.map((each) => [symbolId(path, each.key), each]));
  const { neighbours = [], blankLines = 1 } = surroundings ?? {};
  for (const { id: other, isAbove } of neighbours) {
    const neighbour = byId.get(other);
    if (neighbour) return beside(neighbour, { isAbove, blankLines }, lines, version);
  }

  const siblings = symbols.filter(
    (each) => each.key !== '' && ownerOf(each.qualifiedName) === owner,
  );
  // A method that stands outside its type, as in Go, has no indent.
  const isHeld = owner !== '' && /^[ \t]/.test(version.source);
  const holder = isHeld ? symbols.findLast((each) => each.qualifiedName === owner) : undefined;
  if (holder || !isHeld || siblings.length > 0)
    return amongMembers(siblings, holder, lines, version);
  const message = `What held ${id} is no longer in ${path}.`;
  throw new CairnError('conflict', message, 'Restore that instead.');
}

/** `Cart` for `Cart.total`, and nothing at the top level. */
export function ownerOf(qualifiedName: string): string {
  return qualifiedName.slice(0, Math.max(0, qualifiedName.lastIndexOf('.')));
}

/** Whole lines are replaced, which other code may share, so the result is parsed and compared. */
function harmDone(
  { path, owner, version }: Restoring,
  before: readonly HashedSymbol[],
  after: readonly HashedSymbol[],
  current: HashedSymbol | undefined,
): string | undefined {
  const restored = after.find(
    ({ astHash, qualifiedName }) => astHash === version.astHash && ownerOf(qualifiedName) === owner,
  );
  const breaks = (after[0]?.brokenLines ?? 0) > (before[0]?.brokenLines ?? 0);
  if (!restored || breaks) return UNFIT;

  const inside = new Set(current ? [before.indexOf(current)] : []);
  for (const [index, { parent }] of before.entries()) {
    if (inside.has(parent)) inside.add(index);
  }
  const kept = new Set(after.map(({ ownHash }) => ownHash));
  // Putting a symbol back may add a keyword or a separator to what holds it.
  const holder = current ? undefined : after[restored.parent]?.key;
  const harmed = before.find(
    ({ key, ownHash }, index) => !inside.has(index) && key !== holder && !kept.has(ownHash),
  );
  return harmed && `also change ${symbolId(path, harmed.key)}`;
}

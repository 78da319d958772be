import type { ChangeKind } from '../model';
import { packSource, type PackedSource } from '../store/packing';
import type { Outline, Version } from './outline';
import { pairUp } from './pairing';
import { surroundingsOf } from './surroundings';
import type { DraftChange } from '../store/writer';

export interface OutlinePair {
  before: Outline;
  after: Outline;
  /** The file in the other parents of a merge. What it takes from one of them is not its change. */
  merged?: Outline[];
}

/** A module with no top-level code, whose coming and going says nothing. */
const isBare = ({ kind, source }: Version): boolean => kind === 'module' && source === '';

const packed = new WeakMap<Version, PackedSource>();

/** What became of each symbol, over all the files of one episode. */
export function changesBetween(files: OutlinePair[]): DraftChange[] {
  const changes: DraftChange[] = [];
  const removed = new Map<Version, Outline>();
  const added: Version[] = [];
  for (const { before, after, merged = [] } of files) {
    const unmatched = new Map(before.versions.map((version) => [version.id, version]));
    const others = merged.map(
      ({ versions }) => new Map(versions.map(({ id, hash }) => [id, hash])),
    );
    const isMerged = (id: string, hash?: string): boolean =>
      others.some((hashes) => hashes.get(id) === hash);

    for (const version of after.versions) {
      const old = unmatched.get(version.id);
      unmatched.delete(version.id);
      if (old?.hash === version.hash || isMerged(version.id, version.hash)) continue;
      if (old) changes.push(draftOf('changed', version, old, version));
      else if (mayHide(before, after, version))
        changes.push(draftOf('changed', version, undefined, version));
      else added.push(version);
    }
    for (const old of unmatched.values()) {
      if (!isMerged(old.id) && !mayHide(after, before, old)) removed.set(old, before);
    }
  }

  const earlier = pairUp([...removed.keys()], added);
  for (const version of added) {
    const old = earlier.get(version);
    if (!old && isBare(version)) continue;
    changes.push(draftOf(old ? kindOfStep(old, version) : 'added', version, old, version));
  }
  const continued = new Set(earlier.values());
  for (const [old, outline] of removed) {
    if (continued.has(old) || isBare(old)) continue;
    const surroundings = surroundingsOf(old, outline);
    changes.push({ ...draftOf('removed', old, old, undefined), surroundings });
  }
  return changes;
}

/** A commit may hold code that does not parse. A symbol that is lost in it has not come or gone. */
function mayHide(outline: Outline, other: Outline, { name }: Version): boolean {
  if (outline.brokenLines <= other.brokenLines) return false;
  return outline.versions.some(({ isBroken, source }) => isBroken && source?.includes(name));
}

/** An overload's id holds its parameters, so it changes although its name and place do not. */
function kindOfStep(before: Version, after: Version): ChangeKind {
  if (before.path !== after.path) return 'moved';
  return before.qualifiedName === after.qualifiedName ? 'changed' : 'renamed';
}

function draftOf(
  change: ChangeKind,
  subject: Version,
  before: Version | undefined,
  after: Version | undefined,
): DraftChange {
  const hasSignatureChanged =
    before?.signature && after && plain(before.signature) !== plain(after.signature);
  return {
    change,
    symbol_id: subject.id,
    previous_id: before && before.id !== subject.id ? before.id : null,
    path: subject.path,
    name: subject.name,
    qualified_name: subject.qualifiedName,
    kind: subject.kind,
    start_line: subject.startLine,
    end_line: subject.endLine,
    signature: subject.signature,
    signature_changed: Number(Boolean(hasSignatureChanged)),
    is_own: Number(before?.id !== after?.id || before?.ownHash !== after?.ownHash),
    ast_hash: after?.hash ?? null,
    previous_ast_hash: before?.hash ?? null,
    shape_hash: subject.shapeHash,
    source: sourceOf(after),
    previousSource: sourceOf(before),
  };
}

function sourceOf(version: Version | undefined): PackedSource | null {
  if (typeof version?.source !== 'string') return null;
  const source = packed.get(version) ?? packSource(version.source, version.doc);
  packed.set(version, source);
  return source;
}

function plain(signature: string): string {
  return signature.replace(/[\s()]/g, '').replaceAll("'", '"');
}

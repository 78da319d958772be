import { TimeSlicer } from '../../platform/slices';
import { IgnoreRules } from '../files/ignore-rules';
import { ROOT } from '../../platform/paths';
import { NO_STAMP, readSourceFile, stampOf } from '../files/source-file';
import { candidatesIn } from '../files/walk';
import { mappedLanguageOf } from '../languages';
import type { Ledger, LedgerEntry } from '../store/ledger';
import { parseKeyOf } from '../store/parses';
import type { Control, FileChange, PlanRequest, Redo, Target } from './protocol';

/** Compares the ledger with the disk, and lists the paths that differ. It writes nothing. */
export async function findChanges(
  ledger: Ledger,
  { target, scopes, redo }: PlanRequest,
  { signal, progress }: Control,
): Promise<FileChange[]> {
  const rules = new IgnoreRules(target.root, target.sources);
  const slicer = new TimeSlicer(signal);
  const changes = new Map<string, FileChange>();
  let seen = 0;

  for (const scope of scopes.includes(ROOT) ? [ROOT] : scopes) {
    const unseen = new Set(ledger.pathsWithin(scope));
    for (const path of candidatesIn(rules, scope)) {
      const entry = unseen.delete(path) ? ledger.get(path) : undefined;
      if (!entry || mustRedo(entry, redo) || hasChanged(entry, target, ledger)) {
        changes.set(path, { path, isGone: false });
      }
      seen++;
      if (slicer.isDue) {
        progress('scan', seen, Math.max(seen + 1, seen + unseen.size));
        await slicer.pause();
      }
    }
    for (const path of unseen) changes.set(path, { path, isGone: true });
  }
  progress('scan', seen, seen);
  return [...changes.values()];
}

export function mustRedo({ skipReason }: LedgerEntry, redo: Redo): boolean {
  // Any other skip follows from the file alone, but a parser may have failed on a busy machine.
  const parseFailed = skipReason === 'parse_timeout' || skipReason === 'parse_failed';
  return redo === 'all' || (redo === 'failed' && parseFailed);
}

function hasChanged(entry: LedgerEntry, target: Target, ledger: Ledger): boolean {
  const { root, maxFileBytes, fileLanguages } = target;
  const { path, stamp, hash } = entry;
  if (entry.parseKey !== parseKeyOf(hash, mappedLanguageOf(path, fileLanguages))) return true;
  if (stamp !== NO_STAMP && stamp === stampOf(root, path, maxFileBytes)) return false;
  const file = readSourceFile(root, path, maxFileBytes);
  if (file?.hash !== hash) return true;
  if (file.stamp !== stamp) ledger.restamp(path, file.stamp);
  return false;
}

import { groupBy } from '../../platform/collections';
import type { Unsubscribe } from '../../platform/listeners';
import type { Platform } from '../../platform/platform';
import { isEditOf, type Save } from './edits';
import type { Saves } from './saves';
import { undeclaredNotice } from './text';
import type { Work } from './work';
import type { WorkStore } from './work-store';

/** How long the holder of a claim has to record a save as its own, unless it calls sooner. */
const GRACE_MS = 60_000;

export type AuthoredSave = Save & { author: string | undefined };

interface Watch {
  repoId: string;
  saves: Save[];
  cancel: () => void;
}

/** Tells the holder of a claim when its symbols were saved, and nobody has declared that edit. */
export class UndeclaredEdits {
  /** By the agent that holds the claim. */
  private readonly watches = new Map<string, Watch[]>();
  private readonly unsubscribe: Unsubscribe;

  constructor(
    private readonly platform: Platform,
    private readonly work: WorkStore,
    private readonly saves: Saves,
  ) {
    this.unsubscribe = saves.onSaved((repoId, saved) => this.watch(repoId, saved));
  }

  /** Posts the notice for the saves that are still undeclared. */
  tell(agentId: string): void {
    const watches = this.watches.get(agentId);
    if (!watches) return;
    this.watches.delete(agentId);
    for (const { cancel } of watches) cancel();
    for (const [repoId, own] of groupBy(watches, (watch) => watch.repoId)) {
      const current = this.work.current(repoId).filter(({ session }) => !session);
      const undeclared = own
        .flatMap(({ saves }) => saves)
        .map((save) => ({ ...save, author: this.saves.authorOf(save) }))
        .filter((save) => isUndeclared(save, agentId, current));
      if (undeclared.length === 0) continue;
      const text = undeclaredNotice(undeclared);
      this.platform.notices.post({ agentId, repoId, kind: 'undeclared_edit', text });
    }
  }

  close(): void {
    this.unsubscribe();
    for (const agentId of [...this.watches.keys()]) this.tellLater(agentId);
  }

  private watch(repoId: string, saved: readonly Save[]): void {
    for (const { agentId, targets } of this.work.claims.filter((each) => each.repoId === repoId)) {
      const saves = saved.filter((save) => isEditOf(targets, save));
      if (saves.length === 0) continue;
      const cancel = this.platform.clock.after(GRACE_MS, () => this.tellLater(agentId));
      this.watches.set(agentId, [...(this.watches.get(agentId) ?? []), { repoId, saves, cancel }]);
    }
  }

  /** Outside any call, where nobody could be told of a failure. */
  private tellLater(agentId: string): void {
    try {
      this.tell(agentId);
    } catch (error) {
      this.platform.log.error('A notice of an undeclared edit could not be stored', error);
    }
  }
}

function isUndeclared(save: AuthoredSave, holder: string, current: readonly Work[]): boolean {
  const covering = current.filter(({ targets }) => isEditOf(targets, save));
  const claims = covering.filter(
    ({ agentId, source }) => agentId === holder && source !== 'episode',
  );
  if (claims.length === 0 || save.author === holder) return false;
  if (save.author !== undefined) return !covering.some(({ agentId }) => agentId === save.author);
  // The holder of a lock need not record episodes, so a save with no author is likely its own.
  if (claims.every(({ lock }) => lock)) return false;
  // Another agent has said that it will edit this, and in that very worktree.
  const isExpected = ({ source, agentId, root }: Work): boolean =>
    source === 'intent' && agentId !== holder && root === save.root;
  return !covering.some(isExpected);
}

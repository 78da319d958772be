import { currentGraph, type Checkout } from '../code';
import { groupBy } from '../platform/collections';
import { unsynced } from '../platform/database/user-db';
import { finished } from '../platform/slices';
import type { Session } from '../sessions';
import { severityOfSaved, symbolsOf } from './claims/checking';
import type { Edit } from './claims/edits';
import type { Severity } from './claims/intent';
import { neighboursOf } from './claims/neighbours';
import { conflictsOf, overlapsOf } from './claims/overlaps';
import { covers, distinct } from './claims/targets';
import { ownConflictNotice } from './claims/text';
import type { Work } from './claims/work';
import { escalationNotice } from './escalations/text';
import type { Fleet, FleetDeps } from './fleet';
import { DEFAULT_POOL } from './pool';

const INTENTS: Record<Severity, string> = {
  additive: 'feature_add',
  ordinary: 'change',
  destructive: 'refactor/change_signature',
  removal: 'cleanup/dead_code',
};

/** Beyond this a command has rewritten the project, and claims nothing in particular. */
const MAX_SYMBOLS = 300;

/** Makes a session's own saves its claim in their checkout, so that it need call no fleet tool. */
export class SaveClaims {
  constructor(
    private readonly platform: FleetDeps,
    private readonly fleet: Fleet,
  ) {}

  /** Call once history knows the author of the saves. */
  update({ id, agentId }: Session, checkout: Checkout): void {
    const { work, conflicts, roster } = this.fleet;
    const { repoId, root } = checkout;
    const earlier = this.heldBy(agentId).filter((each) => each.root === root);
    const edits = conflicts.saves.creditedTo({ repoId, agentId, root }).slice(-MAX_SYMBOLS);
    const savesOf = (all: Edit[]): string =>
      all
        .flatMap(({ saves }) => saves)
        .sort()
        .join();
    if (savesOf(edits) === savesOf(earlier.flatMap((each) => each.edits))) return;

    const graph = currentGraph(this.platform.indexDb, checkout);
    const branch = roster.find(repoId, agentId)?.branch ?? DEFAULT_POOL;
    const footprintOf = (own: Edit[]) => {
      const targets = distinct(own.flatMap(symbolsOf));
      const { callers, callees } = finished(neighboursOf(graph, targets));
      return { targets, callers, callees, edits: own };
    };
    // One piece of work for each severity, so that a new signature does not make a body's edit destructive.
    const groups = groupBy(edits, severityOfSaved);
    const save = (severity: Severity, own: Edit[]): void => {
      const old = earlier.find((each) => each.severity === severity);
      if (old && savesOf(old.edits) === savesOf(own)) return;
      const saved = work.put(
        {
          ...footprintOf(own),
          ...{ repoId, root, branch, agentId, severity, intent: INTENTS[severity] },
          source: 'episode',
          session: id ?? agentId,
          assignment: this.fleet.sessions.taskOf(id) ?? '',
          createdAt: this.platform.clock.now(),
        },
        old?.serial,
      );
      const fresh = own.filter(({ symbol }) => !covers(old?.targets ?? [], symbol));
      const hasNewCalls = saved.callees.some((callee) => !covers(old?.callees ?? [], callee));
      if (fresh.length === 0 && !hasNewCalls) return;
      const callees = saved.callees.filter((callee) => !covers(old?.callees ?? [], callee));
      this.announce(saved, { ...saved, ...(old && footprintOf(fresh)), callees });
    };
    // The saves are in history, and the next one brings back what a power cut takes.
    unsynced(this.platform.userDb, () =>
      work.atomically(() => {
        work.remove(earlier.filter(({ severity }) => !groups.has(severity)));
        for (const [severity, own] of groups) save(severity, own);
      }),
    );
  }

  /** A session's claim ends with it, or the next one in that folder would collide with it. */
  end(agentId: string): void {
    this.fleet.work.remove(this.heldBy(agentId));
  }

  /** A session that names itself must not collide with what it saved under its old name. */
  rename(sessionId: string, agentId: string): void {
    const { work } = this.fleet;
    work.remove(
      work.episodes.filter((each) => each.session === sessionId && each.agentId !== agentId),
    );
  }

  private heldBy(agentId: string): Work[] {
    return this.fleet.work.episodes.filter((each) => each.session && each.agentId === agentId);
  }

  /** `news` is the part of the work that has not been compared before. */
  private announce(saved: Work, news: Work): void {
    const { repoId, agentId } = saved;
    const found = conflictsOf(news, this.fleet.claims.current(repoId));
    const { raised, mild } = this.fleet.conflicts.settle(saved, found);
    const texts = [
      ...raised.filter(({ decision }) => !decision).map((each) => escalationNotice(each, agentId)),
      ...overlapsOf(mild)
        .filter(({ conflict_class }) => conflict_class === 'B')
        .map(ownConflictNotice),
    ];
    for (const text of texts)
      this.platform.notices.post({ agentId, repoId, kind: 'conflict', text });
  }
}

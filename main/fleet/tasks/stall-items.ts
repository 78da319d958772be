import type { InboxAction, InboxDetail, Outcome } from '../../platform/inbox/items';
import type { Platform } from '../../platform/platform';
import { counted } from '../../platform/wording';
import { lockOf } from '../claims/locks';
import type { Work } from '../claims/work';
import type { Fleet } from '../fleet';
import { plainLine } from '../wording';

interface Stalled {
  repoId: string;
  agentId: string;
}

const KIND = 'fleet_stall';

const ACTIONS: InboxAction[] = [
  {
    id: 'release',
    label: 'Release its work',
    key: 'r',
    final: 'Other agents may take it at once, so it cannot be undone.',
  },
  { id: 'wait', label: 'Keep waiting', key: 'w' },
];

/** An Inbox item for each stalled agent that keeps work from others. One that holds nothing needs nobody. */
export class StallItems {
  constructor(
    private readonly platform: Platform,
    private readonly fleet: Fleet,
  ) {
    platform.inbox.define<Stalled, true>(KIND, {
      label: 'Stalled agent',
      describe: ({ data }) => this.describe(data),
      settle: ({ data }, { action }) => this.settle(data, action),
      undo: () => undefined,
    });
    platform.events.on('fleet_changed', () => {
      for (const each of platform.inbox.openData<Stalled>(KIND)) {
        if (this.heldBy(each).length === 0) platform.inbox.withdraw(KIND, keyOf(each));
      }
    });
  }

  post(data: Stalled): void {
    if (this.heldBy(data).length === 0) return;
    const title = `${data.agentId} has gone silent, and still holds work`;
    this.platform.inbox.post({ kind: KIND, key: keyOf(data), repoId: data.repoId, title, data });
  }

  /** Nothing, once the agent has called again. */
  private heldBy({ repoId, agentId }: Stalled): Work[] {
    const isStalled = this.fleet.roster.find(repoId, agentId)?.stalled_at;
    return isStalled ? this.fleet.locksIn(repoId, { agentId }) : [];
  }

  private describe(stalled: Stalled): InboxDetail {
    const { repoId, agentId } = stalled;
    const items = this.heldBy(stalled).map((lock) => {
      const { kind, resource } = lockOf(lock);
      const task = kind === 'task' && this.fleet.tasks.table.find(repoId, { task_id: resource });
      return task ? `${resource}: ${plainLine(task.title, 200)}` : `\`${resource}\``;
    });
    const text = 'No other agent can take these until it calls again, or their leases run out.';
    const params = { repo: repoId, agent: agentId };
    return {
      blocks: [
        { type: 'text', text: items.length > 0 ? text : 'It is back, or holds nothing now.' },
        { type: 'list', items },
        { type: 'links', links: [{ label: `Show ${agentId}`, view: 'fleet', params }] },
      ],
      actions: ACTIONS,
    };
  }

  private async settle(stalled: Stalled, action: string): Promise<Outcome<true>> {
    if (action === 'wait') return { message: `${stalled.agentId} keeps its work.`, undo: true };
    await this.fleet.conflicts.seeSavesOn(this.heldBy(stalled));
    const held = this.heldBy(stalled);
    this.fleet.atomically(() => {
      for (const lock of held) this.fleet.claims.unlock(lock, undefined);
    });
    return { message: `Released ${counted(held.length, 'lock')} of ${stalled.agentId}.` };
  }
}

function keyOf({ repoId, agentId }: Stalled): string {
  return `${repoId}/${agentId}`;
}

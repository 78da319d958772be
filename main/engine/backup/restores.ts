import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isoTime } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import type { EventMap } from '../../platform/events';
import type { InboxAction } from '../../platform/inbox/items';
import type { Platform } from '../../platform/platform';
import { MANIFEST } from './contents';
import {
  cancelRestore,
  prepareRestore,
  reportRestore,
  waitingRestore,
  type Restoration,
} from './restore';
import { backupName } from './text';

declare module '../../platform/events' {
  interface EventMap {
    /** Files wait to be replaced, so the desktop app or `cairn serve` restarts. */
    restart_needed: { reason: 'restore' | 'damage' };
    restore_changed: { change: 'waiting' | 'cancelled' };
  }
}

export interface WaitingRestore extends Restoration {
  /** Absent when it waits for a start that this engine has not planned. */
  restarts_at?: string;
}

interface RestoreOptions {
  delayMs?: number;
  databaseOnly?: boolean;
  reason?: EventMap['restart_needed']['reason'];
}

/** Time to think again. It is short, as all that is done meanwhile is set aside too. */
const GRACE_MS = 10_000;
/** Lets the answer to the person's choice go out first. */
export const ANSWER_MS = 250;

const KIND = 'restored_backup';
const KEEP: InboxAction = { id: 'keep', label: 'Keep it', key: 'd' };
const TAKE_BACK: InboxAction = {
  id: 'take_back',
  label: 'Take it back and restart',
  key: 't',
  final: 'Cairn restarts. What you have done since is set aside, and listed among the backups.',
};

/** A restore as a person meets it: a moment to cancel, a restart, and word that it is done. */
export class Restores {
  private planned: { at: number; cancel(): void } | undefined;

  constructor(private readonly platform: Platform) {
    const { inbox, home } = platform;
    inbox.define<Restoration, true>(KIND, {
      label: 'Backup',
      describe: ({ data }) => ({
        blocks: [{ type: 'text', text: accountOf(data) }],
        actions: hasSetAside(data) ? [KEEP, TAKE_BACK] : [KEEP],
      }),
      settle: async ({ data }, { action }) => {
        if (action === KEEP.id) return { message: accountOf(data), undo: true };
        await this.begin(data.kept_at, { delayMs: ANSWER_MS });
        return { message: 'Cairn restarts with what the restore had set aside.' };
      },
      // Keeping it changed nothing.
      undo() {},
    });
    reportRestore(home, (data) => {
      inbox.post({ kind: KIND, key: 'latest', title: `Restored ${backupName(data)}`, data });
    });
  }

  get waiting(): WaitingRestore | undefined {
    const restoration = waitingRestore(this.platform.home);
    return restoration && { ...restoration, restarts_at: this.planned && isoTime(this.planned.at) };
  }

  /** The latest, until the person has settled its item in the Inbox. */
  get done(): Restoration | undefined {
    return this.platform.inbox.openData<Restoration>(KIND)[0];
  }

  async begin(
    path: string,
    { delayMs = GRACE_MS, databaseOnly = false, reason = 'restore' }: RestoreOptions = {},
  ): Promise<WaitingRestore> {
    const { home, clock, events } = this.platform;
    const restoration = await prepareRestore(home, path, clock, { databaseOnly });
    this.close();
    const cancel = clock.after(delayMs, () => {
      if (waitingRestore(home)) events.emit('restart_needed', { reason });
    });
    this.planned = { at: clock.now() + delayMs, cancel };
    events.emit('restore_changed', { change: 'waiting' });
    return { ...restoration, restarts_at: isoTime(this.planned.at) };
  }

  cancel(): Restoration {
    const restoration = cancelRestore(this.platform.home);
    if (!restoration) throw nothingToCancel();
    this.close();
    this.platform.events.emit('restore_changed', { change: 'cancelled' });
    return restoration;
  }

  close(): void {
    this.planned?.cancel();
    this.planned = undefined;
  }
}

export function nothingToCancel(): CairnError {
  const fix = '`cairn restore --undo` takes back one that has been done.';
  return new CairnError('not_found', 'No restore is waiting.', fix);
}

export function hasSetAside({ kept_at }: Restoration): boolean {
  return existsSync(join(kept_at, MANIFEST));
}

function accountOf(restoration: Restoration): string {
  return hasSetAside(restoration)
    ? `What it replaced is kept at ${restoration.kept_at}, and is listed among the backups.`
    : 'Nothing of what was there before is left to go back to.';
}

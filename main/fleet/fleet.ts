import type { Call, CallObserver } from '../platform/operations/registry';
import type { Platform } from '../platform/platform';
import { Roster } from './crew/roster';

/** Who is at work, on what, and holding which locks. */
export class Fleet implements CallObserver {
  readonly roster: Roster;

  constructor(platform: Platform) {
    this.roster = new Roster(platform);
  }

  /** Agents forget heartbeats, so any call is a sign of life. The window only names them. */
  before({ agentId, caller }: Call): void {
    if (agentId && caller.door !== 'window') this.roster.heard(agentId);
  }

  close(): void {
    this.roster.close();
  }
}

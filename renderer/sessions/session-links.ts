import type { CairnEvent } from '../../main/platform/events';
import { hrefOf } from '../shell/route';

export function sessionHref(id: string | undefined, turn?: number): string {
  return hrefOf('sessions', { id, turn });
}

/** Whether an event may have changed this session, or with no id, any. */
export function changesSession(event: CairnEvent, id?: string): boolean {
  if (event.event !== 'session_changed' && event.event !== 'saves_claimed') return false;
  return id === undefined || (event.session_id ?? id) === id;
}

import type { CairnEvent } from '../../../main/platform/events';

export function changesFleet(event: CairnEvent, repo: string): boolean {
  return event.event === 'fleet_changed' && event.repo_id === repo;
}

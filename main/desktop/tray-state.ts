import type { Status } from '../engine/operations/status';
import { counted } from '../platform/wording';

export interface TrayState {
  icon: 'idle' | 'indexing' | 'needs-you' | 'error';
  /** The tooltip, and the first line of the menu. */
  summary: string;
}

/** The one thing about the engine that most deserves a glance. */
export function trayStateOf(status: Status): TrayState {
  const { repositories } = status;
  if (status.state === 'error') return { icon: 'error', summary: 'A repository is not updating' };
  if (status.inbox_open > 0) {
    return {
      icon: 'needs-you',
      summary: counted(status.inbox_open, 'item needs you', 'items need you'),
    };
  }
  if (status.state === 'indexing') return { icon: 'indexing', summary: 'Indexing' };
  if (status.settings_problems.length > 0) {
    return { icon: 'needs-you', summary: 'The settings have a problem' };
  }
  if (repositories.some(({ freshness }) => freshness === 'partial')) {
    return { icon: 'needs-you', summary: 'An index is unfinished' };
  }
  if (status.paused) return { icon: 'idle', summary: 'Watching is paused' };
  if (repositories.length === 0) return { icon: 'idle', summary: 'No folders yet' };
  const watched = repositories.filter(({ watch }) => watch !== 'off').length;
  return { icon: 'idle', summary: `Watching ${counted(watched, 'repository', 'repositories')}` };
}

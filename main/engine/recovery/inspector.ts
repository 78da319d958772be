import { builtPath } from '../../platform/installation';
import type { Logger } from '../../platform/log';
import { Supervisor } from '../../platform/workers/supervisor';
import type { NotesCopy } from './notes-copy';

export interface InspectorCalls {
  findDamaged: { input: string[]; output: string[] };
  copy: { input: { from: string; to: string }; output: void };
  copyNotes: { input: NotesCopy; output: void };
}

/** A thread for work that reads a whole database. Its owner lets it rest after each call. */
export function inspectorThread(log: Logger): Supervisor<InspectorCalls> {
  return new Supervisor(
    { title: 'The inspector', kind: 'thread', path: builtPath('inspector.js') },
    log,
  );
}

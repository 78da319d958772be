import type { Logger } from '../../platform/log';
import { Thread } from '../../platform/threads/thread';
import type { NotesCopy } from './notes-copy';

export interface InspectorCalls {
  findDamaged: { input: string[]; output: string[] };
  copy: { input: { from: string; to: string }; output: void };
  copyNotes: { input: NotesCopy; output: void };
}

/** A thread for work that reads a whole database. Its owner lets it rest after each call. */
export function inspectorThread(log: Logger): Thread<InspectorCalls> {
  return new Thread({ title: 'The inspector', file: 'inspector.js', workerData: null }, log);
}

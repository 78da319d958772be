import { eraseSessionRows, type ErasedSession } from '../erasing';
import type { LearningServices } from '../authoring/learning/learner';
import { eraseHere } from './erase-note';

export interface ErasedCounts {
  turns: number;
  notes: number;
  reasons: number;
  /** Backups that could not be rewritten. */
  not_erased_in: string[];
}

/** Erases a session's record and what was learned from it. What its agent chose to remember stays. */
export async function eraseSession(services: LearningServices, id: string): Promise<ErasedCounts> {
  const { sessionLog, brains, userDb, events, history, clock } = services;
  const { repo_id, last_active_at } = sessionLog.require(id);
  const brain = (await brains.viewOf(repo_id)).brainFor();
  const turns = sessionLog.storedTurns(id);
  const learned = [
    ...brain.documents('memory').map((document) => ({ document, path: document.path })),
    ...brain.archived(),
  ].filter(({ document: { fields } }) => fields.learned_from && fields.session_origin === id);
  const erased: ErasedSession = {
    kind: 'session',
    id,
    repoId: repo_id,
    reasons: [...new Set(turns.flatMap(({ reasons }) => reasons ?? []))],
    documents: [],
  };
  for (const { document, path } of learned)
    erased.documents.push(await eraseHere(services, brain, document, path));

  const items = userDb.transaction(() => {
    // Its transcript is still there, and a fork's holds copies of its turns.
    sessionLog.exclude(id, Math.max(clock.now(), Date.parse(last_active_at)));
    for (const { origin } of turns) if (origin) sessionLog.exclude(origin, 0);
    return eraseSessionRows(userDb, erased);
  })();
  for (const item of items)
    events.emit('inbox_changed', { change: 'withdrawn', title: '', ...item });
  events.emit('session_changed', { repo_id, session_id: id });
  events.emit('history_changed', { repo_id });
  events.emit('notes_erased', { repo_id });
  const not_erased_in = await history.forgetting.eraseTracesOf(erased);
  return {
    turns: turns.length,
    notes: learned.length,
    reasons: erased.reasons.length,
    not_erased_in,
  };
}

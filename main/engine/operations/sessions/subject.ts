import { z } from 'zod';
import type { AnalysisServices } from '../../../code';
import type { UndoServices, Write } from '../../../history';
import { CairnError, nothingIfRefused } from '../../../platform/errors';
import { operationsUsing } from '../../../platform/registry/operation';
import { counted } from '../../../platform/wording';
import type { SessionRecord, SessionServices, TurnRecord } from '../../../sessions';

export type ReviewServices = SessionServices & UndoServices & AnalysisServices;

export const defineSessionOperation = operationsUsing<ReviewServices>();

export const sessionInput = {
  session_id: z.string().min(1).describe('From list_sessions. By default your own.'),
};

/** The session that a call is about, with the turns that it means and their saves. */
export interface Subject {
  session: SessionRecord;
  turns: TurnRecord[];
  writes: Write[];
}

export async function subjectOf(
  { session_id, turn }: { session_id: string; turn?: number },
  { sessionLog, sessionRecorder, history }: ReviewServices,
): Promise<Subject> {
  await sessionRecorder.caughtUp();
  const session = sessionLog.require(session_id);
  if (turn !== undefined && turn > session.turn_count) {
    const message = `The session has ${counted(session.turn_count, 'turn')}, and no turn ${turn}.`;
    throw new CairnError('not_found', message, 'Turns count from 1.', { field: 'turn' });
  }
  // Its worktree may be gone, and the record still answers.
  await history.caughtUp(session).catch(nothingIfRefused);
  const turns = sessionLog.turns(session_id, turn, turn);
  return { session, turns, writes: history.savesOfSession(session_id, turn) };
}

import { z } from 'zod';
import { MINUTE_MS } from '../../../platform/clock';
import { clipped, counted } from '../../../platform/wording';
import { defineSessionOperation } from './subject';

const TEXT_LENGTH = 300;
/** No hook tells of a turn that was interrupted or killed, so silence has to. */
const SILENT_MS = 15 * MINUTE_MS;

export const listSessionActivity = defineSessionOperation({
  name: 'list_session_activity',
  description: 'Lists the latest sessions of all repositories, each with where it stands.',
  audience: 'window',
  effect: 'reads',
  input: { limit: z.int().min(1).max(100).default(30) },
  run({ limit }, { sessionLog, history, clock }) {
    const results = sessionLog.list({ limit }).flatMap((session) => {
      const { session_id, turn_count, ended_at } = session;
      const [last] = sessionLog.turns(session_id, turn_count);
      if (!last) return [];
      const isHeard = clock.now() - Date.parse(session.last_active_at) < SILENT_MS;
      return {
        ...session,
        is_working: !ended_at && !last.ended_at && isHeard,
        last_prompt: clipped(last.prompt, TEXT_LENGTH),
        last_answer: clipped(last.answer, TEXT_LENGTH),
        last_test: last.commands.findLast(({ is_test }) => is_test)?.outcome,
        files_saved: new Set(history.savesOfSession(session_id).map(({ path }) => path)).size,
      };
    });
    return { results };
  },
  toText: ({ results }) => counted(results.length, 'session'),
});

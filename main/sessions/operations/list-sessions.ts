import { z } from 'zod';
import type { Checkouts } from '../../code';
import type { Platform } from '../../platform/platform';
import { operationsUsing } from '../../platform/registry/operation';
import { moreLines, pageInput, type Page } from '../../platform/registry/paging';
import { readTime, timeInput } from '../../platform/times';
import { counted } from '../../platform/wording';
import type { SessionRecord } from '../log/model';
import type { SessionLog } from '../log/session-log';
import type { SessionRecorder } from '../recorder';

export type SessionServices = Platform & {
  checkouts: Checkouts;
  sessionLog: SessionLog;
  sessionRecorder: SessionRecorder;
};

export const listSessions = operationsUsing<SessionServices>()({
  name: 'list_sessions',
  description: 'Use to see what agents were asked to do here: their sessions, the latest first.',
  effect: 'reads',
  quotes: ['session'],
  input: {
    agent: z.string().min(1).optional().describe('A kind of agent, such as claude.'),
    branch: z.string().min(1).optional(),
    since: timeInput.optional(),
    until: timeInput.optional(),
    query: z.string().trim().min(1).optional().describe('Part of a prompt or an answer.'),
    ...pageInput(20),
  },
  async run(input, services, caller): Promise<Page<SessionRecord>> {
    const { checkouts, sessionLog, sessionRecorder, clock } = services;
    const { repo_id, agent, branch, since, until, query, limit, offset } = input;
    const now = clock.now();
    const filter = {
      // A caller that has no folder, as the window, sees every repository.
      repoId: (repo_id ?? caller.cwd) && checkouts.refOf(repo_id, caller).repoId,
      agent: agent?.toLowerCase(),
      branch,
      since: since ? (await readTime(since, { now, field: 'since' })).at : undefined,
      until: until ? (await readTime(until, { now, field: 'until', edge: 'end' })).at : undefined,
      text: query,
    };
    await sessionRecorder.caughtUp();
    sessionLog.expire();
    const results = sessionLog.list({ ...filter, limit, offset });
    return { results, total: sessionLog.count(filter) };
  },
  toText: (page, { offset }) =>
    page.total === 0
      ? 'No such session is recorded. import_sessions reads earlier ones.'
      : [...page.results.map(sessionLine), ...moreLines(page, offset)].join('\n'),
});

export function sessionLine(session: SessionRecord): string {
  const { session_id, agent, branch, started_at, ended_at, turn_count, title, warning } = session;
  const facts = [
    branch ? `${agent} on ${branch}` : agent,
    `${started_at.slice(0, 16)}Z`,
    counted(turn_count, 'turn'),
    ...(ended_at ? [] : ['running']),
  ];
  const mark = warning ? ` [warning: ${warning}]` : '';
  return `${session_id} (${facts.join(', ')}): ${title || 'no prompt is known'}${mark}`;
}

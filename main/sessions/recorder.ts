import type { CheckoutRef } from '../code';
import { HOUR_MS, isoTime } from '../platform/clock';
import { unsynced } from '../platform/database/user-db';
import { gitLocationAt } from '../platform/git/location';
import { readHead } from '../platform/git/refs';
import { tryGit } from '../platform/git/run-git';
import type { Platform } from '../platform/platform';
import { SerialQueue } from '../platform/serial-queue';
import { commandOf, type CommandRun } from './log/commands';
import { deleteSessions, newTurn, type SessionLog, type StoredTurn } from './log/session-log';
import { LONGEST, storable } from './log/words';

/** What one hook tells of its session. */
export interface SessionEvent {
  event: string;
  agent: string;
  sessionId: string;
  subagent?: { id: string; type?: string };
  checkout: CheckoutRef;
  prompt?: string;
  answer?: string;
  command?: CommandRun;
}

const WORK = ['before-edit', 'after-edit', 'after-shell', 'subagent-start'];
const COMMITS = /\bgit\b.*\b(commit|cherry-pick|revert|merge)\b/;

/** Writes each session's record as its hooks come. */
export class SessionRecorder {
  /** For what a hook does not wait for. */
  private readonly queue = new SerialQueue();
  /** The sessions that have edited a file since their last command. */
  private readonly editing = new Set<string>();
  private expiredAt = -Infinity;

  constructor(
    private readonly platform: Platform,
    private readonly log: SessionLog,
  ) {
    platform.events.on('repository_moved', ({ repo_id, from, to }) => log.move(repo_id, from, to));
  }

  /** A record that cannot be written, as on a full disk, must not cost the hook its answer. */
  async hear(heard: SessionEvent): Promise<void> {
    await this.record(heard).catch((error) => this.report(error));
  }

  /** Resolves when the record has all that the hooks so far have led to. */
  async caughtUp(): Promise<void> {
    await this.queue.ended();
  }

  close(): Promise<void> {
    return this.caughtUp();
  }

  private async record(heard: SessionEvent): Promise<void> {
    const { event, agent, sessionId, checkout, subagent, command } = heard;
    const { log, platform } = this;
    const { repoId: repo_id, root } = checkout;
    const at = platform.clock.now();
    if (!log.isRecording(repo_id)) {
      if (event === 'prompt' || event === 'turn-end')
        unsynced(platform.userDb, () => log.exclude(sessionId, at));
      return;
    }
    const known = log.get(sessionId);
    const hasEnded = event === 'end' && !subagent;
    if (hasEnded && !known) return;
    // A subagent may work in a worktree of its own.
    const place =
      subagent && known
        ? { root: known.root, branch: known.branch }
        : { root, branch: (await readHead(gitLocationAt(root))).branch };
    unsynced(platform.userDb, () => {
      log.touch({ session_id: sessionId, agent, repo_id, ...place, at }, { hasEnded });
      const turn = this.turnAfter(heard, at);
      if (turn) log.putTurn(sessionId, turn);
      else if (hasEnded && !log.currentTurn(sessionId))
        deleteSessions(platform.userDb, 'session_id =', sessionId);
    });
    if (command && COMMITS.test(command.text)) this.later(() => this.addCommits(heard, at));
    if (at - this.expiredAt > HOUR_MS) {
      this.expiredAt = at;
      this.later(() => log.expire());
    }
    this.announce(sessionId, known?.repo_id ?? repo_id);
  }

  /** The turn that an event begins or changes. */
  private turnAfter(heard: SessionEvent, at: number): StoredTurn | undefined {
    const { event, sessionId, subagent, prompt, command } = heard;
    const last = this.log.lastTurn(sessionId);
    const next = (last?.turn ?? 0) + 1;
    if (event === 'prompt' && prompt && !subagent) {
      const text = storable(prompt, LONGEST.prompt);
      if (last && !last.ended_at) {
        // One prompt arrives twice when an agent also runs another's hooks.
        if (last.prompt === text && last.commands.length === 0 && !this.editing.has(sessionId))
          return undefined;
        this.log.putTurn(sessionId, { ...last, ended_at: isoTime(at) });
      }
      return newTurn(next, text, at);
    }
    if ((event === 'turn-end' || event === 'end') && !subagent) {
      if (event === 'end') this.editing.delete(sessionId);
      if (!last || (event === 'end' && last.ended_at)) return undefined;
      const answer = storable(heard.answer ?? '', LONGEST.answer) || last.answer;
      return { ...last, answer, ended_at: isoTime(at) };
    }
    if (!WORK.includes(event) && !(subagent && event === 'prompt')) return undefined;

    // Where no hook brings the prompts, work after an answer is a new turn.
    const turn = last && (last.prompt || !last.ended_at) ? last : newTurn(next, '', at);
    if (event === 'after-edit') this.editing.add(sessionId);
    if (subagent) {
      let entry = turn.subagents.find(({ id }) => id === subagent.id);
      if (!entry) turn.subagents.push((entry = { ...subagent }));
      if (prompt) entry.task ??= storable(prompt, LONGEST.title);
    }
    if (command && !turn.commands.some(({ id }) => id && id === command.id)) {
      const after_edit = this.editing.delete(sessionId) || undefined;
      turn.commands.push({ ...commandOf(command, at), after_edit, subagent_id: subagent?.id });
    }
    return turn === last && !subagent && !command ? undefined : turn;
  }

  /** Those that were made in its worktree between its command before this one and `at`. */
  private async addCommits({ sessionId, checkout }: SessionEvent, at: number): Promise<void> {
    const format = ['log', '--walk-reflogs', '-n', '20', '--date=unix'] as const;
    const listed = await tryGit(checkout.root, [...format, '--format=%gd%x00%gs%x00%H%x00%s']);
    const turns = this.log.storedTurns(sessionId, (this.log.currentTurn(sessionId) ?? 1) - 1);
    const turn = turns.findLast(({ started_at }) => Date.parse(started_at) <= at);
    if (!turn) return;
    const before = turn.commands.findLast((command) => Date.parse(command.at) < at);
    const since = Math.floor(Date.parse(before?.at ?? turn.started_at) / 1000);
    const known = new Set(turns.flatMap(({ commits }) => commits.map(({ commit }) => commit)));
    for (const line of (listed ?? '').trim().split('\n').reverse()) {
      const [when = '', action = '', commit = '', subject = ''] = line.split('\0');
      const isMade = /^(commit|cherry-pick|revert|merge(?!.*Fast-forward))/.test(action);
      if (isMade && Number(/\{(\d+)/.exec(when)?.[1]) >= since && !known.has(commit))
        turn.commits.push({ commit, subject: storable(subject, LONGEST.title) });
    }
    unsynced(this.platform.userDb, () => this.log.putTurn(sessionId, turn));
    this.announce(sessionId, checkout.repoId);
  }

  private later(work: () => void | Promise<void>): void {
    this.queue.take(work).catch((error) => this.report(error));
  }

  private announce(session_id: string, repo_id: string): void {
    this.platform.events.emit('session_changed', { repo_id, session_id });
  }

  private report(error: unknown): void {
    this.platform.log.error('A session could not be recorded', error);
  }
}

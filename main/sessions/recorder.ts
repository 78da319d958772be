import { existsSync } from 'node:fs';
import { setImmediate as nextTick } from 'node:timers/promises';
import type { CheckoutRef } from '../code';
import { isoTime, systemClock, within } from '../platform/clock';
import { unsynced } from '../platform/database/user-db';
import { gitLocationAt } from '../platform/git/location';
import { readHead } from '../platform/git/refs';
import { tryGit } from '../platform/git/run-git';
import type { Platform } from '../platform/platform';
import { SerialQueue } from '../platform/serial-queue';
import { commandOf, type CommandRun } from './log/commands';
import { deleteSessions, newTurn, type SessionLog, type StoredTurn } from './log/session-log';
import { LONGEST, storable } from './log/words';
import type { ReadTurn } from './transcripts/conversation';
import { mergeTurns } from './transcripts/merging';
import { CUT_OFF, readTranscript } from './transcripts/reading';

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
  transcriptPath?: string;
}

/** Is told, one at a time, of each turn that has begun or changed, and of each session's end. */
export interface SessionListener {
  turn(sessionId: string, turn: number): Promise<unknown>;
  end(sessionId: string): Promise<void>;
}

const WORK = ['before-edit', 'after-edit', 'after-shell', 'subagent-start'];
const CHANGING = ['start', 'prompt', 'after-edit', 'after-shell', 'turn-end', 'end'];
const TRANSCRIPTS_KEPT = 500;
/** How long closing waits for a transcript. The session's next hook, or an import, reads the rest. */
const DRAIN_MS = 2000;
const COMMITS = /\bgit\b.*\b(commit|cherry-pick|revert|merge)\b/;

/** Writes each session's record as its hooks come. */
export class SessionRecorder {
  /** For what a hook does not wait for. */
  private readonly queue = new SerialQueue();
  /** The sessions that have edited a file since their last command. */
  private readonly editing = new Set<string>();
  /** Each session's transcript, and the turn from which it is to be read next. */
  private readonly transcripts = new Map<string, { path: string; from?: ReadTurn }>();
  private readonly closing = new AbortController();

  constructor(
    private readonly platform: Platform,
    private readonly log: SessionLog,
    private readonly listener: SessionListener,
  ) {
    platform.events.on('repository_moved', ({ repo_id, from, to }) => log.move(repo_id, from, to));
  }

  /** A record that cannot be written, as on a full disk, must not cost the hook its answer. */
  async hear(heard: SessionEvent): Promise<void> {
    await this.record(heard).catch((error) => this.report(error));
  }

  /** Call once the hook has done its own work, so that history knows the saves that it reports. */
  async followUp({
    event,
    sessionId,
    subagent,
    checkout,
    transcriptPath,
  }: SessionEvent): Promise<void> {
    const { log, transcripts } = this;
    if (!log.isRecording(checkout.repoId) || !CHANGING.includes(event)) return;
    // Some agents name their transcript at the end of a turn, and not at the end of the session.
    if (transcriptPath && !subagent && transcripts.get(sessionId)?.path !== transcriptPath) {
      transcripts.set(sessionId, { path: transcriptPath });
      for (const id of [...transcripts.keys()].slice(0, -TRANSCRIPTS_KEPT)) transcripts.delete(id);
    }
    const current = event === 'start' ? undefined : log.currentTurn(sessionId);
    const isRead = !subagent && ['start', 'turn-end', 'end'].includes(event);
    await this.later(async () => {
      // The hook's answer goes out first.
      await nextTick();
      const changed = isRead ? await this.readOn(sessionId, event === 'end') : [];
      const turns = [...new Set([...changed, current ?? 0])].filter(Boolean).sort((a, b) => a - b);
      for (const turn of turns) await this.listener.turn(sessionId, turn);
      const session = event === 'end' && !subagent ? log.get(sessionId) : undefined;
      if (!session?.ended_at) return;
      transcripts.delete(sessionId);
      if (session.turn_count > 0 || session.warning) return this.listener.end(sessionId);
      deleteSessions(this.platform.userDb, 'session_id =', sessionId);
      this.announce(sessionId, session.repo_id);
    });
  }

  /** Runs work while no turn is being read or learned from. */
  alone<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.queue.take(work);
  }

  /** Resolves when the record has all that the hooks so far have led to. */
  async caughtUp(): Promise<void> {
    await this.queue.ended();
  }

  async close(): Promise<void> {
    await within(systemClock, DRAIN_MS, this.caughtUp());
    this.closing.abort();
    await this.caughtUp();
  }

  private async record(heard: SessionEvent): Promise<void> {
    const { event, agent, sessionId, checkout, subagent, command } = heard;
    const { log, platform } = this;
    const { repoId: repo_id, root } = checkout;
    const at = platform.clock.now();
    if (event === 'start') void this.later(() => log.expire());
    if (!log.isRecording(repo_id)) {
      if (event === 'prompt' || event === 'turn-end')
        unsynced(platform.userDb, () => log.exclude(sessionId, at));
      return;
    }
    const known = log.get(sessionId);
    const hasEnded = event === 'end' && !subagent;
    if (hasEnded && !known && !heard.transcriptPath) return;
    // A subagent may work in a worktree of its own.
    const place =
      subagent && known
        ? { root: known.root, branch: known.branch }
        : { root, branch: (await readHead(gitLocationAt(root))).branch };
    unsynced(platform.userDb, () => {
      log.touch({ session_id: sessionId, agent, repo_id, ...place, at }, { hasEnded });
      const turn = this.turnAfter(heard, at);
      if (turn) log.putTurn(sessionId, turn);
    });
    if (command && COMMITS.test(command.text)) void this.later(() => this.addCommits(heard, at));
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
      if (!last || (event === 'end' && last.ended_at && !heard.answer)) return undefined;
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
    const known = turns.flatMap(({ commits }) => commits.map(({ commit }) => commit));
    for (const line of (listed ?? '').trim().split('\n').reverse()) {
      const [when = '', action = '', commit = '', subject = ''] = line.split('\0');
      const isMade = /^(commit|cherry-pick|revert|merge(?!.*Fast-forward))/.test(action);
      if (
        isMade &&
        Number(/\{(\d+)/.exec(when)?.[1]) >= since &&
        !known.some((id) => commit.startsWith(id))
      )
        turn.commits.push({ commit, subject: storable(subject, LONGEST.title) });
    }
    unsynced(this.platform.userDb, () => this.log.putTurn(sessionId, turn));
    this.announce(sessionId, checkout.repoId);
  }

  /** Takes from its transcript what the hooks did not tell. Gives the turns that have changed. */
  private async readOn(sessionId: string, hasEnded: boolean): Promise<number[]> {
    const { log, platform } = this;
    const [transcript, session] = [this.transcripts.get(sessionId), log.get(sessionId)];
    if (!transcript || !session || !existsSync(transcript.path)) return [];
    const { from, path } = transcript;
    const changed: number[] = [];
    let isInPlace: boolean | undefined;
    const problem = await readTranscript(path, {
      signal: this.closing.signal,
      from,
      take(turns) {
        isInPlace ??= !from || turns[0]!.turn.prompt === from.turn.prompt;
        if (!isInPlace || !log.get(sessionId)) return false;
        changed.push(...unsynced(platform.userDb, () => mergeTurns(log, session, turns)).changed);
        transcript.from = turns.at(-1)!.offset === undefined ? undefined : turns.at(-1);
        return true;
      },
    });
    if (from && !isInPlace) {
      transcript.from = undefined;
      const again = await this.readOn(sessionId, hasEnded);
      const rewritten = `${path}: It was rewritten, and has been read again. No turn was dropped.`;
      if (!log.get(sessionId)?.warning) log.warn(sessionId, rewritten);
      return again;
    }
    // While the session runs, its last line may be half written.
    const isPassing = !hasEnded && problem === CUT_OFF;
    if (problem && !isPassing)
      unsynced(platform.userDb, () => log.warn(sessionId, `${path}: ${problem}`));
    this.announce(sessionId, session.repo_id);
    return changed;
  }

  private later(work: () => void | Promise<void>): Promise<void> {
    const { signal } = this.closing;
    return this.queue
      .take(() => (signal.aborted ? undefined : work()))
      .catch((error) => (signal.aborted ? undefined : this.report(error)));
  }

  private announce(session_id: string, repo_id: string): void {
    this.platform.events.emit('session_changed', { repo_id, session_id });
  }

  private report(error: unknown): void {
    this.platform.log.error('A session could not be recorded', error);
  }
}

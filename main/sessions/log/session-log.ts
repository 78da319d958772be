import { createHash } from 'node:crypto';
import { DAY_MS, HOUR_MS, isoTime } from '../../platform/clock';
import { definedIn } from '../../platform/collections';
import { prepared, type Database } from '../../platform/database/connection';
import { unsynced } from '../../platform/database/user-db';
import { CairnError } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { clipped, oneLine } from '../../platform/wording';
import { contentStemsOf, mostAlike } from '../../search';
import type { SessionRecord, TurnRecord } from './model';
import { LONGEST } from './words';

export interface SessionFilter {
  repoId?: string;
  agent?: string;
  /** Null for a detached HEAD, or a folder without git. */
  branch?: string | null;
  /** Those that were active in this span, in milliseconds since the epoch. */
  since?: number;
  until?: number;
  /** Part of a prompt or an answer. */
  text?: string;
  limit?: number;
  offset?: number;
}

/** Where and when a session was seen at work. */
export interface Activity {
  session_id: string;
  agent: string;
  repo_id: string;
  root: string;
  branch: string | null;
  at: number;
}

export interface StoredTurn extends TurnRecord {
  origin: string | null;
  /** A digest for each note that it has led to, so that one which is dropped does not come back. */
  learned?: string[];
  /** The reasons that it has given to dead ends. */
  reasons?: string[];
}

interface SessionRow extends Omit<Activity, 'at'> {
  title: string;
  started_at: number;
  active_at: number;
  has_ended: number;
  is_imported: number;
  warning: string | null;
  turn_count: number;
}

interface TurnRow extends Pick<StoredTurn, 'turn' | 'origin' | 'prompt' | 'answer'> {
  started_at: number;
  ended_at: number | null;
  activity: string;
}

/** A session that is killed sends no end. */
const SILENT_MS = HOUR_MS;
export const MOST_COMMANDS = 200;
/** The start of a long text says what it is about. */
const SEARCHED_LENGTH = 1500;

const SESSION = `*, (SELECT coalesce(max(turn), 0) FROM session_turns AS turns
  WHERE turns.session_id = sessions.session_id) AS turn_count`;

const CONDITIONS = {
  repoId: 'repo_id = @repoId',
  agent: 'agent = @agent',
  branch: 'branch IS @branch',
  since: 'active_at >= @since',
  until: 'started_at <= @until',
  text: `session_id IN (SELECT session_id FROM session_turns
    WHERE instr(lower(prompt), lower(@text)) OR instr(lower(answer), lower(@text)))`,
};

/** What each session was asked, answered and ran. Its saves are in history. */
export class SessionLog {
  private readonly database: Database;
  private expiredAt = -Infinity;

  constructor(private readonly platform: Platform) {
    this.database = platform.userDb;
    platform.events.on('settings_changed', () => (this.expiredAt = -Infinity));
  }

  get(sessionId: string): SessionRecord | undefined {
    const sql = `SELECT ${SESSION} FROM sessions WHERE session_id = ?`;
    const row = prepared<SessionRow>(this.database, sql).get(sessionId);
    return row && this.recordOf(row);
  }

  require(sessionId: string): SessionRecord {
    const session = this.get(sessionId);
    if (session) return session;
    throw new CairnError('not_found', `There is no session "${clipped(sessionId, 100)}".`, {
      agent: 'list_sessions gives the ids, and import_sessions reads earlier sessions.',
      window: 'It may have been forgotten.',
    });
  }

  /** The latest active first. */
  list({ limit = -1, offset = 0, ...filter }: SessionFilter = {}): SessionRecord[] {
    const sql = `SELECT ${SESSION} FROM sessions WHERE ${whereOf(filter)}
      ORDER BY active_at DESC, rowid DESC LIMIT @limit OFFSET @offset`;
    const rows = prepared<SessionRow>(this.database, sql).all({ ...filter, limit, offset });
    return rows.map((row) => this.recordOf(row));
  }

  count(filter: SessionFilter = {}): number {
    const sql = `SELECT count(*) FROM sessions WHERE ${whereOf(filter)}`;
    return prepared<number>(this.database, sql).pluck().get(filter)!;
  }

  /** In order. `from` and `to` are included. */
  turns(sessionId: string, from = 1, to = Infinity): TurnRecord[] {
    return this.storedTurns(sessionId, from, to).map(
      ({ origin, learned, reasons, ...turn }) => turn,
    );
  }

  storedTurns(sessionId: string, from = 1, to = Infinity): StoredTurn[] {
    const sql = `SELECT * FROM session_turns
      WHERE session_id = ? AND turn BETWEEN ? AND ? ORDER BY turn`;
    return prepared<TurnRow>(this.database, sql).all(sessionId, from, to).map(turnOf);
  }

  /** Of a repository's latest turns, the few whose prompts begin most like a task. */
  turnsLike(
    repoId: string,
    task: string,
  ): { session_id: string; turn: number; likeness: number }[] {
    const sql = `SELECT session_id, turn, substr(prompt, 1, 200) AS prompt
      FROM session_turns JOIN sessions USING (session_id)
      WHERE repo_id = ? AND NOT is_imported ORDER BY id DESC LIMIT 500`;
    const turns = prepared<{ session_id: string; turn: number; prompt: string }>(this.database, sql)
      .all(repoId)
      .map(({ prompt, ...turn }) => ({ turn, stems: new Set(contentStemsOf(prompt)) }));
    return mostAlike(new Set(contentStemsOf(task)), turns).map(([{ turn }, likeness]) => ({
      ...turn,
      likeness,
    }));
  }

  /** The number of its latest turn. Undefined for a session that is not recorded, or has none. */
  currentTurn(sessionId: string): number | undefined {
    const sql = 'SELECT max(turn) FROM session_turns WHERE session_id = ?';
    return prepared<number | null>(this.database, sql).pluck().get(sessionId) ?? undefined;
  }

  lastTurn(sessionId: string): StoredTurn | undefined {
    return this.storedTurns(sessionId, this.currentTurn(sessionId))[0];
  }

  isRecording(repoId: string): boolean {
    const { settings } = this.platform;
    const { record_sessions, unrecorded_repositories } = settings.current;
    // A damaged file of settings may have turned it off.
    const isCertain = settings.areCertain('record_sessions', 'unrecorded_repositories');
    return isCertain && record_sessions && !unrecorded_repositories.includes(repoId);
  }

  /** Adds the session if it is new. It stays with the repository in which it began. */
  touch(activity: Activity, { hasEnded = false, isImported = false } = {}): void {
    const follows = 'repo_id = @repo_id AND @at >= active_at';
    const sql = `INSERT INTO sessions VALUES
        (@session_id, @agent, @repo_id, @root, @branch, '', @at, @at, @ended, @now, @imported, NULL)
      ON CONFLICT DO UPDATE SET
        root = iif(${follows}, @root, root), branch = iif(${follows}, @branch, branch),
        has_ended = iif(@imported, has_ended, @ended), is_imported = is_imported AND @imported,
        started_at = min(started_at, @at), active_at = max(active_at, @at), recorded_at = @now`;
    const flags = { ended: Number(hasEnded), imported: Number(isImported) };
    prepared(this.database, sql).run({ ...activity, ...flags, now: this.platform.clock.now() });
  }

  /** Its texts must have been made storable. */
  putTurn(sessionId: string, turn: StoredTurn): void {
    const { prompt, answer, subagents, commits, learned, reasons } = turn;
    const commands = turn.commands.slice(-MOST_COMMANDS);
    const failed = commands.filter(({ failure }) => failure);
    const searched = [
      prompt,
      answer,
      failed.map(({ command, failure }) => `${command}\n${failure}`).join('\n'),
      commits.map(({ subject }) => subject).join('\n'),
    ].flatMap((text) => contentStemsOf(text.slice(0, SEARCHED_LENGTH)));
    const sql = `INSERT INTO session_turns VALUES (NULL, @sessionId, @turn, @origin, @started_at,
        @ended_at, @stems, @prompt, @answer, @activity)
      ON CONFLICT (session_id, turn) DO UPDATE SET origin = @origin, ended_at = @ended_at,
        stems = @stems, prompt = @prompt, answer = @answer, activity = @activity`;
    prepared(this.database, sql).run({
      ...turn,
      sessionId,
      started_at: Date.parse(turn.started_at),
      ended_at: turn.ended_at && Date.parse(turn.ended_at),
      stems: ` ${[...new Set(searched)].join(' ')} `,
      activity: JSON.stringify({ commands, subagents, commits, learned, reasons }),
    });
    const entitle = "UPDATE sessions SET title = ? WHERE session_id = ? AND title = ''";
    prepared(this.database, entitle).run(clipped(oneLine(prompt), LONGEST.title), sessionId);
  }

  warn(sessionId: string, warning: string | undefined): void {
    const sql = 'UPDATE sessions SET warning = ? WHERE session_id = ?';
    prepared(this.database, sql).run(warning ?? null, sessionId);
  }

  /** The session that has this turn of a transcript. */
  ownerOf(origin: string): { session_id: string; turn: number } | undefined {
    const sql = 'SELECT session_id, turn FROM session_turns WHERE origin = ?';
    return prepared<{ session_id: string; turn: number }>(this.database, sql).get(origin);
  }

  /** Those that only hooks have told of. */
  turnsWithoutOrigin(sessionId: string): StoredTurn[] {
    const sql =
      'SELECT * FROM session_turns WHERE session_id = ? AND +origin IS NULL ORDER BY turn';
    return prepared<TurnRow>(this.database, sql).all(sessionId).map(turnOf);
  }

  /** Changes a turn as it is now, if it is still there. */
  update(sessionId: string, number: number, change: (turn: StoredTurn) => void): void {
    const [turn] = this.storedTurns(sessionId, number, number);
    if (!turn) return;
    change(turn);
    unsynced(this.database, () => this.putTurn(sessionId, turn));
  }

  /** The turns that have most of these stems, and of those the latest. */
  search(
    repoId: string,
    stems: readonly string[],
    limit: number,
  ): { session_id: string; turn: number }[] {
    const shared = stems.map(() => '(instr(stems, ?) > 0)').join(' + ') || '0';
    const sql = `SELECT session_id, turn FROM (
        SELECT session_id, turn, session_turns.started_at, ${shared} AS shared
        FROM session_turns CROSS JOIN sessions USING (session_id)
        WHERE repo_id = ?
      ) WHERE shared >= ${Math.sign(stems.length)} ORDER BY shared DESC, started_at DESC LIMIT ?`;
    const values = [...stems.map((stem) => ` ${stem} `), repoId, limit];
    return prepared<{ session_id: string; turn: number }>(this.database, sql).all(...values);
  }

  /** `name` is a session's id or a turn's origin. */
  exclude(name: string, until: number): void {
    const sql = `INSERT INTO session_exclusions VALUES (?, ?)
      ON CONFLICT DO UPDATE SET until = max(until, excluded.until)`;
    prepared(this.database, sql).run(digestOf(name), until);
  }

  excludedUntil(name: string): number | undefined {
    const sql = 'SELECT until FROM session_exclusions WHERE digest = ?';
    return prepared<number>(this.database, sql).pluck().get(digestOf(name));
  }

  /** Drops the sessions that are older than the setting allows. Cheap to call often. */
  expire(): void {
    const { settings, clock, events } = this.platform;
    if (!settings.areCertain('session_days') || clock.now() - this.expiredAt < HOUR_MS) return;
    this.expiredAt = clock.now();
    const oldest = clock.now() - settings.current.session_days * DAY_MS;
    for (const repo_id of new Set(deleteSessions(this.database, 'recorded_at <', oldest)))
      events.emit('session_changed', { repo_id });
  }

  forget(repoId: string): void {
    deleteSessions(this.database, 'repo_id =', repoId);
    this.platform.events.emit('session_changed', { repo_id: repoId });
  }

  move(repoId: string, from: string, to: string): void {
    const sql = 'UPDATE sessions SET root = ? WHERE repo_id = ? AND root = ?';
    prepared(this.database, sql).run(to, repoId, from);
  }

  private recordOf(row: SessionRow): SessionRecord {
    const { session_id, agent, repo_id, root, branch, title, active_at, turn_count } = row;
    const hasEnded = row.has_ended || this.platform.clock.now() - active_at > SILENT_MS;
    return {
      ...{ session_id, agent, repo_id, root, branch, title },
      started_at: isoTime(row.started_at),
      ended_at: hasEnded ? isoTime(active_at) : null,
      last_active_at: isoTime(active_at),
      turn_count,
      imported: row.is_imported ? true : undefined,
      warning: row.warning ?? undefined,
    };
  }
}

/** Gives the repository of each. The database may be a backup's. */
export function deleteSessions(
  database: Database,
  test: 'session_id =' | 'repo_id =' | 'recorded_at <',
  value: string | number,
): string[] {
  const chosen = `FROM sessions WHERE ${test} ?`;
  return database.transaction(() => {
    const turns = `DELETE FROM session_turns WHERE session_id IN (SELECT session_id ${chosen})`;
    prepared(database, turns).run(value);
    return prepared<string>(database, `DELETE ${chosen} RETURNING repo_id`).pluck().all(value);
  })();
}

export function newTurn(turn: number, prompt: string, at: number): StoredTurn {
  const activity = { commands: [], subagents: [], commits: [] };
  const times = { started_at: isoTime(at), ended_at: null };
  return { turn, origin: null, prompt, answer: '', ...times, ...activity };
}

export function digestOf(text: string): string {
  return createHash('sha1').update(text).digest('base64url').slice(0, 20);
}

function turnOf({ turn, origin, prompt, answer, ...row }: TurnRow): StoredTurn {
  return {
    ...{ turn, origin, prompt, answer },
    started_at: isoTime(row.started_at),
    ended_at: row.ended_at === null ? null : isoTime(row.ended_at),
    ...(JSON.parse(row.activity) as Pick<TurnRecord, 'commands' | 'subagents' | 'commits'>),
  };
}

function whereOf(filter: SessionFilter): string {
  const given = definedIn(filter);
  const used = Object.entries(CONDITIONS).filter(([name]) => name in given);
  return ['1', ...used.map(([, condition]) => condition)].join(' AND ');
}

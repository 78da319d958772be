import { isoTime } from '../../platform/clock';
import { objectIn, parseObject, stringsIn, type JsonObject } from '../../platform/json';
import { commandOf, type CommandRun } from '../log/commands';
import { digestOf, newTurn, type StoredTurn } from '../log/session-log';
import { LONGEST, storable, typedIn } from '../log/words';

/** Where a transcript says that it is from. */
export interface Source {
  sessionId: string;
  folder?: string;
  branch?: string;
  /** The kind of agent whose format it has. */
  format?: string;
}

export interface ReadTurn extends Source {
  turn: StoredTurn & { origin: string };
  /** Whether the transcript gave its time. */
  isTimed: boolean;
  /** Of its prompt's line, in bytes. Undefined where a record is not a line. */
  offset: number | undefined;
}

const SHELL_TOOL =
  /^(bash|powershell|(local_)?shell(_command)?|exec_command|run_(shell_)?command|run_terminal_cmd)$/i;
const EDITING_TOOL = /^(?!mcp|todo).*(edit|write_file|patch|replace)|^(write|create)$/i;
const DELEGATING_TOOL = /^(agent|task|spawn_agent|invoke_agent)$/i;
/** What `git commit` prints. */
const COMMITTED = /^(?:Output: )?\[[^\]\n]{1,200} ([0-9a-f]{7,64})\] (.*)$/gm;

/** Gathers turns from what a transcript's records say, whichever client wrote them. */
export class Conversation {
  /** The turns that a later prompt has ended. Whoever reads takes them away. */
  readonly done: ReadTurn[] = [];
  /** Set for a subagent's own transcript, in which the user's part is played by its parent. */
  isSubagent = false;
  /** The client's id for the turn under way, and the session that this one was forked from. */
  turnId?: string;
  forkedFrom?: string;

  private current: ReadTurn | undefined;
  private at: number | undefined;
  private offset: number | undefined;
  private count = 0;
  private hasEdited = false;
  /** The commands that have no result yet, by the id of their call. */
  private readonly running = new Map<string, string>();

  constructor(
    readonly source: Source,
    /** For a transcript that gives no times. */
    private readonly usualTime: number,
  ) {}

  /** Call before each record. */
  reach(offset: number | undefined, time: unknown): void {
    const at = typeof time === 'string' ? Date.parse(time) : time;
    if (typeof at === 'number' && at > 0 && at < 1e14) this.at = at;
    this.offset = offset;
    this.count++;
  }

  describe(fields: Partial<Record<keyof Source, unknown>>): void {
    for (const name of ['sessionId', 'folder', 'branch', 'format'] as const) {
      const value = fields[name];
      if (typeof value === 'string' && value !== '') this.source[name] = value.slice(0, 1000);
    }
  }

  /** `key` is what the copy of this message in a fork has too. */
  prompt(text: string, key?: string): void {
    const typed = typedIn(text);
    if (typed === '' || this.isSubagent) return;
    const prompt = storable(typed, LONGEST.prompt);
    const last = this.current?.turn;
    // Some clients write a prompt in two forms.
    if (last?.prompt === prompt && !last.answer && last.commands.length === 0) return;
    this.finish();
    const { at, offset, source } = this;
    const name = key ?? `${this.forkedFrom ?? source.sessionId} ${at ?? offset ?? this.count}`;
    const turn = newTurn(0, prompt, at ?? this.usualTime);
    const origin = digestOf(`${name}\n${prompt}`);
    this.current = { ...source, turn: { ...turn, origin }, isTimed: at !== undefined, offset };
  }

  answer(text: string): void {
    const turn = this.working();
    if (turn && text.trim()) turn.answer = text;
  }

  call(given: unknown, name: unknown, input: unknown): void {
    const turn = this.working();
    if (!turn || typeof name !== 'string') return;
    // What was said before a tool ran was not the final answer.
    turn.answer = '';
    const id =
      typeof given === 'string' ? given : `call ${this.offset ?? this.count} ${this.running.size}`;
    const fields = typeof input === 'string' ? (parseObject(input) ?? {}) : objectIn(input);
    if (EDITING_TOOL.test(name)) this.hasEdited = true;
    if (DELEGATING_TOOL.test(name) && !turn.subagents.some((each) => each.id === id)) {
      const [type] = stringsIn([fields.subagent_type, fields.agent_type, fields.agent_name]);
      const [task = ''] = stringsIn([fields.prompt, fields.message]);
      const named = type && storable(type, LONGEST.title);
      turn.subagents.push({ id, type: named, task: storable(task, LONGEST.title) });
    }
    const text = SHELL_TOOL.test(name) && commandIn(fields);
    if (text && !turn.commands.some((each) => each.id === id)) this.running.set(id, text);
  }

  result(id: unknown, result: () => Omit<CommandRun, 'text'>): void {
    const [turn, text] = [this.working(), this.running.get(id as string)];
    if (!turn || text === undefined) return;
    this.running.delete(id as string);
    const run = { ...result(), id: id as string, text };
    const after_edit = this.hasEdited || undefined;
    turn.commands.push({ ...commandOf(run, Date.parse(turn.ended_at!)), after_edit });
    this.hasEdited = false;
    if (!/\bgit\b/.test(text)) return;
    for (const [, commit = '', subject = ''] of (run.output ?? '').matchAll(COMMITTED))
      turn.commits.push({ commit, subject: storable(subject, LONGEST.title) });
  }

  /** Ends the turn under way. */
  finish(): void {
    for (const id of [...this.running.keys()]) this.result(id, () => ({}));
    const { current } = this;
    this.current = undefined;
    // A command such as /model is for the client, and no model answers it.
    if (!current || (!current.turn.ended_at && current.turn.prompt.startsWith('/'))) return;
    current.turn.answer = storable(current.turn.answer, LONGEST.answer);
    this.done.push(current);
  }

  private working(): StoredTurn | undefined {
    const turn = this.current?.turn;
    if (turn) turn.ended_at = isoTime(Math.max(this.at ?? 0, Date.parse(turn.started_at)));
    return turn;
  }
}

/** A list such as `bash -lc SCRIPT` stands for its script. */
function commandIn({ command, cmd }: JsonObject): string {
  const words = stringsIn(command ?? cmd);
  return words.length === 3 && /^-\w*c$/.test(words[1]!) ? words[2]! : words.join(' ');
}

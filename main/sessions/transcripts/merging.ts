import type { CommandRecord } from '../log/model';
import { MOST_COMMANDS, type Activity, type SessionLog, type StoredTurn } from '../log/session-log';
import type { ReadTurn } from './conversation';

/** A hook and a transcript date one prompt this closely. */
const SAME_PROMPT_MS = 10_000;

/**
 * Adds a transcript's turns to a session's record. It completes those that hooks have recorded, and
 * leaves those that another session has, as a fork's first ones are. Gives the turns that changed.
 */
export function mergeTurns(
  log: SessionLog,
  session: Omit<Activity, 'at'>,
  read: readonly ReadTurn[],
): { added: number[]; changed: number[] } {
  const id = session.session_id;
  const excludedUntil = log.excludedUntil(id);
  const wanted = read.filter(({ turn, isTimed }) => {
    const isExcluded = excludedUntil !== undefined && (!isTimed || startOf(turn) <= excludedUntil);
    const isOthers = (log.ownerOf(turn.origin)?.session_id ?? id) !== id;
    return !isExcluded && !isOthers && log.excludedUntil(turn.origin) === undefined;
  });
  const last = log.lastTurn(id);
  const matches = matchesOf(log, id, wanted);
  const lastIndex = wanted.findIndex((each) => last && matches.get(each)?.turn === last.turn);
  const [added, changed] = [[] as number[], [] as number[]];

  for (const [index, each] of wanted.entries()) {
    const match = matches.get(each);
    if (match) {
      const whole = completed(match, each.turn);
      if (JSON.stringify(whole) === JSON.stringify(match)) continue;
      log.putTurn(id, whole);
      changed.push(match.turn);
      continue;
    }
    // History knows a turn by its number, so none can be put before another.
    const margin = last?.origin ? 0 : SAME_PROMPT_MS;
    const isLater = each.isTimed ? last && startOf(each.turn) >= startOf(last) + margin : !margin;
    const isNext = !last || (lastIndex >= 0 ? index > lastIndex : isLater);
    if (!isNext || log.ownerOf(each.turn.origin)) continue;
    const turn = (last?.turn ?? 0) + added.length + 1;
    const { started_at, ended_at } = each.turn;
    for (const time of [started_at, ended_at ?? started_at]) {
      const activity = { ...session, branch: each.branch ?? session.branch, at: Date.parse(time) };
      log.touch(activity, { hasEnded: true, isImported: true });
    }
    log.putTurn(id, { ...each.turn, turn });
    added.push(turn);
  }
  return { added, changed: [...changed, ...added] };
}

/** From the last backwards, since hooks may have missed the first of two like prompts. */
function matchesOf(log: SessionLog, id: string, read: readonly ReadTurn[]) {
  const matches = new Map<ReadTurn, StoredTurn>();
  const unmatched = log.turnsWithoutOrigin(id);
  const tests: ((turn: StoredTurn, each: ReadTurn) => boolean)[] = [
    (turn, each) => turn.prompt === each.turn.prompt && isNear(turn, each),
    (turn, each) => turn.prompt === each.turn.prompt,
    (turn, each) =>
      turn.prompt === ''
        ? !each.isTimed || startOf(each.turn) <= startOf(turn) || isNear(turn, each)
        : // A client may word a command or a pasted text otherwise for its hook.
          isNear(turn, each) && turn.prompt.slice(0, 12) === each.turn.prompt.slice(0, 12),
  ];
  for (const each of read) {
    const turn = log.ownerOf(each.turn.origin)?.turn;
    if (turn) matches.set(each, log.storedTurns(id, turn, turn)[0]!);
  }
  for (const fits of tests) {
    for (const each of read.filter((one) => !matches.has(one)).reverse()) {
      const index = unmatched.findLastIndex((turn) => fits(turn, each));
      if (index >= 0) matches.set(each, unmatched.splice(index, 1)[0]!);
    }
  }
  return matches;
}

function completed(known: StoredTurn, read: StoredTurn): StoredTurn {
  const others = read.commands.slice(-MOST_COMMANDS);
  const commands = known.commands.map((command): CommandRecord => {
    const isSame = (other: CommandRecord) =>
      command.id ? other.id === command.id : other.command === command.command;
    const byId = others.findIndex(isSame);
    const index = byId >= 0 ? byId : others.findIndex((each) => each.command === command.command);
    const [other] = index >= 0 && !command.subagent_id ? others.splice(index, 1) : [];
    if (!other || other.outcome === 'unknown' || command.outcome !== 'unknown') return command;
    const { outcome, exit_code, failure } = other;
    return { ...command, outcome, exit_code, failure };
  });
  const commits = read.commits.filter(({ commit }) =>
    known.commits.every((each) => !each.commit.startsWith(commit)),
  );
  return {
    ...known,
    origin: known.origin ?? read.origin,
    prompt: known.prompt || read.prompt,
    answer: known.answer || read.answer,
    ended_at: known.ended_at ?? (read.answer ? read.ended_at : null),
    commands: [...commands, ...others]
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
      .slice(-MOST_COMMANDS),
    subagents: read.subagents.length > known.subagents.length ? read.subagents : known.subagents,
    commits: [...known.commits, ...commits],
  };
}

function isNear(turn: StoredTurn, each: ReadTurn): boolean {
  return each.isTimed && Math.abs(startOf(turn) - startOf(each.turn)) < SAME_PROMPT_MS;
}

function startOf({ started_at }: StoredTurn): number {
  return Date.parse(started_at);
}

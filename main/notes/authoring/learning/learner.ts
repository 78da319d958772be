import { isDeepStrictEqual } from 'node:util';
import { backedOutOf, type Change, type History } from '../../../history';
import { CairnError } from '../../../platform/errors';
import { clipped } from '../../../platform/wording';
import { shareIn, termsOf } from '../../../search';
import { digestOf, type SessionLog, type SessionRecord, type StoredTurn } from '../../../sessions';
import type { BrainServices } from '../../services';
import { storeMemory, type NewMemory } from '../../sources/brain/memories/store-memory';
import type { Document } from '../../sources/brain/store/document';
import type { BrainView } from '../../sources/brain/view';
import { correctionIn, ownWordsIn, substanceOf, type Reaction } from './corrections';
import { reasonFor } from './reasons';
import { gotchasIn } from './variants';

export type LearningServices = BrainServices & { history: History; sessionLog: SessionLog };

/** A reply is about the work of one of these last turns. */
const TURNS_BACK = 3;
const MOST = { anchors: 3, symbols: 30, notesOfTurn: 3, notesOfSession: 25, notesOfImport: 100 };
const TASK_LENGTH = 90;

/** Takes what a turn shows so far into notes and reasons. Doing it again adds nothing twice. */
export async function learnFrom(
  services: LearningServices,
  sessionId: string,
  number: number,
): Promise<number> {
  const { sessionLog, brains, history } = services;
  const session = sessionLog.get(sessionId);
  const turns = sessionLog.storedTurns(sessionId, number - TURNS_BACK, number);
  const turn = turns.at(-1);
  if (!session || turn?.turn !== number) return 0;
  const saves = history.savesOfSession(sessionId);
  const changesIn = (which: number): Change[] => {
    const own = saves.filter((save) => save.turn === which).slice(-MOST.symbols);
    return own.flatMap(({ episode_id: episodeId, path, repo_id: repoId }) =>
      episodeId
        ? history.changesOf({ repoId, episodeId, paths: [path] }).flatMap(({ changes }) => changes)
        : [],
    );
  };
  const worked = saves.findLast((save) => save.turn! < number && save.turn! >= turns[0]!.turn);
  const [before, now] = [worked ? changesIn(worked.turn!) : [], changesIn(number)];
  const hasBackedOut = explainDeadEnds(services, session, turns, [...before, ...now]);
  const redone = now.filter(({ lineage }) => before.some((each) => each.lineage === lineage));
  const reaction: Reaction = hasBackedOut ? 'backed out' : redone.length > 0 ? 'redid' : 'none';

  const correction = correctionOf(turns, reaction, worked?.turn);
  const commands = turns.slice(-2).flatMap((each) => each.commands);
  const known = new Set(turns.flatMap(({ learned }) => learned ?? []));
  const gotchas = gotchasIn(commands).filter((text) => !known.has(digestOf(text)));
  if (!correction && gotchas.length === 0) return 0;

  const view = await brains.viewOf(session.repo_id, session.root);
  const code = correction ? codeInQuestion(turn.prompt, redone, before, now) : [];
  const anchors = await existing(services, view, code);
  const notes: [key: string, NewMemory][] = gotchas.map((text) => [
    digestOf(text),
    { text, type: 'gotcha' },
  ]);
  const key = `prompt ${number}`;
  if (correction && !known.has(key)) notes.unshift([key, { ...correction, anchors }]);
  else if (correction) await anchorAgain(services, view, sessionId, number, anchors);

  const room = Math.min(
    MOST.notesOfTurn - (turn.learned?.length ?? 0),
    MOST.notesOfSession - learnedIn(view, sessionId).length,
  );
  const kept = notes.slice(0, Math.max(0, room));
  for (const [name, note] of kept) {
    sessionLog.update(sessionId, number, (each) => (each.learned ??= []).push(name));
    const learned = {
      from: name === key ? 'user' : 'commands',
      turn: number,
      at: Date.parse(turn.started_at),
    } as const;
    await storeMemory(services, view, { ...note, session_id: sessionId, learned });
  }
  return kept.length;
}

/** Only the latest sessions' notes are likely to hold still, and a year's would bury all others. */
export async function learnFromImport(
  services: LearningServices,
  added: Map<string, number[]>,
  each: (work: () => Promise<number>) => Promise<number>,
): Promise<number> {
  let count = 0;
  for (const { session_id } of services.sessionLog
    .list()
    .filter(({ session_id }) => added.has(session_id))
    .slice(0, 200)) {
    for (const turn of added.get(session_id)!.slice(-100)) {
      if (count >= MOST.notesOfImport) return count;
      count += await each(() => learnFrom(services, session_id, turn));
    }
  }
  return count;
}

/** The notes that were learned from a session and are in the brain now, the oldest first. */
export function learnedIn(view: BrainView, sessionId: string): Document[] {
  return (view.repo?.documents('memory') ?? [])
    .filter(({ fields }) => fields.learned_from && fields.session_origin === sessionId)
    .sort((a, b) => a.indexedAt - b.indexedAt);
}

/** The user's words, and the task that they were about, without which "use a map" says little. */
function correctionOf(turns: StoredTurn[], reaction: Reaction, worked?: number | null) {
  const [{ prompt, turn }, earlier] = [turns.at(-1)!, turns.slice(0, -1)];
  // "Yes, undo it" agrees to what the turn before it said.
  const isAgreement = reaction === 'backed out' && substanceOf(prompt) < 2;
  const previous = isAgreement && earlier.at(-1)?.turn !== worked ? earlier.pop() : undefined;
  if (previous?.learned?.includes(`prompt ${previous.turn}`)) return undefined;
  const found = correctionIn(previous?.prompt ?? prompt, turn > 1, reaction);
  if (!found) return undefined;
  const requests = earlier.filter(
    (each) => substanceOf(each.prompt) > 0 && !each.learned?.includes(`prompt ${each.turn}`),
  );
  const request = requests.findLast((each) => each.turn <= (worked ?? turn)) ?? requests.at(-1);
  const task = clipped(request ? ownWordsIn(request.prompt) : found.rest, TASK_LENGTH).replaceAll(
    '`',
    '',
  );
  const text = `"${found.quote}"${task && ` (on: ${task})`}`;
  return { text, type: found.isStanding ? ('preference' as const) : ('decision' as const) };
}

/** Gives whether this turn has backed out what an earlier one wrote. */
function explainDeadEnds(
  { history, sessionLog, events }: LearningServices,
  { session_id, repo_id }: SessionRecord,
  turns: StoredTurn[],
  changes: Change[],
): boolean {
  const { turn } = turns.at(-1)!;
  const symbols = [...new Set(changes.map(({ symbol_id }) => symbol_id))].slice(-MOST.symbols);
  const all = backedOutOf(history.records, repo_id, symbols);
  const recent = all.filter(
    ({ backOut }) => backOut.timestamp >= (turns.at(-2) ?? turns[0]!).started_at,
  );
  for (const each of recent.filter(({ reason }) => !reason)) {
    const reason = reasonFor(each, session_id, turns);
    if (!reason) continue;
    sessionLog.update(
      session_id,
      turn,
      (it) => (it.reasons = [...new Set([...(it.reasons ?? []), reason])]),
    );
    each.explain(reason);
    events.emit('history_changed', { repo_id });
  }
  return recent.some(
    ({ written, backOut, reason = reasonFor({ written, backOut }, session_id, turns) }) =>
      backOut.session_id === session_id && backOut.turn === turn && reason?.startsWith('The user'),
  );
}

/** What the prompt names of the code that was worked on, or else all of it, if that is little. */
function codeInQuestion(
  prompt: string,
  redone: Change[],
  before: Change[],
  now: Change[],
): string[] {
  const latest = new Map([...before, ...now].map((change) => [change.lineage, change]));
  const about = (redone.length > 0 ? redone : before).map(({ lineage }) => latest.get(lineage)!);
  const named = [...latest.values()].filter(({ name }) => shareIn(prompt, termsOf(name)) === 1);
  const chosen = named.length > 0 ? named : about;
  // What is gone leaves the file that it was in.
  const symbols = new Set(
    chosen.map((it) => (it.change === 'removed' ? it.file_path : it.symbol_id)),
  );
  const files = new Set(chosen.map(({ file_path }) => file_path));
  return [...([symbols, files].find(({ size }) => size <= MOST.anchors) ?? [])];
}

async function existing({ anchors }: LearningServices, { root }: BrainView, names: string[]) {
  const found = names.map((name) =>
    anchors.require(root!, [name]).catch((error) => {
      if (error instanceof CairnError) return [];
      throw error;
    }),
  );
  return [...new Set((await Promise.all(found)).flat())];
}

/** The edits by which the agent follows a correction must not make it stale. */
async function anchorAgain(
  { anchoring }: LearningServices,
  view: BrainView,
  sessionId: string,
  turn: number,
  anchors: string[],
): Promise<void> {
  const note = learnedIn(view, sessionId).find(
    ({ fields, unconfirmed }) =>
      unconfirmed && fields.learned_from === 'user' && fields.turn === turn,
  );
  if (!note) return;
  if (!isDeepStrictEqual(anchors, note.anchors))
    await anchoring.writing(view, () =>
      view.brainOf(note).edit(note.path, { fields: { anchors } }),
    );
  if (anchoring.of(view, note).some(({ state }) => state !== 'fresh'))
    await anchoring.confirm(view, note);
}

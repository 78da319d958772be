import { z } from 'zod';
import { ANSWER_CHARACTERS, brokenLine, listLine } from '../../../code';
import { netChangesOf, type NetChange, type Write } from '../../../history';
import { fitting } from '../../../platform/budget';
import { inSlices } from '../../../platform/slices';
import { clipped, counted, oneLine, withMore } from '../../../platform/wording';
import { sessionLine, type SessionRecord, type TurnRecord } from '../../../sessions';
import { aftermathOf, type Aftermath } from './aftermath';
import { defineSessionOperation, sessionInput, subjectOf } from './subject';

export interface ReviewedTurn extends TurnRecord {
  files: NetChange[];
}

export interface ReviewedSession extends SessionRecord, Aftermath {
  turns: ReviewedTurn[];
  /** Its net change, or with `turn` that of the one turn. */
  files: NetChange[];
  /** Those that stand, the latest last. Pass an id to undo_session to take it back. */
  undos: { undo_id: string; turns: number[] }[];
  note?: string;
}

const UNKNOWN_SAVES = 'No hook saw this session, so its saves are not known.';

export const getSession = defineSessionOperation({
  name: 'get_session',
  description:
    "Use to review an agent's session: its turns, its net change to each file, what it left " +
    'broken, and the tests that ran or did not.',
  effect: 'reads',
  quotes: ['session'],
  input: { ...sessionInput, turn: z.int().min(1).optional().describe('Only this turn.') },
  async run(input, services, caller): Promise<ReviewedSession> {
    const { session, turns, writes } = await subjectOf(input, services);
    const store = services.history.records.writes;
    const changesIn = (own: Write[]) => inSlices(netChangesOf(store, own), caller.signal);
    const files = await changesIn(writes);
    const reviewed: ReviewedTurn[] = [];
    for (const turn of turns) {
      const own = writes.filter((write) => write.turn === turn.turn);
      reviewed.push({
        ...turn,
        files: own.length === writes.length ? files : await changesIn(own),
      });
    }
    const undos = new Map<string, Set<number>>();
    for (const write of writes) {
      const id = store.undoOf(write)?.session_id;
      if (id) undos.set(id, (undos.get(id) ?? new Set<number>()).add(write.turn ?? 0));
    }
    return {
      ...session,
      turns: reviewed,
      files,
      ...(await aftermathOf(services, caller, session, writes)),
      undos: Array.from(undos, ([undo_id, numbers]) => ({ undo_id, turns: [...numbers] })),
      note: session.imported && UNKNOWN_SAVES,
    };
  },
  toText(session, { turn }) {
    const { turns, files, broken, unchecked, undos, note } = session;
    const room = ANSWER_CHARACTERS / 2;
    const told = turns.map((each) => turnText(each, turn ? room / 3 : 300));
    const latest = fitting(told.toReversed(), room).reverse();
    const diffs = files.map(({ file_path, diff, note }) =>
      clipped(diff.replaceAll('\r', '').trimEnd() || `${file_path}: ${note}`, room / 2),
    );
    const faults = broken.map((use) => `  ${brokenLine(use)}`);
    return [
      sessionLine(session),
      ...(note ? [note] : []),
      ...(latest.length < told.length ? ['Earlier turns are left out. Pass turn for one.'] : []),
      ...latest,
      ...(faults.length > 0 ? ['Left broken (types are not checked):'] : []),
      ...withMore(fitting(faults, room / 6), faults.length),
      ...listLine('Not checked for broken uses', unchecked, room / 20),
      ...testLines(session),
      ...undos.map(({ undo_id, turns }) => `Undone by ${undo_id}: turn ${turns.join(', ')}`),
      ...(note ? [] : [`Net change: ${counted(files.length, 'file')}`]),
      ...withMore(fitting(diffs, room), diffs.length),
    ].join('\n');
  },
});

function turnText({ turn, prompt, answer, files, commands, commits }: ReviewedTurn, room: number) {
  const ran = commands.map(
    ({ command, outcome }) =>
      clipped(oneLine(command), 80) + (outcome === 'failed' ? ' (failed)' : ''),
  );
  const lines = [
    ...listLine(
      'Saved',
      files.map(({ file_path }) => file_path),
      room,
    ),
    ...listLine('Ran', ran, room),
    ...commits.map(({ commit, subject }) => `Committed ${commit.slice(0, 8)}: ${subject}`),
    ...(answer ? [`Answer: ${clipped(oneLine(answer), room)}`] : []),
  ];
  const asked = clipped(oneLine(prompt), room) || 'no prompt is known';
  return [`Turn ${turn}: ${asked}`, ...lines.map((line) => `  ${line}`)].join('\n');
}

function testLines({ tests: { ran, not_run, command }, files }: ReviewedSession): string[] {
  const last = ran.at(-1);
  const when = last?.is_current ? '' : ', before its last save';
  const lastRun = last && `${clipped(oneLine(last.command), 120)} (${last.outcome}${when})`;
  return [
    ...(last ? [`Tests ran ${counted(ran.length, 'time')}, last: ${lastRun}`] : []),
    ...(!last && files.length > 0 ? ['No tests ran.'] : []),
    ...listLine('Tests of its change that have not run since', not_run, 600),
    ...(command ? [`Run: ${command}`] : []),
  ];
}

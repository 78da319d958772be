import { z } from 'zod';
import { ANSWER_CHARACTERS, pathIfInside } from '../../../code';
import {
  applyUndo,
  isUndoId,
  planUndo,
  unfollowedFiles,
  type FileChange,
  type UndoPlan,
  type Write,
} from '../../../history';
import { fitting } from '../../../platform/budget';
import { pause, systemClock } from '../../../platform/clock';
import { CairnError, nothingIfRefused } from '../../../platform/errors';
import { MASK } from '../../../platform/secrets';
import { clipped, counted, withMore } from '../../../platform/wording';
import { writesOf, type TurnRecord } from '../../../sessions';
import { defineSessionOperation, subjectOf, type ReviewServices, type Subject } from './subject';

export interface Undone {
  session_id: string;
  turn?: number;
  /** A unified diff from the files as they are. With a conflict, of the other files alone. */
  patch: string;
  patch_hash: string;
  files: FileChange[];
  conflicts: UndoPlan['conflicts'];
  /** Files that stay as they are, as history has no copy of them or their worktree is gone. */
  not_undone: UndoPlan['notUndone'];
  applied: boolean;
  /** Pass it as `session_id` to take this undo back. */
  undo_id?: string;
  note?: string;
}

const CONFLICTS_NAMED = 10;
const INDEX_POLL_MS = 100;
const UNFOLLOWED = 'It changed while the session ran, but Cairn does not follow this kind of file.';

export const undoSession = defineSessionOperation({
  name: 'undo_session',
  description:
    'Use to take back what a session, or one turn, did to the files. Gives the patch, and with ' +
    'apply writes it. Later edits stay, and on a conflict nothing is written.',
  effect: 'destroys',
  input: {
    session_id: z.string().min(1).describe('By default your own. Also the id of an undo.'),
    turn: z.int().min(1).optional().describe('Only this turn, from 1.'),
    except: z.array(z.string().min(1)).default([]).describe('Files to leave as they are.'),
    apply: z.boolean().default(false),
    patch_hash: z.string().optional().describe('From the patch. Applying refuses any other.'),
  },
  async run(input, services, caller): Promise<Undone> {
    const { session_id, turn } = input;
    await untilIndexed(session_id, services);
    const { session, turns = [], writes } = await writesFor(input, services);
    const isAt = ({ root, path }: Write, given: string) => pathIfInside(root, given) === path;
    const stray = input.except.find((each) => !writes.some((write) => isAt(write, each)));
    if (stray !== undefined) {
      const message = `"${clipped(stray, 200)}" is not among the files that it saved.`;
      throw new CairnError('invalid_params', message, 'Name a file as the patch does.', {
        field: 'except',
      });
    }
    const plan = await planUndo(
      services,
      writes.filter((write) => !input.except.some((each) => isAt(write, each))),
    );
    const named = new Set(writes.map(({ path }) => path));
    const others = session
      ? await unfollowedFiles(
          services.history,
          { repoId: session.repo_id, root: session.root },
          spansOf(turns),
        )
      : [];
    const files = plan.edits.map(({ shown }) => shown);
    const patch = files.map(({ diff }) => diff).join('');
    const isDone = writes.some((write) => services.history.records.writes.undoOf(write));
    const answer = {
      session_id,
      turn,
      patch,
      patch_hash: plan.hash,
      files,
      conflicts: plan.conflicts,
      not_undone: plan.notUndone.concat(
        others
          .filter((path) => !named.has(path))
          .map((file_path) => ({ file_path, reason: UNFOLLOWED })),
      ),
      applied: false,
      note:
        files.length + plan.conflicts.length > 0
          ? remarksOn(patch, turns)
          : whyNothing({ isImported: session?.imported, hasSaves: writes.length > 0, isDone }),
    };
    if (!input.apply) return answer;
    requireWritable(plan, input.patch_hash);
    if (files.length === 0) return answer;
    caller.signal?.throwIfAborted();
    return { ...answer, applied: true, undo_id: await applyUndo(services, plan) };
  },
  toText({ files, patch, conflicts, not_undone, applied, undo_id, note }) {
    const count = counted(files.length, 'file');
    const outcome = applied
      ? `Took back the changes to ${count}. To have them again, undo ${undo_id}.`
      : `This patch takes back the changes to ${count}. Pass apply to write it.`;
    const lines = patch.replaceAll('\r', '').split('\n').slice(0, -1);
    const shown = fitting(lines, ANSWER_CHARACTERS);
    const left = not_undone.map(({ file_path, reason }) => `Not undone: ${file_path}. ${reason}`);
    return [
      ...(conflicts.length > 0
        ? [conflictText(conflicts), LEAVE_OUT]
        : files.length > 0
          ? [outcome]
          : []),
      ...(note ? [note] : []),
      ...withMore(left.slice(0, CONFLICTS_NAMED), left.length),
      ...shown,
      ...(shown.length < lines.length ? [`… ${lines.length - shown.length} more lines`] : []),
    ].join('\n');
  },
});

const LEAVE_OUT = 'Undo the later change first, or name the file in except.';

async function writesFor(
  input: { session_id: string; turn?: number },
  services: ReviewServices,
): Promise<Partial<Subject> & Pick<Subject, 'writes'>> {
  const writes = isUndoId(input.session_id)
    ? services.history.savesOfSession(input.session_id)
    : [];
  return writes.length > 0 ? { writes } : subjectOf(input, services);
}

/** A command that writes many files starts an index job, and half of its saves must not pass for all. */
async function untilIndexed(sessionId: string, services: ReviewServices): Promise<void> {
  const { sessionLog, checkouts, settings } = services;
  const root = sessionLog.get(sessionId)?.root;
  if (root === undefined || spansOf(sessionLog.turns(sessionId)).length === 0) return;
  const open = () => checkouts.open({ repo_id: root }, { transport: 'internal' });
  const deadline = systemClock.now() + settings.current.query_timeout_ms;
  while ((await open().catch(nothingIfRefused))?.complete === false) {
    if (systemClock.now() > deadline) {
      const message = `${root} is not wholly indexed, so the session's saves may not all be known.`;
      throw new CairnError('timed_out', message, 'Try again once it is indexed.');
    }
    await pause(systemClock, INDEX_POLL_MS);
  }
}

/** The turns in which a command can have written any file. */
function spansOf(turns: TurnRecord[]) {
  return turns.flatMap(({ started_at, commands }) => {
    const last = commands.findLast(({ command }) => writesOf(command)(''));
    return last ? { since: Date.parse(started_at), until: Date.parse(last.at) } : [];
  });
}

function requireWritable({ conflicts, hash }: UndoPlan, shownHash = hash): void {
  if (conflicts.length > 0) {
    const fix = { agent: LEAVE_OUT, window: 'Undo the later change first, or leave the file out.' };
    throw new CairnError('conflict', `Nothing was written. ${conflictText(conflicts)}`, fix, {
      conflicts,
    });
  }
  if (hash === shownHash) return;
  const message = 'Nothing was written, since the files have changed after the patch was made.';
  throw new CairnError('conflict', message, 'Ask for the patch again, check it, and then apply.');
}

function conflictText(conflicts: UndoPlan['conflicts']): string {
  const lines = conflicts.slice(0, CONFLICTS_NAMED).map((conflict) => {
    const { file_path, start_line, end_line, reason } = conflict;
    const span = start_line === end_line ? start_line : `${start_line}-${end_line}`;
    return `${file_path}${span ? `:${span}` : ''}: ${reason}`;
  });
  return ['The undo has conflicts:', ...withMore(lines, conflicts.length)].join('\n');
}

function remarksOn(patch: string, turns: TurnRecord[]): string | undefined {
  const remarks = [
    turns.some(({ commits }) => commits.length > 0) && 'Its commits stay: only the files change.',
    patch.includes(MASK) &&
      'Credentials are masked here, and apply writes the real ones. Cairn keeps no copy of one that the undo removes.',
  ];
  return remarks.filter(Boolean).join(' ') || undefined;
}

function whyNothing(state: { isImported?: boolean; hasSaves: boolean; isDone: boolean }): string {
  if (state.isImported)
    return 'Nothing can be undone: no hook saw this session, so its saves are not known.';
  if (!state.hasSaves) return 'There is nothing to undo: no save of it is in the history.';
  return state.isDone
    ? 'It has been undone already.'
    : 'There is nothing to undo in the files as they are.';
}

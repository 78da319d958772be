import { z } from 'zod';
import {
  ANSWER_CHARACTERS,
  answerText,
  runQuery,
  symbolInput,
  type GraphAnswer,
  type Query,
} from '../../code';
import { fitting } from '../../platform/budget';
import { CairnError } from '../../platform/errors';
import { MASK } from '../../platform/secrets';
import { defineHistoryQuery, requireSubject } from './subject';
import type { History } from '../history';
import { Baselines } from '../store/baselines';
import type { Edit } from '../restore/edit';
import { maskedPatch, unmaskedEditFor } from '../restore/unmasking';
import { WorkingFile } from '../restore/working-file';
import { wantedVersion, type Wanted } from '../restore/wanted';

export interface Restored extends GraphAnswer {
  symbol_id: string;
  file_path: string;
  episode_id: number;
  /** A unified diff of the file. Empty when it has that version already. */
  patch: string;
  /** Of the file that the patch is for. */
  file_hash: string;
  applied: boolean;
  /** The episode that applying made. */
  new_episode_id?: number;
  note?: string;
}

const PATCHES_REMEMBERED = 100;
/** The file that each recent patch was made for, so that applying can tell if it has moved on. */
const shownPatches = new WeakMap<History, Map<string, string>>();

export const restoreSymbol = defineHistoryQuery({
  name: 'restore_symbol',
  description:
    'Use to go back to an earlier version of one symbol, also a deleted one. Gives the patch, and ' +
    'with apply writes it, unless the file has changed since.',
  effect: 'writes',
  input: {
    ...symbolInput,
    episode_id: z.int().min(1).describe('The version that this episode left.'),
    before: z.boolean().default(false).describe('The version before it instead.'),
    apply: z.boolean().default(false),
    file_hash: z.string().optional().describe('From the patch. Applying refuses any other file.'),
  },
  run: (input, services, caller): Promise<Restored> =>
    runQuery(input, services, caller, async (query) => {
      const { history } = services;
      await history.caughtUp(query.checkout);
      await history.caughtUpBriefly(query.checkout);
      const subject = requireSubject(query, history, input.symbol, input.file_path);
      const wanted = await wantedVersion(query, history, subject, input);
      const file = new WorkingFile(query, wanted.path);
      const shown = shownPatches.get(history) ?? new Map<string, string>();
      shownPatches.set(history, shown);
      const key = JSON.stringify([query.checkout.root, wanted.id, input.episode_id, input.before]);

      if (input.apply)
        await requireUnmoved(query, history, file, input.file_hash ?? shown.get(key));
      const edit = await unmaskedEditFor(
        {
          ...wanted,
          file: file.saved,
          symbolsOf: outliner(query, wanted),
        },
        query.checkout.root,
      );
      const answer = { ...describe(wanted, file, edit), episode_id: input.episode_id };
      shown.delete(key);
      if (answer.patch === '') return answer;
      if (!input.apply) {
        shown.set(key, file.hash);
        if (shown.size > PATCHES_REMEMBERED) shown.delete([...shown.keys()][0] ?? '');
        return answer;
      }
      query.signal.throwIfAborted();
      file.write(edit.bytes);
      const new_episode_id = await recorded(
        query,
        history,
        wanted.path,
        input.agent_id ?? caller.agentId,
      );
      return { ...answer, applied: true, new_episode_id };
    }),
  toText(answer) {
    const { symbol_id, episode_id, patch, applied, new_episode_id, note } = answer;
    const lines = patch.replaceAll('\r', '').split('\n').slice(0, -1);
    const shown = fitting(lines, ANSWER_CHARACTERS);
    const outcome = applied
      ? `Restored ${symbol_id}${new_episode_id ? `, as episode ${new_episode_id}` : ''}.`
      : `This patch takes ${symbol_id} back to episode ${episode_id}. Pass apply to write it.`;
    return answerText(answer, [
      ...(patch === '' ? [] : [outcome]),
      ...(note ? [note] : []),
      ...shown,
      ...(shown.length < lines.length ? [`… ${lines.length - shown.length} more lines`] : []),
    ]);
  },
});

function outliner({ services, signal }: Query, { path }: Wanted) {
  return (text: string) => services.checkouts.symbolsOf(path, text, signal);
}

async function requireUnmoved(
  query: Query,
  { records }: History,
  file: WorkingFile,
  expected = file.hash,
): Promise<void> {
  const { repoId, root } = query.checkout;
  const isRecorded = file.is(new Baselines(records.database, repoId, root).get(file.path));
  if (isRecorded && file.hash === expected) return;
  await query.refresh([file.path]);
  if (isRecorded) throw file.movedOn();
  throw new CairnError(
    'conflict',
    `${file.path} has changed in a way that the history has not recorded.`,
    'Nothing was written. With history on and no merge conflict in it, ask for the patch again.',
  );
}

/** Gives the episode that the write became. */
async function recorded(query: Query, history: History, path: string, agentId?: string) {
  const { repoId, root } = query.checkout;
  await query.refresh([path]);
  await history.caughtUp(query.checkout);
  if (agentId) history.attribute({ root, path }, agentId);
  return history.records.savesOf(repoId, path).findLast((save) => save.root === root)?.id;
}

function describe({ id, path, note }: Wanted, file: WorkingFile, edit: Edit) {
  const patch = maskedPatch(path, file.saved.text, edit.text);
  const missing = file.exists ? undefined : `${path} is gone, so it will hold this symbol alone.`;
  const masked = patch.includes(MASK)
    ? 'Credentials are masked here. Only apply writes the real ones.'
    : undefined;
  const words = patch === '' ? `${id} has that version already.` : (missing ?? note ?? masked);
  const answer = { symbol_id: id, file_path: path, patch, file_hash: file.hash, applied: false };
  return { ...answer, ...(words && { note: words }) };
}

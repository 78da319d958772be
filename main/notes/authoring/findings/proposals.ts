import { isDeepStrictEqual } from 'node:util';
import { withCodeAsSpans } from '../../../platform/markdown';
import { clipped } from '../../../platform/wording';
import { MASK } from '../../../platform/secrets';
import { inSlices } from '../../../platform/slices';
import type { SessionLog, Turn } from '../../../sessions';
import { textHashOf } from '../../note';
import type { BrainServices } from '../../services';
import type { Brain } from '../../sources/brain/brain';
import { storeMemory, type NewMemory } from '../../sources/brain/memories/store-memory';
import { findingsIn } from './findings';

type Proposal = NewMemory & { brain: string };

/** What an undo must take back: the file that accepting made, or the fields that it renewed. */
type Made = { path?: string; renewed?: { path: string; before: [key: string, value?: unknown][] } };

const KIND = 'proposed_memory';
/** Nobody has asked for these, so they must not flood the Inbox. */
const MOST_UNASKED = 2;

/** Lets the Inbox accept, edit or reject what a transcript seemed to say. */
export function defineProposals(services: BrainServices): void {
  const { inbox, brains } = services;
  inbox.define<Proposal, Made>(KIND, {
    label: 'Proposed memory',
    describe: ({ data: { text, type, session_id } }) => ({
      blocks: [
        {
          type: 'text',
          heading: `A ${type}, from the session ${session_id}`,
          text,
          markdown: true,
          title: 'Keep this?',
        },
      ],
      actions: [
        { id: 'accept', label: 'Remember', key: 'a' },
        {
          id: 'edit',
          label: 'Edit',
          key: 'e',
          prompt: { label: 'What to remember', initial: text },
        },
        { id: 'reject', label: 'Reject', key: 'r' },
      ],
    }),
    async settle({ data }, { action, text }) {
      if (action === 'reject') return { message: 'Rejected.', undo: {} };
      const memory = action === 'edit' ? { ...data, text } : data;
      const view = await brains.viewOf(data.brain);
      const earlier = view.brainFor(memory.scope).documents('memory');
      const { document, reinforced } = await storeMemory(services, view, memory);
      const { id, path, fields } = document;
      if (!reinforced) return { message: `Stored ${id}.`, undo: { path } };
      const old = earlier.find((each) => each.path === path)?.fields ?? fields;
      const before = Object.keys(fields)
        .filter((key) => !isDeepStrictEqual(fields[key], old[key]))
        .map((key): [string, unknown?] => (key in old ? [key, old[key]] : [key]));
      return { message: `Reinforced ${id}.`, undo: { renewed: { path, before } } };
    },
    undo({ data }, { path, renewed }) {
      const brain = brains.open(data.brain);
      if (path && brain.get(path)) brain.forget(path);
      if (renewed && brain.get(renewed.path)) {
        const fields = Object.fromEntries(renewed.before.map(([key, value]) => [key, value]));
        brain.edit(renewed.path, { fields });
      }
    },
  });
}

/** Puts a session's likeliest conclusions to the user, apart from those that are notes already. */
export async function proposeFindings(
  services: BrainServices & { sessionLog: SessionLog },
  session_id: string,
): Promise<void> {
  const { repo_id, root } = services.sessionLog.require(session_id);
  const said = services.sessionLog
    .storedTurns(session_id)
    .flatMap(({ prompt, answer, learned }): Turn[] =>
      learned
        ? []
        : [
            { speaker: 'user', text: prompt },
            { speaker: 'agent', text: answer },
          ],
    );
  const found = await inSlices(findingsIn(said, MOST_UNASKED));
  const origin = { session_id, scope: 'repo', learned: { from: 'proposal' } } as const;
  const memories = found
    .filter(({ text }) => !text.includes(MASK))
    .map((each) => ({ ...each, ...origin }));
  if (memories.length > 0)
    propose(services, (await services.brains.viewOf(repo_id, root)).brainFor(), memories);
}

/** Gives those that are news: neither in the brain, nor put to the user before. */
export function propose<Memory extends NewMemory>(
  { inbox }: BrainServices,
  brain: Brain,
  memories: readonly Memory[],
): (Memory & { item_id: number })[] {
  const keyOf = (textHash: string): string => `${brain.id} ${textHash}`;
  const asked = inbox.list('settled').filter(({ kind }) => kind === KIND);
  const known = new Set([
    ...asked.map(({ key }) => key),
    ...brain.documents('memory').map(({ textHash }) => keyOf(textHash)),
  ]);
  return memories.flatMap((memory) => {
    const key = keyOf(textHashOf(memory.text));
    if (known.has(key)) return [];
    const data: Proposal = { ...memory, brain: brain.id };
    const title = clipped(withCodeAsSpans(memory.text).trim(), 100);
    return {
      ...memory,
      item_id: inbox.post({ kind: KIND, key, repoId: brain.repoId, title, data }),
    };
  });
}

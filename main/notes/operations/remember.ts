import { z } from 'zod';
import { pointerLine, pointerTo, type Pointer } from '../pointer';
import { defineBrainOperation } from '../services';
import {
  idsIn,
  namesInput,
  scopeInput,
  supersedesInput,
  textInput,
  typeInput,
} from '../sources/brain/memories/inputs';
import { storeMemory } from '../sources/brain/memories/store-memory';
import { NoteView } from '../view';

export interface Remembered extends Pointer {
  /** Whose brain has it: a repository's id, or `global`. */
  repo_id: string;
  tags: string[];
  version: string;
  /** The same text was there already, and `id` is that memory. */
  reinforced: boolean;
  similar: Pointer[];
}

export const remember = defineBrainOperation({
  name: 'remember',
  description:
    'Use to keep one decision, gotcha or preference for later sessions. Symbols in `backticks` ' +
    'tie it to the code.',
  audience: 'core',
  effect: 'writes',
  prose: ['text', 'tags', 'anchors'],
  idempotent: false,
  input: {
    text: textInput,
    type: typeInput.optional(),
    tags: namesInput.optional(),
    anchors: namesInput.optional().describe('Symbols or files.'),
    supersedes: supersedesInput.optional().describe('The id of a memory that it corrects.'),
    scope: scopeInput.default('repo'),
    ttl_days: z.number().min(0).optional().describe('Only if it stops being true.'),
  },
  async run(input, services, caller): Promise<Remembered> {
    const scope = input.anchors?.length ? undefined : input.scope;
    const view = await services.brains.view({ repo_id: input.repo_id, scope }, caller);
    const { document, reinforced, similar } = await storeMemory(services, view, {
      ...input,
      agent_id: input.agent_id ?? caller.agentId,
      supersedes: idsIn(input.supersedes),
    });
    const notes = new NoteView(view, services.anchors);
    return {
      ...pointerTo(notes, document),
      repo_id: view.brainOf(document).id,
      tags: document.tags,
      version: document.version,
      reinforced,
      similar: similar.map((each) => pointerTo(notes, each)),
    };
  },
  toText({ id, repo_id, type, anchors, ends_at, reinforced, similar }) {
    const lines = [
      reinforced
        ? `Reinforced ${id} in ${repo_id}, which says the same.`
        : `Stored ${id} (${type}) in ${repo_id}.`,
    ];
    if (ends_at) lines.push(`It ends on ${ends_at.slice(0, 10)}, and is then archived.`);
    if (anchors.length > 0) lines.push(`Anchors: ${anchors.map((it) => it.symbol).join(', ')}`);
    if (similar.length > 0) {
      lines.push('Similar (if this replaces one, pass its id to update_memory as supersedes):');
    }
    return [...lines, ...similar.map(pointerLine)].join('\n');
  },
});

import { defineBrainOperation } from '../sources/brain/services';
import {
  idsIn,
  namesInput,
  scopeInput,
  supersedesInput,
  textInput,
  typeInput,
} from '../sources/brain/memories/inputs';
import { pointerLine, pointerTo, type Pointer } from '../sources/brain/memories/pointer';
import { storeMemory } from '../sources/brain/memories/store-memory';

export interface Remembered extends Pointer {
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
  },
  async run(input, services, caller): Promise<Remembered> {
    const scope = input.anchors?.length ? undefined : input.scope;
    const view = await services.brains.view({ repo_id: input.repo_id, scope }, caller);
    const { document, reinforced, similar } = await storeMemory(services, view, {
      ...input,
      agent_id: input.agent_id ?? caller.agentId,
      supersedes: idsIn(input.supersedes),
    });
    return {
      ...pointerTo(services, view, document),
      tags: document.tags,
      version: document.version,
      reinforced,
      similar: similar.map((each) => pointerTo(services, view, each)),
    };
  },
  toText({ id, type, anchors, reinforced, similar }) {
    const lines = [
      reinforced ? `Reinforced ${id}, which says the same.` : `Stored ${id} (${type}).`,
    ];
    if (anchors.length > 0) lines.push(`Anchors: ${anchors.map((it) => it.symbol).join(', ')}`);
    if (similar.length > 0) {
      lines.push('Similar (if this replaces one, pass its id to update_memory as supersedes):');
    }
    return [...lines, ...similar.map(pointerLine)].join('\n');
  },
});

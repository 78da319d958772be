import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { findSecrets } from '../../platform/secrets';
import { inSlices } from '../../platform/slices';
import { counted } from '../../platform/wording';
import { turnsOf } from '../../sessions';
import { findingsIn } from '../authoring/findings/findings';
import { propose } from '../authoring/findings/proposals';
import { listed } from '../listed';
import type { MemoryType } from '../note';
import { defineBrainOperation, type BrainServices } from '../services';
import { checkText } from '../sources/brain/memories/checks';
import { namesInput, scopeInput, textInput, typeInput } from '../sources/brain/memories/inputs';
import {
  anchorIds,
  storeMemory,
  supersededIds,
  type NewMemory,
} from '../sources/brain/memories/store-memory';
import type { BrainView } from '../sources/brain/view';

export interface SessionEnd {
  session_id: string;
  memories_stored: number;
  stored: { id: string; type: string; reinforced: boolean }[];
  /** Waiting in the Inbox, and not stored until someone accepts them. */
  proposed: { item_id: number; type: MemoryType; text: string }[];
}

const MAX_FINDINGS = 100;

const findingInput = z.preprocess(
  (given) => (typeof given === 'string' ? { text: given } : given),
  z.object({
    text: textInput,
    type: typeInput.optional(),
    tags: namesInput.optional(),
    anchors: namesInput.optional(),
    supersedes: z.string().min(1).optional(),
  }),
);

export const endSession = defineBrainOperation({
  name: 'end_session',
  description:
    'Use when a session ends, to keep what it learned. Each finding is stored as a memory. From ' +
    'a transcript, likely ones are proposed to the user instead. Give none if nothing is worth keeping.',
  effect: 'writes',
  verbatim: ['transcript'],
  prose: ['findings'],
  idempotent: false,
  input: {
    session_id: z.string().min(1).max(200),
    findings: z.array(findingInput).max(MAX_FINDINGS).optional(),
    transcript: z.string().optional().describe('Plain text, or the JSONL that an agent writes.'),
    scope: scopeInput.default('repo'),
  },
  async run(input, services, caller): Promise<SessionEnd> {
    const { session_id, scope, agent_id = caller.agentId } = input;
    const view = await services.brains.view(input, caller);
    const brain = view.brainFor(scope);
    const origin = { session_id, scope, agent_id };
    const findings = (input.findings ?? []).map(({ supersedes, ...finding }) => {
      return { ...finding, ...origin, supersedes: supersedes ? [supersedes] : [] };
    });
    await checkAll(services, view, findings);

    const stored: SessionEnd['stored'] = [];
    for (const finding of findings) {
      const { document, reinforced } = await storeMemory(services, view, finding);
      stored.push({ id: document.id, type: document.type, reinforced });
    }
    const found = await inSlices(findingsIn(turnsOf(input.transcript ?? '')), caller.signal);
    const safe = found.filter(({ text }) => findSecrets(text).length === 0);
    const proposed = propose(
      services,
      brain,
      safe.map((finding) => ({ ...finding, ...origin })),
    );

    const memories_stored = new Set(stored.map(({ id }) => id)).size;
    const types = [...new Set(stored.map(({ type }) => type))];
    const counts = { memories_stored, types, memories_proposed: proposed.length };
    brain.meta.log([{ op: 'session_teardown', session_id, ...counts }], agent_id);
    return {
      session_id,
      memories_stored,
      stored,
      proposed: proposed.map(({ item_id, type, text }) => ({ item_id, type, text })),
    };
  },
  toText: ({ memories_stored, stored, proposed }) =>
    [
      memories_stored === 0
        ? 'Nothing was stored.'
        : `Kept ${counted(memories_stored, 'memory', 'memories')}.`,
      ...listed('Stored', stored, ({ id, type }) => `${id} (${type})`),
      ...listed('Proposed in the Inbox', proposed, ({ type, text }) => `${type}: ${text}`),
    ].join('\n'),
});

/** Before any is stored, so that the call can be corrected and sent again whole. */
async function checkAll(
  services: BrainServices,
  view: BrainView,
  findings: NewMemory[],
): Promise<void> {
  for (const [index, finding] of findings.entries()) {
    const { text, tags = [], anchors = [], supersedes = [], scope } = finding;
    try {
      checkText(services, text, [...tags, ...anchors]);
      supersededIds(view, view.brainFor(scope), supersedes);
      await anchorIds(services, view, anchors);
    } catch (error) {
      if (!(error instanceof CairnError)) throw error;
      const { code, message, fix, details } = error;
      throw new CairnError(code, `Finding ${index + 1}: ${message}`, fix, details);
    }
  }
}

import { z } from 'zod';
import { operationsUsing } from '../../platform/registry/operation';
import { counted } from '../../platform/wording';
import { Cards, type WindowServices } from '../browsing/cards';
import { linkGraphOf } from '../browsing/link-graph';
import { open } from '../browsing/opened';
import { ORDERS, shelvesOf } from '../browsing/shelves';
import type { Note } from '../note';
import { pointerLine, pointerTo } from '../pointer';
import { rankAsTyped } from '../ranking/rank';
import { idInput, textInput } from '../sources/brain/memories/inputs';
import { NoteView } from '../view';

const defineOperation = operationsUsing<WindowServices>();

const browseBrain = defineOperation({
  name: 'browse_brain',
  description:
    'Lists the memories of each tier, the articles, the chunks and the archive, with progress ' +
    'toward promotion, expiry and anchors. It counts no access.',
  audience: 'window',
  effect: 'reads',
  input: {
    query: z.string().trim().default(''),
    order: z.enum(ORDERS).default('newest'),
    limit: z.int().min(1).default(50).describe('For each list.'),
  },
  async run(input, services, caller) {
    const view = await services.brains.view(input, caller);
    return shelvesOf(new NoteView(view, services.anchors), await Cards.of(services, view), input);
  },
  toText: (shelves) =>
    Object.entries(shelves)
      .flatMap(([name, { results, total }]) => [
        `${name} (${total})`,
        ...results.map(({ id, summary }) => `  ${id}: ${summary}`),
      ])
      .join('\n'),
});

const browseMemory = defineOperation({
  name: 'browse_memory',
  description: 'Gives all about one document, live or archived. It counts no access.',
  audience: 'window',
  effect: 'reads',
  input: { id: idInput },
  async run(input, services, caller) {
    const view = await services.brains.view(input, caller);
    const opened = open(view, await Cards.of(services, view), input.id);
    const ref = view.repo && ({ kind: 'memory', repoId: view.repo.id, id: opened.id } as const);
    return { ...opened, inbox_item_id: ref && services.anchors.inboxItemOf(ref) };
  },
  toText: ({ id, text }) => `${id}\n${text}`,
});

const searchBrain = defineOperation({
  name: 'search_brain',
  description: "Finds one brain's memories and articles as you type. It counts no access.",
  audience: 'window',
  effect: 'reads',
  input: { query: textInput, limit: z.int().min(1).default(10) },
  async run(input, { brains, anchors }, caller) {
    const view = await brains.view(input, caller);
    const accepts = (note: Note) => note.type !== 'chunk' && view.brainOf(note) === view.brainFor();
    const hits = await rankAsTyped(new NoteView(view, anchors), input.query.trim(), { accepts });
    return {
      results: hits.slice(0, input.limit).map(({ note: { id, summary } }) => ({ id, summary })),
    };
  },
  toText: ({ results }) =>
    results.map(({ id, summary }) => `${id}: ${summary}`).join('\n') || 'Nothing matches.',
});

const searchNotes = defineOperation({
  name: 'search_notes',
  description:
    'Finds notes of every source but documents as you type, in the order of recall. It counts no access.',
  audience: 'window',
  effect: 'reads',
  input: { query: textInput, limit: z.int().min(1).default(10) },
  async run(input, { notes }, caller) {
    const view = await notes.view(input, caller);
    const accepts = ({ type, source }: Note) => type !== 'chunk' && source !== 'document';
    const hits = (await rankAsTyped(view, input.query.trim(), { accepts })).slice(0, input.limit);
    return {
      results: hits.map(({ note, score, outdatedBy }) => ({
        ...pointerTo(view, note, outdatedBy),
        score,
      })),
    };
  },
  toText: ({ results }) => results.map(pointerLine).join('\n') || 'Nothing matches.',
});

const getLinkGraph = defineOperation({
  name: 'get_link_graph',
  description: "Gives the links between a brain's articles and memories, or those around one.",
  audience: 'window',
  effect: 'reads',
  input: { around: idInput.optional() },
  async run(input, { brains }, caller) {
    const view = await brains.view(input, caller);
    const place = input.around === undefined ? undefined : view.locate(input.around);
    return linkGraphOf(view, place?.brain.get(place.path));
  },
  toText: ({ nodes, links }) =>
    [
      `${counted(nodes.length, 'document')}, ${counted(links.length, 'link')}`,
      ...links.map(({ source, target }) => `${source} -> ${target}`),
    ].join('\n'),
});

export const brainWindowOperations = [
  browseBrain,
  browseMemory,
  searchBrain,
  searchNotes,
  getLinkGraph,
];

import { z } from 'zod';
import { definedIn } from '../../platform/collections';
import { CairnError } from '../../platform/errors';
import type { Fields } from '../../platform/front-matter';
import { operationsUsing } from '../../platform/registry/operation';
import { TIERS, type MemoryType, type Note, type SourceName, type Tier } from '../note';
import { marksOf, pointerLine, pointerTo, type Pointer } from '../pointer';
import { hasEnded } from '../retention';
import { defineBrainOperation } from '../services';
import type { Brain } from '../sources/brain/brain';
import { checkSize, checkText } from '../sources/brain/memories/checks';
import {
  idInput,
  idsIn,
  namesInput,
  supersedesInput,
  textInput,
  typeInput,
} from '../sources/brain/memories/inputs';
import { anchorIds, supersededIds } from '../sources/brain/memories/store-memory';
import {
  isDocument,
  TIER_CONFIDENCE,
  TYPE_IMPORTANCE,
  type Document,
} from '../sources/brain/store/document';
import { experienceNote } from '../sources/lessons/lesson-notes';
import { eraseDocument, eraseLesson, type ErasingServices } from './erase-note';

/** A plain number in the schema, so that "30" is read as one. */
const ttlInput = z
  .preprocess((days) => (days === null ? -1 : days), z.number().min(-1))
  .describe('Days from indexed_at until it is archived. -1 or null: never.');

export const updateMemory = defineBrainOperation({
  name: 'update_memory',
  description:
    'Use to change a memory: replace or add to its text, pin it, or confirm that it still ' +
    'holds after its code changed.',
  effect: 'writes',
  prose: ['text', 'append', 'tags', 'anchors'],
  idempotent: false,
  input: {
    id: idInput,
    text: textInput.optional().describe('Replaces the text.'),
    append: textInput.optional().describe('Adds a line. Safe when others write at once.'),
    version: z.string().min(1).optional().describe('From read_memory. An older one is refused.'),
    type: typeInput.optional(),
    tier: z.enum(TIERS).optional(),
    tags: namesInput.optional(),
    anchors: namesInput.optional().describe('Symbols or files.'),
    supersedes: supersedesInput.optional().describe('The id of a memory that it corrects.'),
    pinned: z.boolean().optional().describe('A pinned memory is never archived.'),
    importance: z.number().min(0).max(10).optional(),
    confidence: z.number().min(0).max(1).optional(),
    ttl_days: ttlInput.optional(),
    confirm: z.boolean().optional().describe('It holds for the code as that is now.'),
  },
  async run(input, services, caller): Promise<Pointer & { version: string }> {
    const { text, append, tags, type, tier, pinned, importance, confidence } = input;
    const ttl_days = input.ttl_days !== undefined && input.ttl_days < 0 ? null : input.ttl_days;
    const notes = await services.notes.view(input, caller);
    const [view, before] = [notes.brains, requireOwn(notes.require(input.id))];
    const brain = view.brainOf(before);
    const written = [text, append].filter(Boolean).join('\n');
    checkText(services, written, [...(tags ?? []), ...(input.anchors ?? [])]);
    const ids = idsIn(input.supersedes);
    const supersedes = ids && supersededIds(view, brain, ids);
    if (supersedes?.includes(before.id)) {
      throw new CairnError('invalid_params', `${before.id} cannot supersede itself.`, OTHER_ID);
    }
    const anchors = input.anchors && (await anchorIds(services, view, input.anchors));
    const named = { type, tier, pinned, importance, confidence, ttl_days, anchors, supersedes };
    const fields = { ...impliedBy(before, type, tier), ...definedIn({ ...named, contains: tags }) };
    if (written === '' && Object.keys(fields).length === 0 && !input.confirm) {
      throw new CairnError('invalid_params', 'Nothing to change was given.', WHAT_TO_CHANGE);
    }

    const document = await services.anchoring.writing(view, () => {
      const kept = append && text === undefined ? brain.bodyOf(brain.require(before.path)) : '';
      checkSize(services, Buffer.byteLength(kept + written));
      return brain.edit(before.path, { fields, body: text, append }, input.version);
    });
    if (input.confirm) await services.anchoring.confirm(view, document);
    for (const id of supersedes ?? []) services.anchoring.review(view, id);
    brain.meta.log([{ op: 'memory_update', path: document.path }], input.agent_id);
    return { ...pointerTo(notes, document), version: document.version };
  },
  toText: (memory) => `Updated ${memory.id}, now at version ${memory.version}.${marksOf(memory)}`,
});

export const forget = operationsUsing<ErasingServices>()({
  name: 'forget',
  description: 'Use to archive a memory or a lesson that is wrong or no longer of use.',
  effect: 'destroys',
  input: {
    id: idInput,
    permanent: z.boolean().default(false).describe('Erase it for good, from backups too.'),
  },
  async run({ id, permanent, repo_id, agent_id }, services, caller) {
    const { notes, lessons } = services;
    const view = await notes.view({ id, repo_id }, caller);
    const retired = permanent && lessons.archive.find(id);
    if (retired && view.sees(experienceNote(retired))) await lessons.restore(id);
    const note = view.find(id);
    if (note?.source === 'lesson') {
      const not_erased_in = permanent ? await eraseLesson(services, id) : undefined;
      if (!permanent) await lessons.retire(id);
      return { id, archived: !permanent, erased: permanent, archived_as: undefined, not_erased_in };
    }
    if (note) requireOwn(note);
    const { brain, path } = view.brains.locate(id);
    const [archived] = permanent ? brain.archived(path) : [];
    const document = brain.get(path) ?? archived?.document ?? brain.require(path);
    const given = archived?.path === path ? path : document.path;
    const erased = permanent ? await eraseDocument(services, brain, document, given) : undefined;
    const archived_as = erased ? undefined : brain.forget(document.path);
    brain.meta.log(
      [{ op: 'memory_forget', path: erased?.alias ?? document.path, permanent }],
      agent_id,
    );
    return {
      id: document.id,
      archived: !permanent,
      erased: permanent,
      archived_as,
      not_erased_in: erased?.not_erased_in,
    };
  },
  toText: ({ id, erased, not_erased_in = [] }) =>
    erased
      ? [
          `Erased ${id}.`,
          ...not_erased_in.map((path) => `The backup ${path} may still hold it: delete that file.`),
        ].join(' ')
      : `Archived ${id}. restore_memory brings it back.`,
});

export const restoreMemory = defineBrainOperation({
  name: 'restore_memory',
  description: 'Use to bring back a memory that was forgotten, or that consolidation archived.',
  effect: 'writes',
  input: { id: z.string().trim().min(1).describe('The id that it had.') },
  async run(input, services, caller): Promise<Pointer> {
    const { notes, lessons } = services;
    let seen = await notes.view(input, caller);
    const retired = lessons.archive.find(input.id);
    if (retired && seen.sees(experienceNote(retired))) {
      await lessons.restore(retired.id);
      seen = await notes.view(input, caller);
    }
    const lesson = seen.find(input.id);
    if (lesson && !isDocument(lesson)) return pointerTo(seen, lesson);
    const view = seen.brains;
    const { brain, path } = view.locate(input.id);
    const live = brain.archived(path).length === 0 ? brain.get(path) : undefined;
    const document =
      live ??
      (await services.anchoring.writing(view, () => revived(brain, path, services.clock.now())));
    if (!live) {
      brain.usage.record(document.path, 'restored');
      brain.meta.log([{ op: 'memory_restore', path: document.path }], input.agent_id);
    }
    return pointerTo(seen, document);
  },
  toText: (memory) => `Restored ${pointerLine(memory)}`,
});

const OTHER_ID = 'Give the id of the older memory.';
const WHAT_TO_CHANGE = 'Give text, append, confirm, or a field such as tags or pinned.';

const CHANGED_WITH: Record<Exclude<SourceName, 'brain'>, string> = {
  team: 'Change it with team_remember, or delete it with team_prune.',
  lesson: 'Change it with correct_experience, or retire it with forget.',
  pattern: 'Change it with correct_pattern, or delete it with delete_pattern.',
  document: 'Cairn only reads it. Edit its file, which read_memory names.',
  dead_end: 'Change its reason with annotate_episode.',
  session: 'Erase its session with forget_session.',
};

/** One that is wanted back after its end has no end any more. */
function revived(brain: Brain, path: string, now: number): Document {
  const document = brain.restore(path);
  return hasEnded(document, now)
    ? brain.edit(document.path, { fields: { ttl_days: null } })
    : document;
}

function requireOwn(note: Note): Document {
  if (isDocument(note)) return note;
  const fix = CHANGED_WITH[note.source as keyof typeof CHANGED_WITH];
  throw new CairnError(
    'invalid_params',
    `${note.id} is not in a brain: its source is ${note.source}.`,
    fix,
  );
}

/** A new type brings its importance, unless one was chosen, and a new tier its confidence. */
function impliedBy(document: Document, type?: MemoryType, tier?: Tier): Fields {
  const isChosen = document.importance !== TYPE_IMPORTANCE[document.type as MemoryType];
  return {
    ...(type && type !== document.type && !isChosen && { importance: TYPE_IMPORTANCE[type] }),
    ...(tier && tier !== document.tier && { confidence: TIER_CONFIDENCE[tier] }),
  };
}

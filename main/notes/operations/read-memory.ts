import { z } from 'zod';
import type { Fields } from '../../platform/front-matter';
import { clipped } from '../../platform/wording';
import type { Note } from '../note';
import { marksOf, pointerTo, type Pointer } from '../pointer';
import { defineBrainOperation } from '../services';
import { depthInput, idInput } from '../sources/brain/memories/inputs';
import { isDocument } from '../sources/brain/store/document';
import type { LinkType } from '../sources/brain/store/links';
import type { NoteView } from '../view';
import { ANSWER_CHARACTERS, contentLines, contentOf, labelledLine, type Content } from './content';

export interface Memory extends Pointer, Content {
  frontmatter: Fields;
  /** For update_memory. */
  version: string;
  access_count: number;
  session_diversity: number;
  links: { id: string; type?: LinkType; broken?: true }[];
  backlinks: { id: string; type?: LinkType }[];
}

export const readMemory = defineBrainOperation({
  name: 'read_memory',
  description: 'Use to open any note that recall, get_context or a hook pointed to.',
  audience: 'core',
  effect: 'reads',
  input: {
    id: idInput,
    depth: depthInput
      .default(2)
      .describe('0: front matter and one line. 1: first paragraph and headings too. 2: all.'),
    offset: z.int().min(0).default(0).describe('Characters of a long text to skip.'),
  },
  async run(input, { notes, sessionNotes }, caller): Promise<Memory> {
    const view = (await notes.view(input, caller)).with(sessionNotes.named(input.id));
    const note = view.require(input.id);
    if (caller.transport !== 'window') view.countUse([note], input.session_id);
    const content = contentOf(view, note, input.depth);
    return {
      ...pointerTo(view, note),
      frontmatter: note.fields,
      ...placeInBrain(view, note),
      ...content,
      text: content.text?.slice(input.offset),
    };
  },
  toText(memory, { offset }) {
    const fields = Object.entries(memory.frontmatter)
      .filter(([, value]) => value !== null && value !== undefined)
      .map(
        ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
      );
    const anchors = memory.anchors.map(({ symbol, state }) => `${symbol} (${state})`);
    const backlinks = memory.backlinks.map(({ id, type }) => (type ? `${id} (${type})` : id));
    const content = contentLines(memory).join('\n') || memory.summary;
    const next = offset + ANSWER_CHARACTERS - 1;
    return [
      `${memory.id}, version ${memory.version}, source ${memory.source}${marksOf(memory)}`,
      clipped(fields.join('; '), ANSWER_CHARACTERS / 14),
      ...labelledLine('Anchors', anchors),
      ...labelledLine('Linked from', backlinks),
      '',
      clipped(content, ANSWER_CHARACTERS),
      ...(content.length > ANSWER_CHARACTERS ? [`For more, pass depth 2 and offset ${next}.`] : []),
    ].join('\n');
  },
});

/** Other sources keep no counts and no links. */
function placeInBrain(
  { brains }: NoteView,
  note: Note,
): Pick<Memory, 'version' | 'access_count' | 'session_diversity' | 'links' | 'backlinks'> {
  if (!isDocument(note)) {
    return {
      version: note.textHash,
      access_count: 0,
      session_diversity: 0,
      links: [],
      backlinks: [],
    };
  }
  const { count, sessions } = brains.brainOf(note).usage.of(note.path);
  return {
    version: note.version,
    access_count: count,
    session_diversity: sessions,
    links: note.links.map(({ target, type }) => {
      const id = brains.follow(note, target)?.id;
      return id ? { id, type } : { id: target, type, broken: true };
    }),
    backlinks: brains.backlinksOf(note).map(({ source, type }) => ({ id: source.id, type })),
  };
}

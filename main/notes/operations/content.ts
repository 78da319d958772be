import { headingsOf } from '../../platform/markdown';
import { withMore } from '../../platform/wording';
import type { Note } from '../note';
import { firstParagraphOf } from '../outline';
import type { NoteView } from '../view';

/** What a depth adds to a pointer. */
export interface Content {
  first_paragraph?: string;
  headings?: string[];
  text?: string;
}

/** About 3,500 tokens. */
export const ANSWER_CHARACTERS = 14_000;
const ITEMS_NAMED = 20;

export function contentOf(view: NoteView, note: Note, depth: number): Content {
  if (depth === 0) return {};
  const body = view.textOf(note);
  const outline = { first_paragraph: firstParagraphOf(body), headings: headingsOf(body) };
  return depth === 1 ? outline : { ...outline, text: body.trimEnd() };
}

export function contentLines({ first_paragraph, headings = [], text }: Content): string[] {
  if (text !== undefined) return [text];
  return [...(first_paragraph ? [first_paragraph] : []), ...labelledLine('Headings', headings)];
}

export function labelledLine(label: string, items: string[]): string[] {
  const named = withMore(items.slice(0, ITEMS_NAMED), items.length);
  return named.length > 0 ? [`${label}: ${named.join(', ')}`] : [];
}

import type { Pointer } from '../../../main/notes';
import { hrefOf } from '../../shell/route';
import { lessonHref } from '../lessons/shelves';

/** The view that shows a note of this source. */
export function noteHref(repo: string, { source, id, symbol_id }: Pointer): string {
  const hrefs = {
    brain: () => hrefOf('brain', { repo, id }),
    team: () => hrefOf('team', { repo, id }),
    lesson: () => lessonHref('experiences', id),
    pattern: () => lessonHref('patterns', id),
    dead_end: () => hrefOf('replay', { repo, id: symbol_id }),
  };
  return hrefs[source]();
}

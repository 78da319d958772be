import type { Pointer } from '../../../main/notes';
import { sessionHref } from '../../sessions/session-links';
import { hrefOf } from '../../shell/route';
import { lessonHref } from '../lessons/shelves';

/** The view that shows a note of this source. A document has none. */
export function noteHref(
  repo: string,
  { source, id, symbol_id, session_id }: Pointer,
): string | undefined {
  const hrefs = {
    brain: () => hrefOf('brain', { repo, id }),
    team: () => hrefOf('team', { repo, id }),
    lesson: () => lessonHref('experiences', id),
    pattern: () => lessonHref('patterns', id),
    session: () => sessionHref(session_id, Number(id.split('#').at(-1))),
    document: () => undefined,
    dead_end: () => hrefOf('replay', { repo, id: symbol_id }),
  };
  return hrefs[source]();
}

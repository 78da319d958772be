import type { Brains } from '../brain/brains';
import { slugOf } from '../brain/memories/inference';
import { rank } from '../brain/search/rank';
import type { Anchor } from '../history/anchors/anchor';
import { staleMark } from '../history/anchors/text';
import { stringsOf } from '../platform/front-matter';
import { clipped, oneLine } from '../platform/wording';
import { matchEntries } from '../team/recall/entries';
import type { PersonalMemories } from '../team/recall/recall';
import type { EntryType } from '../team/store/entry';
import type { Team } from '../team/team';
import { typeOf } from '../team/writing/promotion';
import type { ContextRequest, ContextSection } from './context';

export interface TeamPointer {
  /** Its path in the store. */
  id: string;
  type: EntryType;
  score: number;
  summary: string;
  /** The start of its text. */
  fact: string;
  anchors: Anchor[];
}

const MAX_ENTRIES = 5;
const FACT_LENGTH = 240;

/** Team memory's part of a prompt's context. */
export async function teamSection(
  { team }: { team: Team },
  { checkout, prompt }: ContextRequest,
  waitMs?: number,
): Promise<ContextSection<TeamPointer>> {
  const snapshot = checkout && (await team.caughtUp(checkout));
  const matches = snapshot ? await matchEntries(team, checkout, snapshot, prompt, waitMs) : [];
  return {
    heading: 'Team memory (team_recall gives the reasons)',
    entries: matches
      .slice(0, MAX_ENTRIES)
      .map(({ path, type, score, description, body, anchors }) => {
        const fact = clipped(oneLine(body.split('\n\n', 1)[0] ?? ''), FACT_LENGTH);
        return { id: path, type, score, summary: description, fact, anchors };
      }),
    line: ({ id, summary, fact, anchors }) => `- ${id}: ${summary} — ${fact}${staleMark(anchors)}`,
    key: ({ id, fact, anchors }) => [id, fact, ...anchors.map(({ state }) => state)].join(' '),
  };
}

/** The brain, as team memory searches it and promotes from it. */
export function personalMemories(brains: Brains): PersonalMemories {
  return {
    async search({ repoId, root }, query, limit) {
      const { hits } = await rank(await brains.viewOf(repoId, root), query);
      return hits.slice(0, limit).map(({ document: { id, summary } }) => ({ id, summary }));
    },
    async read({ repoId, root }, id) {
      const view = await brains.viewOf(repoId, root);
      const document = view.require(id);
      const { fields, summary } = document;
      const body = view.brainOf(document).bodyOf(document);
      return {
        name: stringsOf(fields.name)[0] ?? slugOf(body),
        description: typeof fields.description === 'string' ? fields.description : summary,
        type: typeOf(fields) || document.type,
        body,
      };
    },
  };
}

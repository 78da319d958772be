import { matchEntries, staleMark, type Anchor, type EntryType, type Team } from '../../notes';
import { clipped, oneLine } from '../../platform/wording';
import type { ContextRequest, ContextSection } from './sections';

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

import { clipped, oneLine } from '../../platform/wording';
import { contentStemsOf, shareIn, termsOf, type VectorHost } from '../../search';
import type { SessionLog, SessionRecord, TurnRecord } from '../../sessions';
import { measuresOf, type WholeNote } from '../note';
import { NoteIndex } from '../note-index';
import type { Listing } from '../view';

const ID = /^session:(.+)#(\d+)$/;
const CANDIDATES = 50;
const MOST_STEMS = 30;
const SHOWN = { prompt: 140, answer: 200, neighbour: 140, text: 1500 };

/**
 * The turns of recorded sessions. There are far more of them than of notes, so they are in no view
 * until a search or an id asks for some.
 */
export class SessionNotes {
  constructor(private readonly host: VectorHost & { sessionLog: SessionLog }) {}

  /** Those that have at least this share of the query's words. Without a query, the latest. */
  matching(repoId: string | undefined, query: string | undefined, leastShare: number): Listing {
    const stems = [...new Set(contentStemsOf(query ?? ''))].slice(0, MOST_STEMS);
    const isEmpty = repoId === undefined || (query !== undefined && stems.length === 0);
    const found = isEmpty ? [] : this.host.sessionLog.search(repoId, stems, CANDIDATES);
    const all = termsOf(query ?? '');
    const telling = all.filter(({ isCommon }) => !isCommon);
    const terms = telling.length > 0 ? telling : all;
    const notes = found.flatMap(({ session_id, turn }) => this.noteOf(session_id, turn) ?? []);
    return this.listing(notes.filter(({ own }) => !query || shareIn(own, terms) >= leastShare));
  }

  /** Undefined for an id that is no turn's. */
  named(id: string): Listing | undefined {
    const [, sessionId, turn] = ID.exec(id) ?? [];
    const note = sessionId && this.noteOf(sessionId, Number(turn));
    return note ? this.listing([note]) : undefined;
  }

  private listing(notes: WholeNote[]): Listing {
    const index = new NoteIndex<WholeNote>(this.host);
    index.replaceAll(notes);
    return { index, problems: [] };
  }

  private noteOf(sessionId: string, number: number): (WholeNote & { own: string }) | undefined {
    const session = this.host.sessionLog.get(sessionId);
    const turns = this.host.sessionLog.turns(sessionId, number - 1, number + 1);
    const turn = turns.find((each) => each.turn === number);
    if (!session || !turn) return undefined;
    const own = textOf(turn, Infinity);
    const { session_id, agent, branch } = session;
    return {
      ...measuresOf(textOf(turn, SHOWN.text), []),
      id: `session:${session_id}#${number}`,
      source: 'session',
      type: 'turn',
      tier: 'working',
      summary: exchangeOf(turn, SHOWN.prompt, SHOWN.answer),
      own,
      text: turns
        .map((each) => `Turn ${each.turn}\n${each === turn ? own : textOf(each, SHOWN.text)}`)
        .join('\n\n'),
      tags: [],
      indexedAt: Date.parse(turn.started_at),
      fields: { session_id, turn: number, agent, branch },
      details: { session_id, fact: neighbourOf(session, turn, turns) },
    };
  }
}

/** The next turn says how this one was taken. The last has only the one before it. */
function neighbourOf({ turn_count }: SessionRecord, { turn }: TurnRecord, turns: TurnRecord[]) {
  const [label, other] = turn < turn_count ? ['Next', turns.at(-1)!] : ['Before', turns[0]!];
  if (other.turn === turn) return undefined;
  return `${label}: ${exchangeOf(other, SHOWN.neighbour, SHOWN.neighbour)}`;
}

function exchangeOf({ prompt, answer }: TurnRecord, asked: number, answered: number): string {
  const said = (who: string, text: string, length: number) =>
    text ? [`${who}: "${clipped(oneLine(text), length)}"`] : [];
  return [...said('User', prompt, asked), ...said('Agent', answer, answered)].join(' ');
}

function textOf({ prompt, answer, commands, commits }: TurnRecord, length: number): string {
  const failed = commands.filter(({ failure }) => failure).slice(-3);
  return [
    `> ${clipped(prompt, length).replaceAll('\n', '\n> ')}\n`,
    ...failed.map(({ command, failure }) => `\`${clipped(oneLine(command), 200)}\`: ${failure}`),
    ...commits.map(({ commit, subject }) => `${commit.slice(0, 7)} ${subject}`),
    clipped(answer, length),
  ].join('\n');
}

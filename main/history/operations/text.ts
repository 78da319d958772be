import { shortId, type CodeSymbol } from '../../code';
import { fitting } from '../../platform/budget';
import { clipped, oneLine } from '../../platform/wording';
import type { Coverage, DeadEnd, EpisodeHeader } from '../model';
import type { TimelineEntry } from '../replay/timeline';

const MAX_DIFF_LINES = 24;
const MAX_LINE_LENGTH = 160;

type Told = Omit<EpisodeHeader, 'repo_id'>;

export function subjectLines(
  about: { symbol: CodeSymbol; deleted?: boolean } & Coverage,
  count: string,
): string[] {
  const heading = `${shortId(about.symbol.id)}${about.deleted ? ' (deleted)' : ''}: ${count}`;
  return about.notice ? [heading, about.notice] : [heading];
}

/** `#12 2030-01-02T09:00:00Z <what> 1a2b3c4d Ada: Fix the sum`. */
export function episodeLine(episode: Told, what: string): string {
  const { episode_id, timestamp, kind, commit, author, agent_id, message, rewritten, reason } =
    episode;
  const subject = message && clipped(message.split('\n')[0] ?? '', 100);
  const about = [
    `#${episode_id} ${timestamp.slice(0, 19)}Z ${what}`,
    kind === 'commit' && commit?.slice(0, 8),
    rewritten && '(rewritten since)',
    agent_id ?? author,
  ];
  const why = reason ? ` [reason: ${clipped(reason, 300)}]` : '';
  const asked = episode.prompt ? ` [asked: ${clipped(oneLine(episode.prompt), 120)}]` : '';
  return about.filter(Boolean).join(' ') + (subject ? `: ${subject}` : '') + asked + why;
}

/** A turn makes many saves, and its prompt is said with the last of them. */
export function withoutRepeatedPrompts<Episode extends Told>(episodes: Episode[]): Episode[] {
  return episodes.map((episode, index) =>
    episode.prompt === episodes[index + 1]?.prompt ? { ...episode, prompt: undefined } : episode,
  );
}

export function versionLine(version: TimelineEntry): string {
  const { change, previous_id, kind, signature_changed } = version;
  const what = [
    change,
    previous_id && `from ${shortId(previous_id)}`,
    signature_changed && '(signature)',
    kind === 'working_tree' && 'by a save',
  ];
  return episodeLine(version, what.filter(Boolean).join(' '));
}

export function deadEndText(
  { episode_id, times_tried, reason, diff }: DeadEnd,
  mostLines?: number,
): string {
  const tries = times_tried > 1 ? `, tried ${times_tried} times` : '';
  const why = reason ? `: ${clipped(reason, 300)}` : '';
  return [`#${episode_id} was backed out${tries}${why}`, ...changedLines(diff, mostLines)].join(
    '\n',
  );
}

/** A diff without its context, which the symbol's source gives. */
export function changedLines(diff: string, most = MAX_DIFF_LINES): string[] {
  const lines = diff.split('\n').filter((line) => /^[+-]/.test(line));
  const shown = lines.slice(0, most).map((line) => `  ${clipped(line, MAX_LINE_LENGTH)}`);
  return lines.length > most ? [...shown, `  … ${lines.length - most} more lines`] : shown;
}

/** As many of the last lines as fit, then how to get the earlier ones. */
export function latestLines(
  lines: string[],
  page: { total: number; offset: number },
  budget: number,
): string[] {
  const shown = fitting(lines.toReversed(), budget).reverse();
  const next = page.offset + shown.length;
  if (next >= page.total) return shown;
  return [
    ...shown,
    `Showing ${shown.length} of ${page.total}. For earlier ones, pass offset ${next}.`,
  ];
}

/** A page that is counted from the end, as the latest matter most. */
export function latestOf<Item>(
  all: Item[],
  { limit, offset }: { limit: number; offset: number },
): Item[] {
  const end = Math.max(0, all.length - offset);
  return all.slice(Math.max(0, end - limit), end);
}

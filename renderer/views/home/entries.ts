import type { Activity, RepositoryReport } from '../../../main/code';
import type { LatestEpisode } from '../../../main/history';
import { KINDS, type HintLook } from '../../code/hints';
import { episodeHref, type SymbolLabel } from '../../code/symbol-links';
import { counted, dotted, fileNameOf } from '../../wording';
import { firstLineOf } from '../replay/episodes';

/** One thing that happened: an episode, which lasts, or other work since Cairn started. */
export interface Entry {
  key: string;
  timestamp: string;
  title: string;
  about: string;
  /** A repository's id, or the folder of one of its worktrees. */
  repo: string;
  /** Only an episode has these. */
  episode?: { href: string; look: HintLook; agent?: string; repoId: string };
  symbols: (SymbolLabel & { change: string })[];
  moreSymbols: number;
}

interface Origin {
  repo: string;
  name: string;
}

const SYMBOLS_SHOWN = 4;

/** The latest first. */
export function entriesOf(
  episodes: LatestEpisode[],
  activity: Activity[],
  repositories: Pick<RepositoryReport, 'repo_id' | 'root' | 'history'>[],
): Entry[] {
  const originOf = ({ repo_id, root }: { repo_id: string; root: string | null }): Origin =>
    root === null || repositories.some((each) => each.root === root)
      ? { repo: repo_id, name: repo_id }
      : { repo: root, name: fileNameOf(root.replaceAll('\\', '/')) };
  const isEpisode = ({ kind, repo_id }: Activity): boolean =>
    kind === 'save' && repositories.some((each) => each.repo_id === repo_id && each.history);
  const others = activity.filter((each) => each.files_total > 0 && !isEpisode(each));
  return [
    ...episodes.map((episode) => ofEpisode(episode, originOf(episode))),
    ...others.map((each) => ofActivity(each, originOf(each))),
  ].sort((a, b) => b.timestamp.localeCompare(a.timestamp));
}

function ofEpisode(episode: LatestEpisode, { repo, name }: Origin): Entry {
  const { episode_id, repo_id, kind, timestamp, symbols, symbols_total } = episode;
  return {
    key: `episode ${episode_id}`,
    timestamp,
    title: titleOf(episode),
    about: dotted(name, episode.commit?.slice(0, 7), !episode.agent_id && episode.author),
    repo,
    episode: {
      href: episodeHref(repo_id, episode_id),
      look: KINDS[kind],
      agent: episode.agent_id,
      repoId: repo_id,
    },
    symbols,
    moreSymbols: symbols_total - symbols.length,
  };
}

function titleOf({ kind, message, symbols: [first], files_total }: LatestEpisode): string {
  if (message) return firstLineOf(message);
  if (!first || kind !== 'working_tree') return KINDS[kind].label;
  return savedTitle(first.file_path, files_total);
}

function savedTitle(firstPath: string, files: number): string {
  return `Saved ${files === 1 ? fileNameOf(firstPath) : counted(files, 'file')}`;
}

function ofActivity(activity: Activity, { repo, name }: Origin): Entry {
  const { id, kind, timestamp, files, files_total } = activity;
  const saved = kind === 'save' ? files : [];
  return {
    key: `activity ${id}`,
    timestamp,
    title: saved[0] ? savedTitle(saved[0].file_path, files_total) : `Indexed ${name}`,
    about: saved[0] ? name : '',
    repo,
    symbols: saved.flatMap(({ symbols }) => symbols).slice(0, SYMBOLS_SHOWN),
    moreSymbols: 0,
  };
}

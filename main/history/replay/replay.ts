import { unifiedDiff } from '../../platform/diff';
import { isPassing, type ChangeKind, type EpisodeHeader, type Span } from '../model';
import {
  headerOf,
  type ChangeRow,
  type Entry,
  type EpisodeRow,
  type Records,
} from '../store/records';
import { compressed, hintsFor, type Beat, type NarrativeHint } from './hints';
import type { Abandoned } from './walk';

export interface ReplayEpisode extends Omit<EpisodeHeader, 'repo_id'> {
  /** Null once the symbol is removed. */
  ast_hash: string | null;
  narrative_hint: NarrativeHint;
  /** For a commit, from its parent. Empty when nothing changed, or the source is forgotten. */
  diff: string;
  /** Absent when nothing changed. */
  change?: ChangeKind;
  symbol_id?: string;
  previous_id?: string;
  /** This version was backed out later. */
  dead_end?: true;
  /** With `attempted_and_reverted`: the episode that last had this hash, if history has it. */
  returns_to?: number;
}

export interface ReplayOptions extends Span {
  withSaves: boolean;
  compress: boolean;
}

interface Scene extends Beat {
  episode: EpisodeRow;
  change?: ChangeRow;
  hint: NarrativeHint;
  returnsTo?: number;
}

/** A symbol's story as a replay. The hints follow from all of it, whichever part is shown. */
export class Replay {
  private readonly sources = new Map<number | null, string | undefined>();

  constructor(
    private readonly records: Records,
    private readonly story: Entry[],
  ) {}

  /** `saves` are those of its files. `hashNow` serves a symbol that has never changed. */
  scenes(
    saves: [path: string, EpisodeRow][],
    now: { path: string; hash: string | null },
    options: ReplayOptions,
  ): Scene[] {
    const changing = this.story.map(({ episode, change }) =>
      sceneOf(episode, change.ast_hash, change),
    );
    const all = [...changing, ...this.idleScenes(saves, now)];
    all.sort((a, b) => a.episode.position - b.episode.position);

    const latest = new Map<string | null, number>();
    hintsFor(all).forEach((hint, index) => {
      const scene = all[index] as Scene;
      scene.hint = hint;
      if (hint === 'attempted_and_reverted') scene.returnsTo = latest.get(scene.hash);
      if (scene.hasChanged) latest.set(scene.hash, scene.episode.id);
    });
    const { withSaves, compress } = options;
    const shown = all.filter(
      ({ kind, episode }) => isWithin(episode, options) && (withSaves || kind !== 'working_tree'),
    );
    return compress ? compressed(shown) : shown;
  }

  episodesOf(scenes: Scene[], abandoned: Abandoned[]): ReplayEpisode[] {
    const deadEnds = new Map(abandoned.map((each) => [each.hash, each]));
    return scenes.map(({ episode, change, hash, hint, returnsTo }) => {
      const deadEnd = change && episode.kind !== 'checkout' ? deadEnds.get(hash ?? '') : undefined;
      return Object.assign(headerOf(episode), {
        ast_hash: hash,
        narrative_hint: hint,
        diff: change ? this.diffOf(change) : '',
        change: change?.change,
        symbol_id: change?.symbol_id,
        previous_id: change?.previous_id ?? undefined,
        dead_end: deadEnd && (true as const),
        returns_to: returnsTo,
        reason: change?.reason ?? episode.reason ?? deadEnd?.reason,
      });
    });
  }

  /** The saves of its file, while it was in that file, that left it as it was. */
  private idleScenes(
    saves: [string, EpisodeRow][],
    now: { path: string; hash: string | null },
  ): Scene[] {
    const { story } = this;
    const changing = new Set(story.map(({ episode }) => episode.id));
    return saves.flatMap(([path, save]) => {
      if (changing.has(save.id)) return [];
      const isFelt = ({ episode }: Entry): boolean =>
        episode.root === save.root || episode.root === null;
      const last = story.findLast(
        (entry) => entry.episode.position < save.position && isFelt(entry),
      );
      const next = story[0]?.change;
      const hash = last ? last.change.ast_hash : next ? next.previous_ast_hash : now.hash;
      const isThere = last
        ? last.change.path === path
        : (next?.previous_id ?? next?.path ?? now.path).startsWith(path);
      return hash !== null && isThere ? sceneOf(save, hash) : [];
    });
  }

  private diffOf({ version, previous_version, ast_hash, start_line }: ChangeRow): string {
    const after = ast_hash === null ? '' : this.sourceOf(version);
    if (after === undefined) return '';
    return unifiedDiff(this.sourceOf(previous_version) ?? '', after, { startLine: start_line });
  }

  private sourceOf(version: number | null): string | undefined {
    if (!this.sources.has(version)) this.sources.set(version, this.records.source(version));
    return this.sources.get(version);
  }
}

function sceneOf(episode: EpisodeRow, hash: string | null, change?: ChangeRow): Scene {
  const { kind, root } = episode;
  const previousHash = change ? change.previous_ast_hash : hash;
  const hasChanged = change !== undefined;
  return {
    episode,
    change,
    kind,
    root,
    isPassing: isPassing(episode),
    hash,
    previousHash,
    hasChanged,
    hint: 'no_change',
  };
}

function isWithin({ time, position }: EpisodeRow, span: Span): boolean {
  const { since, until, firstPosition, lastPosition } = span;
  const hasBegun = firstPosition === undefined ? since <= time : firstPosition <= position;
  return hasBegun && (lastPosition === undefined ? time <= until : position <= lastPosition);
}

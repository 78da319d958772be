import { rowAfterKey } from '../../components/visible-rows';

/** Long enough to take in a small diff. A long history goes by faster. */
const STEP_MS = { short: 1100, long: 600 };
const LONG_HISTORY = 30;
const PAGE = 10;

/** Which episode is on show. At the end of the history it stays there as new ones arrive. */
export class Playback<Episode extends { episode_id: number; timestamp: string }> {
  playing = $state(false);
  private chosen = $state.raw<{ episode_id: number; timestamp?: string }>();

  constructor(
    private readonly episodes: () => readonly Episode[],
    firstId: number | undefined,
  ) {
    this.chosen = firstId === undefined ? undefined : { episode_id: firstId };
    $effect(() => {
      if (!this.playing) return;
      const { index, last } = this;
      if (index === last) return void (this.playing = false);
      const wait = last > LONG_HISTORY ? STEP_MS.long : STEP_MS.short;
      const timer = setTimeout(() => this.show(index + 1), wait);
      return () => clearTimeout(timer);
    });
  }

  get last(): number {
    return this.episodes().length - 1;
  }

  /** When compressing has dropped the chosen episode, the one before it stands in. */
  readonly index = $derived.by(() => {
    const { chosen } = this;
    const episodes = this.episodes();
    const exact = episodes.findIndex(({ episode_id }) => episode_id === chosen?.episode_id);
    const until = chosen?.timestamp;
    if (exact >= 0) return exact;
    if (until === undefined) return this.last;
    return Math.max(
      0,
      episodes.findLastIndex(({ timestamp }) => timestamp <= until),
    );
  });

  get episode(): Episode | undefined {
    return this.episodes()[this.index];
  }

  go(index: number): void {
    this.playing = false;
    this.show(index);
  }

  toggle(): void {
    if (!this.playing && this.index === this.last) this.show(0);
    this.playing = !this.playing;
  }

  /** Says whether the key was one of its own. */
  press(key: string): boolean {
    const target = rowAfterKey(key, this.index, this.last + 1, PAGE);
    if (target !== undefined) this.go(target);
    return target !== undefined;
  }

  private show(index: number): void {
    this.chosen = index >= this.last ? undefined : this.episodes()[Math.max(0, index)];
  }
}

import { groupBy } from '../../../platform/collections';
import { TimeSlicer } from '../../../platform/slices';
import type { Passage } from '../../../search';
import type { Platform } from '../../../platform/platform';
import { maskSecrets } from '../../../platform/secrets';
import type { Checkout } from '../../checkout';
import { indexedText } from '../indexed-text';
import { passageOf } from './passages';
import type { Gap, VectorTable } from './vector-table';

/** Enough for the model to find texts of like length among them. */
const ROUND_SIZE = 32;

/** Keeps one table true to the graph, and has the model fill its gaps. */
export class EmbeddingBackfill {
  /** Settles when the table has read every file for the first time. */
  readonly loaded: Promise<unknown>;
  isLoaded = false;

  private readonly closing = new AbortController();
  private readonly changed = new Set<string>();
  private catchingUp: Promise<void> | undefined;

  constructor(
    private readonly platform: Platform,
    readonly checkout: Checkout,
    readonly table: VectorTable,
  ) {
    this.loaded = this.findGaps().then(
      () => (this.isLoaded = true),
      (error) => this.report(error),
    );
  }

  /** Reads these files again, by default all, and returns their symbols that lack a vector. */
  async findGaps(paths: Iterable<string> = this.table.paths()): Promise<Gap[]> {
    const slicer = new TimeSlicer(this.closing.signal);
    const gaps: Gap[][] = [];
    await slicer.pause();
    for (const path of paths) {
      gaps.push(this.table.reread(path));
      if (slicer.isDue) await slicer.pause();
    }
    return gaps.flat();
  }

  /** In this order. It stops early, and quietly, if the model fails or is replaced. */
  async fill(gaps: readonly Gap[], afterRound = (): void => {}): Promise<void> {
    for (let start = 0; start < gaps.length; start += ROUND_SIZE) {
      const round = gaps.slice(start, start + ROUND_SIZE);
      if (!(await this.table.model.embedPassages(await this.passagesOf(round)))) return;
      this.closing.signal.throwIfAborted();
      for (const gap of round) this.table.fill(gap);
      afterRound();
    }
  }

  /** Embeds what a save has changed. It runs beside any long fill, and so does not wait for one. */
  follow(paths: readonly string[]): void {
    for (const path of paths) this.changed.add(path);
    this.catchingUp ??= this.embedChanged().catch((error) => this.report(error));
  }

  close(): void {
    this.closing.abort();
  }

  get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  private async embedChanged(): Promise<void> {
    try {
      await this.loaded;
      while (this.changed.size > 0) {
        const paths = [...this.changed];
        this.changed.clear();
        await this.fill(await this.findGaps(paths));
      }
    } finally {
      this.catchingUp = undefined;
    }
  }

  private async passagesOf(gaps: readonly Gap[]): Promise<Passage[]> {
    const { indexDb } = this.platform;
    const slicer = new TimeSlicer(this.closing.signal);
    const passages: Passage[] = [];
    for (const [path, inFile] of groupBy(gaps, (gap) => gap.path)) {
      await slicer.pause();
      // One transaction, so that the text and the symbols are of the same save.
      indexDb.transaction(() => {
        // A file that has changed since is followed again once it has been indexed.
        const text = indexedText(this.platform, this.checkout, path);
        const lines = text === undefined ? undefined : maskSecrets(text).split('\n');
        if (lines) passages.push(...inFile.flatMap(({ row }) => passageOf(indexDb, row, lines)));
      })();
    }
    return passages;
  }

  private report(error: unknown): void {
    if (!this.isClosed) this.platform.log.error('Vectors could not be brought up to date', error);
  }
}

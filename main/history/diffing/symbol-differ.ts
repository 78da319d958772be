import { IgnoreRules, languageOf, readSourceFile } from '../../code';
import type { BlobChange } from '../../platform/git/objects';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import { isNested } from '../store/erasing';
import { blobIdOf, pack, unpack } from '../store/packing';
import { changesBetween, type OutlinePair } from './changes';
import { NO_OUTLINE, ourSideOf, withoutHalfTyped, type Outline } from './outline';
import type { Outlines } from './outlines';
import type { Calls, Comparison, FilePair, Source } from './protocol';
import type { Baseline } from '../store/baselines';
import type { DraftChange } from '../store/writer';

type Input<Name extends keyof Calls> = Calls[Name]['input'];

/** Enough to keep the parsers busy while git reads the next blobs. */
const AT_A_TIME = 4;

/** Turns files and commits into changes of symbols. It knows no database. */
export class SymbolDiffer {
  constructor(private readonly outlines: Outlines) {}

  async baselines({ root, maxFileBytes, commit, files }: Input<'baselines'>): Promise<Baseline[]> {
    const listing = commit ? await tryGit(root, ['ls-tree', '-r', '-z', commit]) : undefined;
    const committed = new Set(recordsOf(listing).map((record) => record.split(/\s/)[2]));
    return files.flatMap(({ path, content }) => {
      const file = content ?? readSourceFile(root, path, maxFileBytes);
      if (!file || !('text' in file)) return [];
      const text = ourSideOf(file.text);
      const blob = blobIdOf(text);
      const kept = committed.has(blob) ? null : pack(text);
      return { path, hash: file.hash, blob, text: kept, outline: null };
    });
  }

  async compare({ files, isSave, ...source }: Input<'compare'>): Promise<Comparison> {
    const compared = await eachOf(files, (file) => this.compareFile(source, file, isSave));
    return {
      changes: changesBetween(compared.flatMap(({ pair }) => pair ?? [])),
      baselines: compared.flatMap(({ baseline }) => baseline ?? []),
    };
  }

  commits({ ids, rules: sources, ...source }: Input<'commits'>): Promise<DraftChange[][]> {
    const rules = new IgnoreRules(source.root, sources);
    return eachOf(ids, async (id) => {
      const all = await this.outlines.objectsOf(source.root).changesIn(id);
      const files = all.filter(({ path }) => isRecorded(rules, path));
      const pairs = await eachOf(files, (file) => this.pairIn(source, file));
      return changesBetween(pairs.flatMap((pair) => pair ?? []));
    });
  }

  async redact({ baseline, symbolIds, ...source }: Input<'redact'>): Promise<Baseline> {
    const outline = (await this.outlineOf(source, baseline)) ?? NO_OUTLINE;
    const versions = outline.versions.map((version) => {
      const isSpared = symbolIds?.every((id) => !isNested(id, version.id));
      return isSpared ? version : { ...version, signature: '', source: null };
    });
    return { ...baseline, text: null, outline: pack(JSON.stringify({ ...outline, versions })) };
  }

  private async compareFile(
    source: Source,
    { path, before: last, after: content }: FilePair,
    isSave: boolean,
  ): Promise<{ pair?: OutlinePair; baseline?: Baseline }> {
    const before = last ? await this.outlineOf(source, last) : NO_OUTLINE;
    if (!content) return { pair: before && { before, after: NO_OUTLINE } };

    let baseline: Baseline;
    if ('text' in content) {
      const text = ourSideOf(content.text);
      // A conflict that somebody is still settling is no version of anything.
      if (isSave && text !== content.text)
        return { baseline: last && { ...last, hash: content.hash } };
      baseline = {
        path,
        hash: content.hash,
        blob: blobIdOf(text),
        text: pack(text),
        outline: null,
      };
    } else {
      baseline = { path, hash: '', blob: content.blob, text: null, outline: null };
    }
    const parsed = await this.outlineOf(source, baseline);
    if (!parsed) return { baseline: last };
    if (!before) return { baseline };

    const after = isSave ? withoutHalfTyped(before, parsed) : parsed;
    if (after !== parsed) baseline.outline = pack(JSON.stringify(after));
    return { pair: { before, after }, baseline };
  }

  private async pairIn(source: Source, file: BlobChange): Promise<OutlinePair | undefined> {
    const sides = await Promise.all(
      [file.after, ...file.before].map(async (blob) =>
        blob ? this.outlines.of(source, file.path, blob) : NO_OUTLINE,
      ),
    );
    const [after, before, ...merged] = sides;
    return after && before && { before, after, merged: merged.flatMap((side) => side ?? []) };
  }

  private async outlineOf(source: Source, baseline: Baseline): Promise<Outline | undefined> {
    const { path, blob, text, outline } = baseline;
    if (outline) return JSON.parse(unpack(outline)) as Outline;
    return this.outlines.of(source, path, blob, text ? () => unpack(text) : undefined);
  }
}

/** History holds only what the index would: no manifest, no other kind of file, nothing ignored. */
export function isRecorded(rules: IgnoreRules, path: string): boolean {
  const language = languageOf(path);
  return language !== undefined && !language.isManifest && !rules.excluding(path, false);
}

async function eachOf<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  // A loop that fails closes a generator, which stops the other loops too.
  const pending = (function* () {
    yield* items.entries();
  })();
  const worker = async (): Promise<void> => {
    for (const [index, item] of pending) results[index] = await work(item);
  };
  const workers = Array.from({ length: AT_A_TIME }, worker);
  await Promise.allSettled(workers);
  await Promise.all(workers);
  return results;
}

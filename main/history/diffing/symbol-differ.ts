import { IgnoreRules, readSourceFile, mayBeIndexed } from '../../code';
import { withAllBlobs, type BlobChange } from '../../platform/git/objects';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import { MASK, maskSecrets } from '../../platform/secrets';
import { isNested } from '../store/erasing';
import { blobIdOf, pack, unpack } from '../store/packing';
import { changesBetween, type OutlinePair } from './changes';
import { NO_OUTLINE, ourSideOf, withHashesFrom, withoutHalfTyped, type Outline } from './outline';
import type { Outlines } from './outlines';
import type { Calls, CommitChanges, Comparison, FilePair, Source, WholeFile } from './protocol';
import type { Baseline } from '../store/baselines';
import { packContent, savedAs } from '../store/contents';
import { wholeFileOf } from './whole-files';

type Input<Name extends keyof Calls> = Calls[Name]['input'];

/** Enough to keep the parsers busy while git reads the next blobs. */
const AT_A_TIME = 4;

/** Turns files and commits into changes of symbols. It knows no database. */
export class SymbolDiffer {
  constructor(private readonly outlines: Outlines) {}

  async baselines({
    commit,
    files,
    ...source
  }: Input<'baselines'>): Promise<Calls['baselines']['output']> {
    const { root, maxFileBytes } = source;
    const listing = commit ? await tryGit(root, ['ls-tree', '-r', '-z', commit]) : undefined;
    const committed = new Set(recordsOf(listing).map((record) => record.split(/\s/)[2]));
    const baselines = await eachOf(files, async ({ path, content }) => {
      const file = content ?? readSourceFile(root, path, maxFileBytes);
      if (!file || !('text' in file)) return [];
      const text = ourSideOf(file.text);
      const baseline = { path, hash: file.hash, blob: blobIdOf(text), text: null, outline: null };
      if (committed.has(baseline.blob) && savedAs(path, text, file.hash))
        return [{ baseline, contents: [] }];
      const kept = await this.keeping(source, baseline, text);
      const isExact = !kept.outline && savedAs(path, text, file.hash) && mayBeIndexed(path);
      return [{ baseline: kept, contents: isExact ? [] : packContent(path, file.bytes) }];
    });
    return baselines.flat();
  }

  wholeFiles({ files, root, ...known }: Input<'wholeFiles'>): Promise<WholeFile[]> {
    return eachOf(files, (file) => wholeFileOf(this.outlines.objectsOf(root), known, file));
  }

  async compare({ files, isSave, ...source }: Input<'compare'>): Promise<Comparison> {
    const compared = await eachOf(files, (file) => this.compareFile(source, file, isSave));
    return {
      changes: changesBetween(compared.flatMap(({ pair }) => pair ?? [])),
      baselines: compared.flatMap(({ baseline }) => baseline ?? []),
    };
  }

  commits({
    ids,
    rules: sources,
    isPartialClone,
    ...source
  }: Input<'commits'>): Promise<CommitChanges[]> {
    const rules = new IgnoreRules(source.root, sources);
    return eachOf(ids, async (id) => {
      const all = await this.outlines.objectsOf(source.root).changesIn(id);
      const files = all.filter(({ path }) => isRecorded(rules, path));
      const held = isPartialClone ? await withAllBlobs(source.root, files) : files;
      const pairs = await eachOf(held, (file) => this.pairIn(source, file));
      const changes = changesBetween(pairs.flatMap((pair) => pair ?? []));
      return { changes, isPartial: held.length < files.length };
    });
  }

  async redact({ baseline, symbolIds, ...source }: Input<'redact'>): Promise<Baseline> {
    const outline = (await this.outlineOf(source, baseline)) ?? NO_OUTLINE;
    const versions = outline.versions.map((version) => {
      const isSpared = symbolIds?.every((id) => !isNested(id, version.id));
      return isSpared ? version : { ...version, signature: '', source: null, doc: undefined };
    });
    return { ...baseline, text: null, outline: pack(JSON.stringify({ ...outline, versions })) };
  }

  private async compareFile(
    source: Source,
    { path, before: last, after: content }: FilePair,
    isSave: boolean,
  ): Promise<{ pair?: OutlinePair; baseline?: Baseline }> {
    let before = last ? await this.outlineOf(source, last) : NO_OUTLINE;
    if (!content) return { pair: before && { before, after: NO_OUTLINE } };

    let baseline: Baseline;
    if ('text' in content) {
      const text = ourSideOf(content.text);
      // A conflict that somebody is still settling is no version of anything.
      if (isSave && text !== content.text)
        return { baseline: last && { ...last, hash: content.hash } };
      const file = { path, hash: content.hash, blob: blobIdOf(text), text: null, outline: null };
      baseline = await this.keeping(source, file, text);
    } else {
      baseline = { path, hash: '', blob: content.blob, text: null, outline: null };
    }
    const parsed = await this.outlineOf(source, baseline);
    if (!parsed) return { baseline: mayBeIndexed(path) ? last : baseline };
    if (!before) return { baseline };
    if (before.isInexact) before = withHashesFrom(parsed, before);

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
    // A lock file is followed only so that its writes can be undone.
    if (!mayBeIndexed(path)) return undefined;
    if (outline) return JSON.parse(unpack(outline)) as Outline;
    if (!text) return this.outlines.of(source, path, blob);
    const kept = unpack(text);
    const keptBlob = kept.includes(MASK) ? blobIdOf(kept) : blob;
    if (keptBlob === blob) return this.outlines.of(source, path, blob, () => kept);
    const real = await this.outlines.of(source, path, blob);
    const masked = real ? undefined : await this.outlines.of(source, path, keptBlob, () => kept);
    return masked ? { ...masked, isInexact: true } : real;
  }

  /** Masked text would hash differently, so the outline of the real one is kept with it. */
  private async keeping(source: Source, baseline: Baseline, text: string): Promise<Baseline> {
    const masked = maskSecrets(text);
    const kept = { ...baseline, text: pack(masked) };
    if (masked === text || !mayBeIndexed(baseline.path)) return kept;
    const outline = await this.outlines.of(source, baseline.path, baseline.blob, () => text);
    return outline ? { ...kept, outline: pack(JSON.stringify(outline)) } : kept;
  }
}

/** History holds only what the index would. Team memory has a record of its own, and can be erased. */
export function isRecorded(rules: IgnoreRules, path: string): boolean {
  return mayBeIndexed(path) && !isTeamMemory(path) && !rules.excluding(path, false);
}

export function isTeamMemory(path: string): boolean {
  return `/${path}`.includes('/.agents/memory/');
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

import { commitAt, CommittedFiles, type History } from '../../history';
import { DAY_MS } from '../../platform/clock';
import type { AnchoredCode, AnchorTarget, Version } from './anchored-code';
import { changeBearingOn, subjectHash } from './bearing';
import type { Baseline } from './baselines';

/** A note is mostly written before the commit of the code that it describes. */
const COMMIT_LAG_MS = DAY_MS;
const MAX_NAMESAKES = 8;

interface Notes {
  textOf(baseline: Baseline): string;
  noteChange(baseline: Baseline, change: string): void;
}

/** Compares one repository's baselines with its code, as that is at one moment. */
export class Judge {
  private readonly worktrees = new Map<string, Promise<AnchoredCode | undefined>>();

  constructor(
    readonly main: AnchoredCode,
    private readonly openWorktree: (root: string) => Promise<AnchoredCode | undefined>,
    private readonly history: History,
    private readonly now: number,
    private readonly notes: Notes,
  ) {}

  /** The code of a worktree or, once that has been removed, of the main checkout. */
  async codeAt(root: string): Promise<AnchoredCode> {
    if (root === '' || root === this.main.checkout.root) return this.main;
    const worktree = this.worktrees.get(root) ?? this.openWorktree(root);
    this.worktrees.set(root, worktree);
    return (await worktree) ?? this.main;
  }

  /** The anchor as it stands now. Undefined for a word in backticks that names no symbol. */
  async judged(baseline: Baseline): Promise<Baseline | undefined> {
    if (baseline.state === 'dismissed') return baseline;
    const code = await this.codeAt(baseline.root);
    // In a partial graph a name may only seem to be missing, or to be the one of its kind.
    if (!code.checkout.complete) return baseline;
    const placed = baseline.symbolId === '' ? await this.begun(code, baseline) : baseline;
    if (!placed?.symbolId) return placed;

    if (code !== this.main) {
      const merged = await this.main.version(placed);
      if (merged?.hash === placed.hash) return this.confirmedAt(this.main, placed, merged);
    }
    return this.compared(code, placed);
  }

  /** The anchor with the code as it is now for its baseline. */
  async confirmed(baseline: Baseline): Promise<Baseline> {
    if (baseline.state === 'gone') return { ...baseline, state: 'dismissed' };
    if (baseline.state !== 'changed') return baseline;
    const code = await this.codeAt(baseline.root);
    const version = await code.version(baseline);
    return version ? this.confirmedAt(code, baseline, version) : baseline;
  }

  private async begun(code: AnchoredCode, baseline: Baseline): Promise<Baseline | undefined> {
    const { written, declared } = baseline;
    const target =
      code.find(written, declared === 1) ??
      (declared ? undefined : await code.mentionedFile(written));
    const version =
      target && ((await this.versionAsOf(code, target, baseline)) ?? (await code.version(target)));
    if (version) return this.confirmedAt(code, baseline, version);
    return baseline.declared ? { ...baseline, state: 'gone' } : undefined;
  }

  /** The version that an old note was written about, where git has it. */
  private async versionAsOf(code: AnchoredCode, target: AnchorTarget, { asOf }: Baseline) {
    const { root, isGit } = code.checkout;
    if (asOf === null || !isGit || asOf + COMMIT_LAG_MS >= this.now) return undefined;
    const commit = await commitAt(root, asOf + COMMIT_LAG_MS);
    const text = commit && (await new CommittedFiles(code.query, commit).text(target.path));
    return text === undefined ? undefined : code.versionIn(text, target);
  }

  private async compared(code: AnchoredCode, baseline: Baseline): Promise<Baseline> {
    const inPlace = await code.version(baseline);
    const stays = { ...baseline, root: this.rootOf(code), seen: code.seen(baseline.path) };
    if (!inPlace && code.mayHide(baseline.path, baseline.name)) return stays;
    const version = inPlace ?? (await this.followed(code, baseline));
    if (!version) return { ...stays, state: 'gone' };
    if (version.hash === baseline.hash) return this.confirmedAt(code, baseline, version);
    const { symbolId, path } = version;
    const moved = { ...stays, symbolId, path, seen: code.seen(path) };
    const change = this.changeOf(baseline, version);
    // The baseline stays, so that changes which are each far from the note can add up.
    if (change === undefined) return { ...moved, state: 'fresh' };
    this.notes.noteChange(moved, change);
    return { ...moved, state: 'changed' };
  }

  private changeOf(baseline: Baseline, version: Version): string | undefined {
    if (baseline.source === '') {
      return baseline.subject && baseline.subject === this.subjectOf(baseline, version)
        ? undefined
        : '';
    }
    const { symbolId, path, source: after } = version;
    const isFile = symbolId === path;
    const code = { name: isFile ? path : baseline.name, isFile, before: baseline.source, after };
    return changeBearingOn(this.notes.textOf(baseline), code);
  }

  private subjectOf(baseline: Baseline, { path, text }: Version): string {
    return text === undefined ? '' : subjectHash(this.notes.textOf(baseline), path, text);
  }

  /** By the history or, where that is not kept, to the same code under the same name elsewhere. */
  private async followed(code: AnchoredCode, baseline: Baseline): Promise<Version | undefined> {
    await this.history.caughtUp(code.checkout);
    const id = this.history.currentIdOf(code.checkout, baseline.symbolId);
    const successor = id === undefined ? undefined : code.find(id, true);
    if (successor && successor.symbolId === id) return code.version(successor);

    const namesakes = code.namesakesOf(baseline.name).slice(0, MAX_NAMESAKES);
    const versions = await Promise.all(namesakes.map((target) => code.version(target)));
    const [only, second] = versions.filter((version) => version?.hash === baseline.hash);
    return second ? undefined : only;
  }

  private confirmedAt(code: AnchoredCode, baseline: Baseline, version: Version): Baseline {
    const { symbolId, path, name, hash, source } = version;
    const target = { root: this.rootOf(code), symbolId, path, seen: code.seen(path) };
    const subject = this.subjectOf(baseline, version);
    return { ...baseline, ...target, name, hash, source, subject, state: 'fresh' };
  }

  private rootOf(code: AnchoredCode): string {
    return code === this.main ? '' : code.checkout.root;
  }
}

import { existsSync } from 'node:fs';
import { within } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { ROOT, statInPlace } from '../../platform/paths';
import type { Platform } from '../../platform/platform';
import type { Caller } from '../../platform/registry/operation';
import type { Breaks, FileTexts, StepBreaks } from '../breaks/broken-use';
import type { Threat } from '../breaks/threats';
import type { Checkout, CheckoutChoice, CheckoutRef, Checkouts, HashedSymbol } from '../checkout';
import { requireRoot } from '../files/root-folder';
import type { RuleSources } from '../files/rule-sources';
import { readSourceText } from '../files/source-file';
import { repositoryPath } from '../graph/naming/file-names';
import { mappedLanguageOf } from '../languages';
import { worktreeFor, worktreeWithBranch, type Worktree } from './choosing';
import { explainFile } from './explaining';
import type { FileExplanation } from './reports';
import type { TrackedCheckout } from './tracked-checkout';
import type { Tracker } from './tracker';
import { isField } from '../model';

/** A worktree shares its parses, so its first query waits for a whole graph, up to this long. */
const FIRST_USE_WAIT_MS = 15_000;

/** What queries see of the index. */
export class OpenCheckouts implements Checkouts {
  private readonly firstUses = new WeakMap<TrackedCheckout, Promise<unknown>>();

  constructor(
    private readonly platform: Platform,
    private readonly tracker: Tracker,
  ) {}

  async open(choice: CheckoutChoice, caller: Caller): Promise<Checkout> {
    const worktree = await worktreeWithBranch(this.tracker, choice, caller);
    requireRoot(worktree.root);
    // Whoever asks may edit next.
    if (caller.transport !== 'internal') this.tracker.warm();
    const checkout = this.tracker.at(worktree.root) ?? (await this.adopt(worktree));
    await this.firstUses.get(checkout);
    await checkout.caughtUp();
    const outdated = await checkout.outdated();
    return { ...(await checkout.synchronizer.checkout()), ...(outdated && { outdated }) };
  }

  async hasDrifted({ root }: Checkout): Promise<boolean> {
    const { follower, synchronizer } = this.trackedAt(root);
    return !follower && synchronizer.hasDrifted();
  }

  refOf(repoId: string | undefined, caller: Caller): CheckoutRef {
    const { repository, root } = worktreeFor(this.tracker, repoId, caller);
    return { repoId: repository.id, root };
  }

  repositoryIds(): string[] {
    return this.tracker.catalog.repositories().map(({ id }) => id);
  }

  rootsOf(repoId: string): string[] {
    const own = this.tracker.catalog.checkouts().filter((checkout) => checkout.repoId === repoId);
    return own.map(({ root }) => root);
  }

  anyReadable(caller: Caller): string | undefined {
    if (caller.cwd) return this.refOf(undefined, caller).root;
    const roots = this.tracker.catalog.repositories().map(({ root }) => root);
    return roots.find((root) => existsSync(root) && this.tracker.holding(root));
  }

  async refresh({ root }: Checkout, paths: readonly string[]): Promise<void> {
    const scopes = paths.map((path) => repositoryPath(root, path)).filter((path) => path !== ROOT);
    if (scopes.length > 0) await this.trackedAt(root).synchronizer.update(scopes);
  }

  async caughtUpWithHead({ root }: Checkout): Promise<void> {
    await this.tracker.at(root)?.caughtUpWithHead();
  }

  ruleSources({ root }: Checkout): Promise<RuleSources> {
    return this.trackedAt(root).synchronizer.sources();
  }

  async readSource(checkout: Checkout, given: string): Promise<string> {
    const { file_path, indexed, reason, message } = await this.explain(checkout, given);
    const { max_file_bytes } = this.platform.settings.current;
    const isThere = indexed && statInPlace(checkout.root, file_path);
    const file = isThere ? readSourceText(checkout.root, file_path, max_file_bytes) : undefined;
    if (file && 'text' in file) return file.text;
    const cause = indexed ? (file?.skip.message ?? 'It has been deleted.') : message;
    throw new CairnError(
      reason === 'missing' ? 'not_found' : 'not_indexed',
      `${file_path} is not an indexed file. ${cause}`,
      {
        agent: 'Only indexed files can be read. explain_file says more about a file.',
        window: 'Only indexed files can be read.',
      },
    );
  }

  async symbolsOf(path: string, text: string, signal: AbortSignal): Promise<HashedSymbol[]> {
    return (await this.symbolsAndFieldsOf(path, text, signal)).filter((each) => !isField(each));
  }

  async symbolsAndFieldsOf(
    path: string,
    text: string,
    signal: AbortSignal,
  ): Promise<HashedSymbol[]> {
    const { parse_timeout_ms: parseTimeoutMs, file_languages } = this.platform.settings.current;
    const request = {
      path,
      text,
      parseTimeoutMs,
      language: mappedLanguageOf(path, file_languages),
    };
    return this.tracker.thread.call('outline', request, { signal });
  }

  async compare(
    { root }: Checkout,
    files: FileTexts[],
    signal: AbortSignal,
    only?: string[],
  ): Promise<Breaks> {
    const target = await this.trackedAt(root).synchronizer.target();
    return this.tracker.thread.call('compare', { target, files, only }, { signal });
  }

  async threats({ root }: Checkout, files: FileTexts[], signal: AbortSignal): Promise<Threat[]> {
    const target = await this.trackedAt(root).synchronizer.target();
    return this.tracker.thread.call('threats', { target, files }, { signal });
  }

  async compareSteps({ root }: Checkout): Promise<StepBreaks[]> {
    const target = await this.trackedAt(root).synchronizer.target();
    return this.tracker.thread.call('compareSteps', { target, time: this.platform.clock.now() });
  }

  async keepSteps({ root }: Checkout, kept: [step: number, paths: string[]][]): Promise<void> {
    const target = await this.trackedAt(root).synchronizer.target();
    await this.tracker.thread.call('keepSteps', { target, kept });
  }

  async explain(checkout: Checkout, given: string): Promise<FileExplanation> {
    const path = repositoryPath(checkout.root, given);
    const sources = await this.trackedAt(checkout.root).synchronizer.sources();
    return explainFile(this.platform.indexDb, checkout, sources, path);
  }

  /** Indexes a worktree on its first use, and watches it if its main checkout is watched. */
  async adopt({ repository, root }: Worktree): Promise<TrackedCheckout> {
    await this.tracker.dropsEnded();
    const adopted = this.tracker.at(root);
    if (adopted) return adopted;
    const { watch } = this.trackedAt(repository.root);
    const checkout = this.tracker.save({ root, repoId: repository.id, watch });
    const { ended } = checkout.synchronizer.startRun();
    this.firstUses.set(checkout, within(this.platform.clock, FIRST_USE_WAIT_MS, ended));
    return checkout;
  }

  private trackedAt(root: string): TrackedCheckout {
    const checkout = this.tracker.at(root);
    if (checkout) return checkout;
    throw new CairnError('not_indexed', `${root} is no longer indexed.`, {
      agent: 'Call index_directory.',
      window: 'Add or re-index its folder on Home.',
    });
  }
}

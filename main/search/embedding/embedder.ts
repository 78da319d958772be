import { createRequire } from 'node:module';
import { availableParallelism, homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { CairnError, messageOf } from '../../platform/errors';
import type { Unsubscribe } from '../../platform/listeners';
import type { Platform } from '../../platform/platform';
import { DEFAULT_MODEL } from '../../platform/settings/schema';
import { VectorCache } from '../vectors/vector-cache';
import { ensureDownloaded } from './download';
import { RUNTIME_PACKAGE } from './encoder';
import { HubModel } from './hub';
import { Model, usageOf } from './model';
import { readModelFolder, type ModelFolder } from './model-folder';
import { ModelProcess } from './model-process';
import type { ModelState, ModelStatus } from './status';

type Host = Pick<Platform, 'home' | 'clock' | 'log' | 'events' | 'settings'>;

/** After a failure, the next use that comes this much later tries again. */
const RETRY_AFTER_MS = 60_000;
const PROGRESS_INTERVAL_MS = 200;
const MAX_THREADS = 4;
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/** Provides the model that the settings name: finds or downloads it, and says how that stands. */
export class Embedder {
  /** Set while the state is `ready`. */
  model: Model | undefined;

  private state: ModelState = { state: 'waiting' };
  private attempt: { stop: AbortController; ended: Promise<unknown> } | undefined;
  private changedAt = 0;
  private cache: VectorCache | undefined;
  private released: Promise<unknown> = Promise.resolve();
  private closed = false;
  private readonly override = process.env.CAIRN_EMBEDDING_MODEL?.trim();
  private readonly unsubscribe: Unsubscribe;

  constructor(
    private readonly host: Host,
    private readonly runtime = RUNTIME_PACKAGE,
  ) {
    this.unsubscribe = host.events.on('settings_changed', ({ keys }) => {
      if (keys.some((key) => key.startsWith('embedding_'))) void this.restart();
    });
  }

  get status(): ModelStatus {
    const { name, model } = this;
    return {
      model: name,
      default_model: DEFAULT_MODEL,
      ...(name === 'off' ? { state: 'off' } : this.state),
      from_environment: Boolean(this.override),
      pid: model?.process.pid,
      peak_memory_bytes: model?.process.peakBytes || undefined,
    };
  }

  /** Whether a query would be answered at once. */
  get isLoaded(): boolean {
    return this.model?.process.isLoaded ?? false;
  }

  /** The model, once it is on the disk, or undefined and then `status` says why. Never rejects. */
  async prepare(): Promise<Model | undefined> {
    const isRetryDue = this.host.clock.now() - this.changedAt >= RETRY_AFTER_MS;
    if (!this.attempt || (this.state.state === 'failed' && isRetryDue)) this.begin();
    for (let awaited; awaited !== this.attempt; await awaited?.ended) awaited = this.attempt;
    return this.model;
  }

  /** Checks the model's files afresh, and fetches what is missing or damaged. */
  restart(): Promise<Model | undefined> {
    this.begin();
    return this.prepare();
  }

  /** Call only when all the vectors that are in use have been read since the start. */
  forgetUnusedVectors(): void {
    this.cache?.forgetUnused();
  }

  async close(): Promise<void> {
    this.closed = true;
    this.unsubscribe();
    this.release();
    await this.released;
    this.cache?.close();
  }

  private get name(): string {
    return this.override || this.host.settings.current.embedding_model;
  }

  private begin(): void {
    if (this.closed) return;
    this.release();
    const stop = new AbortController();
    const ended = this.load(stop.signal).catch((error) => {
      if (!stop.signal.aborted) this.fail(error);
    });
    this.attempt = { stop, ended };
  }

  private release(): void {
    this.attempt?.stop.abort();
    this.released = Promise.all([this.released, this.attempt?.ended, this.model?.process.close()]);
    this.model = undefined;
  }

  private async load(signal: AbortSignal): Promise<void> {
    const { home, clock, log, settings } = this.host;
    // Listeners may call back, which must find this attempt in place.
    await Promise.resolve();
    signal.throwIfAborted();
    if (this.name === 'off') return this.setState({ state: 'off' });
    this.setState({ state: 'checking' });
    requireInstalled(this.runtime);
    const files = await this.filesOf(this.name, signal);
    signal.throwIfAborted();

    const threads = settings.current.embedding_threads || usualThreads();
    const toLoad = { ...files, pooling: usageOf(files).pooling, threads };
    const process = new ModelProcess(toLoad, this.host, (cause) => this.fail(cause));
    this.cache ??= new VectorCache(home.vectorDatabase, clock, log);
    this.model = new Model(files, process, this.cache);
    this.setState({ state: 'ready' });
  }

  private async filesOf(name: string, signal: AbortSignal): Promise<ModelFolder> {
    const path = name.replace(/^~(?=[/\\])/, homedir);
    if (isAbsolute(path)) return readModelFolder(path);
    if (!HUB_NAME.test(name)) {
      const fix = {
        agent: 'Set embedding_model to owner/name, the full path of a folder, or off.',
        window: 'Give it as owner/name, or as the full path of a folder.',
      };
      throw new CairnError('invalid_params', `"${name}" names no model.`, fix);
    }
    const { home, clock } = this.host;
    const folder = join(home.models, name);
    await ensureDownloaded(new HubModel(name, clock, signal), folder, (bytes, total) => {
      const isDue = clock.now() - this.changedAt >= PROGRESS_INTERVAL_MS;
      if (signal.aborted || (this.state.state === 'downloading' && !isDue)) return;
      this.setState({ state: 'downloading', downloaded_bytes: bytes, total_bytes: total });
    });
    return readModelFolder(folder);
  }

  private fail(cause: unknown): void {
    const { message, fix, windowFix } =
      cause instanceof CairnError ? cause : cannotRun(this.name, cause);
    this.host.log.warn(message);
    this.release();
    this.setState({ state: 'failed', message, fix, window_fix: windowFix });
  }

  private setState(state: ModelState): void {
    this.state = state;
    this.changedAt = this.host.clock.now();
    this.host.events.emit('model_changed', { state: state.state });
  }
}

/** Half of the cores, but both of two: its low priority lets the user's own work go first. */
function usualThreads(): number {
  const cores = availableParallelism();
  return Math.min(MAX_THREADS, cores, Math.max(2, Math.ceil(cores / 2)));
}

function requireInstalled(runtime: string): void {
  try {
    createRequire(import.meta.url).resolve(runtime);
  } catch {
    const message = `The optional package ${runtime} is not installed.`;
    const fix = 'Install Cairn again with ONNXRUNTIME_NODE_INSTALL=skip in the environment.';
    throw new CairnError('unavailable', message, fix);
  }
}

function cannotRun(name: string, cause: unknown): CairnError {
  const message = `${name} cannot be run: ${messageOf(cause).split('\n', 1)[0]?.replace(/\.$/, '')}.`;
  return new CairnError('unavailable', message, {
    agent: 'Retry, or set embedding_model to another model.',
    window: 'Retry, or choose another model in Settings.',
  });
}

import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkouts } from '../../code';
import { DAY_MS } from '../../platform/clock';
import { Debounce } from '../../platform/debounce';
import type { Answer, Call, CallObserver } from '../../platform/registry/registry';
import type { Platform } from '../../platform/platform';
import { LedgerStore, type LedgerEntry } from './store';

declare module '../../platform/events' {
  interface EventMap {
    calls_recorded: { calls: number };
  }
}

export const KEPT_DAYS = 365;

/** Calls are written in batches, so that no answer waits for the disk. */
const BATCH_MS = 1000;
const BATCH_SIZE = 500;
/** An export of a whole graph is no reading of each of its files. */
const MOST_FACTS = 2000;

interface Noted {
  at: number;
  call: Call;
  answer?: Answer;
}

/** Records each call that an agent makes: its tool, its facts, its files and its answer's size. */
export class ValueLedger implements CallObserver {
  private readonly store: LedgerStore;
  private noted: Noted[] = [];
  private readonly batch: Debounce;

  constructor(
    private readonly platform: Platform,
    private readonly checkouts: Checkouts,
  ) {
    this.batch = new Debounce(platform.clock, () => this.write());
    this.store = new LedgerStore(platform.userDb);
  }

  after(call: Call, answer?: Answer): void {
    const isAgents = call.caller.transport === 'mcp' || call.caller.transport === 'http';
    if (!isAgents || call.operation.audience === 'window') return;
    const { clock } = this.platform;
    if (this.noted.length === 0) this.batch.trigger(BATCH_MS);
    this.noted.push({ at: clock.now(), call, answer });
    if (this.noted.length >= BATCH_SIZE) this.write();
  }

  failed(call: Call): void {
    this.after(call);
  }

  /** The store, with every call so far in it. */
  flushed(): LedgerStore {
    this.write();
    return this.store;
  }

  close(): void {
    this.write();
  }

  private write(): void {
    const { clock, events, log } = this.platform;
    const { noted } = this;
    if (noted.length === 0) return;
    this.noted = [];
    this.batch.cancel();
    try {
      const sizes = new Map<string, number | undefined>();
      const entries = noted.map((each) => this.entryOf(each, sizes));
      this.store.add(entries, clock.now() - KEPT_DAYS * DAY_MS);
      events.emit('calls_recorded', { calls: entries.length });
    } catch (error) {
      log.error('Some calls were not recorded', error);
    }
  }

  private entryOf(
    { at, call, answer }: Noted,
    sizes: Map<string, number | undefined>,
  ): LedgerEntry {
    const { operation, caller, agentId } = call;
    const place = this.refOf(call);
    const sent = answer && (caller.readsText ? answer.toText() : JSON.stringify(answer.result));
    const paths = pathsIn(answer?.result);
    // The text may leave out some of what the result holds.
    const named = [...new Set(paths)].filter((path) => sent?.includes(path));
    const files = named.flatMap((path) => {
      const absolute = place && join(place.root, path);
      if (absolute && !sizes.has(absolute)) sizes.set(absolute, sizeOf(absolute));
      const size = absolute && sizes.get(absolute);
      return size ? [{ path, size }] : [];
    });
    return {
      at,
      tool: operation.name,
      agent: agentId ?? caller.client ?? '',
      repoId: place?.repoId ?? '',
      facts: paths.length,
      files,
      answerCharacters: sent?.length ?? 0,
    };
  }

  /** Undefined for a call that is about no one repository. */
  private refOf({ input, caller }: Call) {
    try {
      return this.checkouts.refOf(input.repo_id as string | undefined, caller);
    } catch {
      return undefined;
    }
  }
}

/** The file of each fact in a result. A fact is whatever has a place: a symbol, a call, a change. */
function pathsIn(value: unknown, paths: string[] = []): string[] {
  if (typeof value !== 'object' || value === null || paths.length >= MOST_FACTS) return paths;
  if ('file_path' in value && typeof value.file_path === 'string') paths.push(value.file_path);
  for (const inner of Object.values(value)) pathsIn(inner, paths);
  return paths;
}

function sizeOf(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

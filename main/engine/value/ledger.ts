import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DOCTOR_CLIENT, standingText } from '../../agents';
import type { Checkouts } from '../../code';
import { DAY_MS } from '../../platform/clock';
import { Debounce } from '../../platform/debounce';
import { errorText } from '../../platform/error-text';
import type { CairnError } from '../../platform/errors';
import type { Caller } from '../../platform/registry/operation';
import type { Answer, Call, CallObserver } from '../../platform/registry/registry';
import type { Platform } from '../../platform/platform';
import { baselineOf, placesIn } from './baseline';
import { deliveriesIn } from './deliveries';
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

type Cost = Pick<LedgerEntry, 'kind' | 'tool' | 'answerCharacters'> & Partial<LedgerEntry>;

/** Records all the text that Cairn puts into an agent's context, and what that text brought. */
export class ValueLedger implements CallObserver {
  private readonly store: LedgerStore;
  private noted: (() => LedgerEntry)[] = [];
  private readonly batch: Debounce;
  private standingCharacters?: number;

  constructor(
    private readonly platform: Platform,
    private readonly checkouts: Checkouts,
  ) {
    this.batch = new Debounce(platform.clock, () => this.write());
    this.store = new LedgerStore(platform.userDb);
  }

  after(call: Call, answer: Answer): void {
    if (isAgents(call)) this.note(call, (root) => costOfAnswer(call, answer, root));
  }

  refused(call: Call, error: CairnError): void {
    if (!isAgents(call)) return;
    const answerCharacters = errorText(error.toBody()).length;
    this.note(call, () => ({ kind: 'call', tool: call.operation.name, answerCharacters }));
  }

  /** For text that no operation gives: a list of tools, or a hook's words. */
  spent(caller: Caller, cost: Cost): void {
    if (caller.client !== DOCTOR_CLIENT) this.note({ caller, input: {} }, () => cost);
  }

  /** A context that is briefed has also been given the instructions block and the list of skills. */
  briefed(caller: Caller): void {
    const answerCharacters = (this.standingCharacters ??= standingText().length);
    this.spent(caller, { kind: 'standing', tool: 'instructions', answerCharacters });
  }

  /** The store, with every call so far in it. */
  flushed(): LedgerStore {
    this.write();
    return this.store;
  }

  close(): void {
    this.write();
  }

  private note(
    { caller, input, agentId = caller.agentId }: Pick<Call, 'caller' | 'input'> & Partial<Call>,
    costIn: (root: string | undefined) => Cost,
  ): void {
    const at = this.platform.clock.now();
    if (this.noted.length === 0) this.batch.trigger(BATCH_MS);
    this.noted.push(() => {
      const place = this.refOf(input.repo_id, caller);
      const who = { at, agent: agentId ?? caller.client ?? '', repoId: place?.repoId ?? '' };
      return { ...who, facts: 0, files: [], baseline: 0, deliveries: [], ...costIn(place?.root) };
    });
    if (this.noted.length >= BATCH_SIZE) this.write();
  }

  private write(): void {
    const { clock, events, log } = this.platform;
    const { noted } = this;
    if (noted.length === 0) return;
    this.noted = [];
    this.batch.cancel();
    try {
      const entries = noted.map((entryOf) => entryOf());
      this.store.add(entries, clock.now() - KEPT_DAYS * DAY_MS);
      events.emit('calls_recorded', { calls: entries.length });
    } catch (error) {
      log.error('Some calls were not recorded', error);
    }
  }

  /** Undefined for a call that is about no one repository. */
  private refOf(repoId: unknown, caller: Caller) {
    try {
      return this.checkouts.refOf(repoId as string | undefined, caller);
    } catch {
      return undefined;
    }
  }
}

function isAgents({ operation, caller, agentId }: Call): boolean {
  if (operation.audience === 'window' || operation.name === 'run_doctor') return false;
  if (caller.transport === 'mcp') return caller.client !== DOCTOR_CLIENT;
  return caller.transport === 'http' && (!caller.isPerson || agentId !== undefined);
}

function costOfAnswer({ operation, caller }: Call, answer: Answer, root?: string): Cost {
  const sent = caller.readsText ? answer.toText() : JSON.stringify(answer.result ?? {});
  const places = placesIn(answer.result);
  // The text may leave out some of what the result holds.
  const named = [...new Set(places.map(({ path }) => path))].filter((path) => sent.includes(path));
  const files = named
    .map((path) => ({ path, size: root ? sizeOf(join(root, path)) : 0 }))
    .filter(({ size }) => size > 0);
  const sizes = new Map(files.map(({ path, size }) => [path, size]));
  // A note that the agent has just written is no news to it.
  const deliveries = deliveriesIn(answer.result, operation.effect === 'reads' ? sent : '');
  return {
    kind: 'call',
    tool: operation.name,
    facts: places.length,
    files,
    answerCharacters: sent.length,
    baseline: baselineOf(operation.name, places, sizes, sent.length),
    deliveries,
  };
}

function sizeOf(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : 0;
  } catch {
    return 0;
  }
}

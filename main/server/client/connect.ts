import { pause, systemClock, type Clock } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import type { Home } from '../../platform/home';
import { isHomeLocked } from '../../platform/home-lock';
import { readServerInfo, type ServerInfo } from '../server-info';
import { answeringEngine } from './answering';
import type { EngineClient } from './client';

export interface ConnectOptions {
  /** The folder that picks the repository for calls that name none. */
  cwd?: string;
  clock?: Clock;
}

/** How long an engine that holds the home may take to answer. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 20;

/**
 * The engine that has this home, if any does. `server.json` only says where to look. The home's
 * lock says whether to keep looking, since an engine may be starting, stopping or very busy.
 */
export async function findEngine(
  home: Home,
  { cwd, clock = systemClock }: ConnectOptions = {},
): Promise<EngineClient | undefined> {
  const deadline = clock.now() + PATIENCE_MS;
  for (;;) {
    const engine = await answeringEngine(home, cwd);
    if (engine) return engine;
    if (!isHomeLocked(home)) return undefined;
    if (clock.now() > deadline) throw notAnswering(home, readServerInfo(home));
    await pause(clock, RETRY_MS);
  }
}

/** The same, starting an engine when there is none. Any number of callers may do so at once. */
export async function ensureEngine(home: Home, options?: ConnectOptions): Promise<EngineClient> {
  for (let starts = 0; ; starts++) {
    const engine = await findEngine(home, options);
    if (engine) return engine;
    // A start can lose the home to an engine that is on its way out, so one is not enough.
    if (starts === 5) throw notAnswering(home);
    const { launchEngine } = await import('./launch');
    await launchEngine(home);
  }
}

function notAnswering(home: Home, info?: ServerInfo): CairnError {
  return new CairnError(
    'unavailable',
    `Cairn${info ? ` (process ${info.pid})` : ''} has ${home.root} open, but does not answer.`,
    `Wait and try again, or end that process yourself. ${home.log} may say what it is doing.`,
  );
}

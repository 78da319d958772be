import { pause, systemClock, type Clock } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import type { Home } from '../../platform/home';
import { isHomeLocked } from '../../platform/home-lock';
import { readServerInfo, type ServerInfo } from '../server-info';
import { askForEngine } from './answering';
import type { EngineClient } from './client';

export interface ConnectOptions {
  /** The folder that picks the repository for calls that name none. */
  cwd?: string;
  clock?: Clock;
}

/** How long an engine that holds the home may take to answer. */
const PATIENCE_MS = 30_000;
/** An engine names its port only while it listens, but for a moment as it starts after a crash. */
const UNREACHABLE_MS = 1000;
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
  for (let reachedAt = clock.now(); ;) {
    const engine = await askForEngine(home, cwd);
    if (typeof engine === 'object') return engine;
    if (!isHomeLocked(home)) return undefined;
    if (engine !== 'unreachable') reachedAt = clock.now();
    else if (clock.now() - reachedAt > UNREACHABLE_MS) throw outOfReach();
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

function outOfReach(): CairnError {
  return new CairnError(
    'unavailable',
    'Cairn is running, but this command cannot reach its port, as in a sandbox with no network.',
    "Use Cairn's MCP tools, which work from there, or run the command outside the sandbox.",
  );
}

function notAnswering(home: Home, info?: ServerInfo): CairnError {
  return new CairnError(
    'unavailable',
    `Cairn${info ? ` (process ${info.pid})` : ''} has ${home.root} open, but does not answer.`,
    `Wait and try again, or end that process yourself. ${home.log} may say what it is doing.`,
  );
}

import { randomUUID } from 'node:crypto';
import type { Home } from '../../platform/home';
import { objectIn } from '../../platform/json';
import { readServerInfo, type ServerInfo } from '../server-info';
import { proofOf } from '../token';
import { EngineClient } from './client';
import { bodyOf, exchange } from './exchange';

const PROBE_TIMEOUT_MS = 1000;
const MAX_HEALTH_LENGTH = 4096;

/** The engine that `server.json` names, if it answers now. This neither waits for one nor starts one. */
export async function answeringEngine(home: Home, cwd?: string): Promise<EngineClient | undefined> {
  const found = await askForEngine(home, cwd);
  return found === 'unreachable' ? undefined : found;
}

/** The same, but it tells a port that takes no connection from one that does not answer. */
export async function askForEngine(
  home: Home,
  cwd?: string,
): Promise<EngineClient | 'unreachable' | undefined> {
  const info = readServerInfo(home);
  try {
    return info && (await provesItself(info)) ? new EngineClient(info, cwd) : undefined;
  } catch (error) {
    return objectIn(error).syscall === 'connect' ? 'unreachable' : undefined;
  }
}

/** Any program may have taken the port of an engine that crashed. It must not get the token. */
async function provesItself({ port, token }: ServerInfo): Promise<boolean> {
  const challenge = randomUUID();
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const response = await exchange(port, { path: `/health?challenge=${challenge}`, signal });
  const { proof } = JSON.parse(await bodyOf(response, MAX_HEALTH_LENGTH)) as { proof?: unknown };
  return proof === proofOf(token, port, challenge);
}

import { readFileSync, rmSync } from 'node:fs';
import { writeAtomically } from '../platform/atomic-write';
import type { Home } from '../platform/home';
import { VERSION } from '../platform/installation';

/** The content of `server.json`. A crash leaves it behind, so it is a hint until checked. */
export interface ServerInfo {
  port: number;
  token: string;
  pid: number;
  version: string;
}

/** Writes `server.json`, and returns what removes it. */
export function publishServerInfo(home: Home, port: number, token: string): () => void {
  const info: ServerInfo = { port, token, pid: process.pid, version: VERSION };
  writeAtomically(home.serverInfo, `${JSON.stringify(info, null, 2)}\n`);
  return () => rmSync(home.serverInfo, { force: true });
}

/** A file that is missing or damaged names no engine. */
export function readServerInfo(home: Home): ServerInfo | undefined {
  try {
    const info = JSON.parse(readFileSync(home.serverInfo, 'utf8')) as ServerInfo;
    const isPort = Number.isInteger(info.port) && info.port > 0 && info.port < 65_536;
    return isPort && typeof info.token === 'string' ? info : undefined;
  } catch {
    return undefined;
  }
}

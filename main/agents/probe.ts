import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Clock } from '../platform/clock';
import { VERSION } from '../platform/installation';
import { clipped } from '../platform/wording';
import { objectOf } from './hooks/payload';
import type { Launch } from './launch';

const TIMEOUT_MS = 30_000;
const CALL_ID = 2;

const HANDSHAKE = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'cairn-doctor', version: VERSION },
};
const CALL = { name: 'list_indexed_repositories', arguments: {} };

/** Starts a registered command as an agent would, and calls a tool. Gives what went wrong, if any. */
export function probe({ command, args, env }: Launch, clock: Clock): Promise<string | undefined> {
  // An agent does not have the variables that only this process was given.
  const { ELECTRON_RUN_AS_NODE, CAIRN_HOME, ...inherited } = process.env;
  const child = spawn(command, args, { env: { ...inherited, ...env }, windowsHide: true });
  const send = (message: object) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let complaint = '';
  let cancelTimeout = (): void => {};

  return new Promise<string | undefined>((resolve) => {
    cancelTimeout = clock.after(TIMEOUT_MS, () => resolve('it did not answer in time'));
    child.stderr.on(
      'data',
      (text: Buffer) => (complaint = clipped(complaint + String(text), 2000)),
    );
    child.stdin.on('error', () => undefined);
    child.on('error', (error) => resolve(error.message));
    child.on('close', () =>
      resolve(/.*Error.*/.exec(complaint)?.[0] ?? 'it ended without an answer'),
    );
    createInterface(child.stdout).on('line', (line) => {
      const { id, result, error } = objectOf(line);
      if (error || objectOf(result).isError)
        return resolve(clipped(JSON.stringify(error ?? result), 300));
      if (id === CALL_ID) return resolve(undefined);
      if (id === undefined) return;
      send({ method: 'notifications/initialized' });
      send({ id: CALL_ID, method: 'tools/call', params: CALL });
    });
    send({ id: 1, method: 'initialize', params: HANDSHAKE });
  }).finally(() => {
    cancelTimeout();
    child.kill();
  });
}

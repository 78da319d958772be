import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import type { Clock } from '../platform/clock';
import { VERSION } from '../platform/installation';
import { clipped } from '../platform/wording';
import { PROBE_FIELD, type Payload } from './hooks/events';
import { objectOf } from './hooks/payload';
import type { Launch } from './launch';

/** What went wrong, if anything did. */
type Trouble = string | undefined;

export const DOCTOR_CLIENT = 'cairn-doctor';

const TIMEOUT_MS = 30_000;
const CALL_ID = 2;

const HANDSHAKE = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: DOCTOR_CLIENT, version: VERSION },
};
const CALL = { name: 'list_indexed_repositories', arguments: {} };

/** Starts a registered command as an agent would, and calls a tool. */
export function probeServer(launch: Launch, clock: Clock): Promise<Trouble> {
  return converse(launch, clock, (input, finish) => {
    const send = (message: object) =>
      input.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    send({ id: 1, method: 'initialize', params: HANDSHAKE });
    return ({ id, result, error }) => {
      if (error || objectOf(result).isError)
        return finish(clipped(JSON.stringify(error ?? result), 300));
      if (id === CALL_ID) return finish(undefined);
      if (id === undefined) return;
      send({ method: 'notifications/initialized' });
      send({ id: CALL_ID, method: 'tools/call', params: CALL });
    };
  });
}

/** Runs a hook, which must read its input, reach the engine and be heard. */
export function probeHook(launch: Launch, clock: Clock): Promise<Trouble> {
  // The doctor starts many programs at once, so this says nothing of a hook's speed.
  const env = { ...launch.env, CAIRN_HOOK_TIMEOUT_MS: String(TIMEOUT_MS) };
  return converse({ ...launch, env }, clock, (input, finish) => {
    input.end(JSON.stringify({ [PROBE_FIELD]: true }));
    return (reply) => finish(reply[PROBE_FIELD] ? undefined : 'it printed something else');
  });
}

/** `begin` writes the first input, and gives what reads each line of output. */
function converse(
  { command, args, env }: Launch,
  clock: Clock,
  begin: (input: Writable, finish: (trouble: Trouble) => void) => (line: Payload) => void,
): Promise<Trouble> {
  // An agent does not have the variables that only this process was given.
  const { ELECTRON_RUN_AS_NODE, CAIRN_HOME, ...inherited } = process.env;
  const child = spawn(command, args, { env: { ...inherited, ...env }, windowsHide: true });
  let complaint = '';
  let cancelTimeout = (): void => {};

  return new Promise<Trouble>((resolve) => {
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
    const read = begin(child.stdin, resolve);
    createInterface(child.stdout).on('line', (line) => read(objectOf(line)));
  }).finally(() => {
    cancelTimeout();
    child.kill();
  });
}

import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { InputOf, OperationName, ResultOf } from '../../engine/operations';
import { CairnError, type ErrorBody } from '../../platform/errors';
import type { ServerInfo } from '../server-info';
import { CWD_HEADER, MAX_BYTES_HEADER, MCP_STREAM_PROTOCOL, signInUrlOf } from '../wire';
import { BRIDGE_PARAMETER, TRANSPORT_HEADER, type BridgeFacts, type ToolSet } from '../wire';
import { bodyOf, exchange, type Outgoing } from './exchange';
import { lastMomentsOf } from './process-end';

export interface McpStream {
  socket: Socket;
  maxMessageBytes: number;
}

const STOP_TIMEOUT_MS = 30_000;

/** Talks to an engine in another process. `findEngine` and `ensureEngine` make one. */
export class EngineClient {
  /** `cwd` picks the repository for calls that name none. */
  constructor(
    readonly info: ServerInfo,
    private readonly cwd?: string,
    private readonly isAgents = false,
  ) {}

  /** For a command that an agent runs, whose answer goes into that agent's context. */
  forAgent(): EngineClient {
    return new EngineClient(this.info, this.cwd, true);
  }

  get signInUrl(): string {
    return signInUrlOf(this.info.port, this.info.token);
  }

  async invoke<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
  ): Promise<ResultOf<Name>> {
    return JSON.parse(await this.call(name, input, 'json')) as ResultOf<Name>;
  }

  /** The answer as JSON text, or in the compact form that agents read. */
  async call(name: string, input: unknown, format: 'json' | 'text'): Promise<string> {
    const response = await this.send({
      method: 'POST',
      path: `/v1/${encodeURIComponent(name)}`,
      headers: { accept: format === 'text' ? 'text/plain' : 'application/json' },
      body: JSON.stringify(input),
    });
    return bodyOf(response).catch(throwLost);
  }

  async openMcpStream(tools: ToolSet, facts: BridgeFacts = {}): Promise<McpStream> {
    const query = new URLSearchParams({ tools, [BRIDGE_PARAMETER]: JSON.stringify(facts) });
    const { socket, headers } = await this.send({
      path: `/mcp?${query.toString()}`,
      headers: { connection: 'upgrade', upgrade: MCP_STREAM_PROTOCOL },
    });
    return { socket, maxMessageBytes: Number(headers[MAX_BYTES_HEADER]) };
  }

  /** Resolves once the engine's process has ended, which is what ends its answer. */
  async stop(): Promise<void> {
    const signal = AbortSignal.timeout(STOP_TIMEOUT_MS);
    try {
      await bodyOf(await this.send({ method: 'POST', path: '/stop', signal }));
    } catch (error) {
      // A broken connection means that it has gone, too.
      if (error instanceof CairnError && error.code !== 'unavailable') throw error;
    }
    if (!signal.aborted) return lastMomentsOf(this.info.pid);
    throw new CairnError(
      'timed_out',
      `Cairn (process ${this.info.pid}) was asked to stop, but is still running.`,
      'Wait for it, or end that process yourself.',
    );
  }

  private async send(outgoing: Outgoing): Promise<IncomingMessage> {
    const headers = {
      ...outgoing.headers,
      authorization: `Bearer ${this.info.token}`,
      ...(!this.isAgents && { [TRANSPORT_HEADER]: 'person' }),
      ...(this.cwd && { [CWD_HEADER]: encodeURIComponent(this.cwd) }),
    };
    const response = await exchange(this.info.port, { ...outgoing, headers }).catch(throwLost);
    if ((response.statusCode ?? 0) < 400) return response;
    const { error } = JSON.parse(await bodyOf(response).catch(throwLost)) as { error: ErrorBody };
    throw CairnError.fromBody(error);
  }
}

export function engineLost(): CairnError {
  return new CairnError(
    'unavailable',
    'Cairn stopped before it answered.',
    'Try again, which starts it. A change that you asked for may or may not have been made.',
  );
}

function throwLost(): never {
  throw engineLost();
}

import type { CallToolResult } from '@modelcontextprotocol/server';
import { isObject } from '../../platform/json';
import { readMessage, type RequestId } from './json-rpc';

export interface ToolCall {
  name: string;
  arguments?: object;
  _meta?: Record<string, unknown>;
}

/** Later revisions of the protocol say their version, and more, in each request under this. */
const RESERVED_META = 'io.modelcontextprotocol/';

/**
 * Answers the plain tool calls of a client that has shaken hands. The SDK checks each message
 * against its schemas several times over, which takes as long as most queries do. All other
 * messages, and any call that is at all unusual, are left to it.
 */
export class DirectCalls {
  private readonly running = new Map<RequestId, AbortController>();
  private hasInitialized = false;

  constructor(
    private readonly call: (call: ToolCall, signal: AbortSignal) => Promise<CallToolResult>,
    private readonly send: (line: string) => void,
  ) {}

  /** False if the message is the SDK's to handle. */
  take(line: string): boolean {
    const message = readMessage(line);
    if (message.kind === 'cancellation') this.running.get(message.id)?.abort();
    if (message.kind !== 'request') return false;
    const { id, method, params } = message;
    this.hasInitialized ||= method === 'initialize';
    if (!this.hasInitialized || method !== 'tools/call' || !isPlainCall(params)) return false;
    void this.answer(id, params);
    return true;
  }

  close(): void {
    for (const controller of this.running.values()) controller.abort();
  }

  private async answer(id: RequestId, call: ToolCall): Promise<void> {
    const controller = new AbortController();
    this.running.set(id, controller);
    const result = await this.call(call, controller.signal);
    this.running.delete(id);
    if (!controller.signal.aborted) this.send(JSON.stringify({ result, jsonrpc: '2.0', id }));
  }
}

function isPlainCall(params: object): params is ToolCall {
  const { name, arguments: input = {}, _meta = {}, ...others } = params as Partial<ToolCall>;
  if (typeof name !== 'string' || !isObject(input) || !isObject(_meta)) return false;
  const isReserved = (key: string): boolean => key.startsWith(RESERVED_META);
  return Object.keys(others).length === 0 && !Object.keys(_meta).some(isReserved);
}

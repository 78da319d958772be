/**
 * Answers plain tool calls without the SDK, which checks each message against its schemas several
 * times over and, over HTTP, builds a server and an event stream for it. That takes longer than most
 * queries do. All other messages, and any call that is at all unusual, are left to it.
 */
import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  isJsonContentType,
  SUPPORTED_PROTOCOL_VERSIONS,
  type CallToolResult,
} from '@modelcontextprotocol/server';
import { isObject } from '../../platform/json';
import { messageIn, readMessage, type Message, type RequestId } from './json-rpc';

export interface ToolCall {
  name: string;
  arguments?: object;
  _meta?: Record<string, unknown>;
}

type CallTool = (call: ToolCall, signal: AbortSignal) => Promise<CallToolResult>;

/** Later revisions of the protocol say their version, and more, in each request under this. */
const RESERVED_META = 'io.modelcontextprotocol/';
const ANSWER_TYPES = ['application/json', 'text/event-stream'];

/** For a connection that stays open, once its client has shaken hands. */
export class DirectCalls {
  private readonly running = new Map<RequestId, AbortController>();
  private hasInitialized = false;

  constructor(
    private readonly call: CallTool,
    private readonly send: (line: string) => void,
  ) {}

  /** False if the message is the SDK's to handle. */
  take(line: string): boolean {
    const message = readMessage(line);
    if (message.kind === 'cancellation') this.running.get(message.id)?.abort();
    this.hasInitialized ||= message.kind === 'request' && message.method === 'initialize';
    if (!this.hasInitialized || !isPlainCall(message)) return false;
    void this.answer(message.id, message.params);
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
    if (!controller.signal.aborted) this.send(replyTo(id, result));
  }
}

/** For one HTTP exchange. False if it is the SDK's to handle. */
export async function answerDirectly(
  outgoing: ServerResponse,
  body: unknown,
  call: CallTool,
): Promise<boolean> {
  const message = messageIn(body);
  if (!isPlainCall(message) || !isPlainPost(outgoing.req)) return false;
  const controller = new AbortController();
  outgoing.once('close', () => outgoing.writableEnded || controller.abort());
  const result = await call(message.params, controller.signal);
  outgoing.setHeader('content-type', 'application/json').end(replyTo(message.id, result));
  return true;
}

function isPlainPost({ method, headers }: IncomingMessage): boolean {
  return (
    method === 'POST' &&
    isJsonContentType(headers['content-type']) &&
    ANSWER_TYPES.every((type) => headers.accept?.includes(type)) &&
    SUPPORTED_PROTOCOL_VERSIONS.includes(String(headers['mcp-protocol-version']))
  );
}

function isPlainCall(message: Message): message is Message & { kind: 'request'; params: ToolCall } {
  if (message.kind !== 'request' || message.method !== 'tools/call') return false;
  const { name, arguments: input = {}, _meta = {}, ...others }: Partial<ToolCall> = message.params;
  if (typeof name !== 'string' || !isObject(input) || !isObject(_meta)) return false;
  const isReserved = (key: string): boolean => key.startsWith(RESERVED_META);
  return Object.keys(others).length === 0 && !Object.keys(_meta).some(isReserved);
}

function replyTo(id: RequestId, result: CallToolResult): string {
  return JSON.stringify({ result, jsonrpc: '2.0', id });
}

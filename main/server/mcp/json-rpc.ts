import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { CairnError } from '../../platform/errors';
import { parseJson } from '../../platform/json';

export type RequestId = string | number;

/** As much of a JSON-RPC message as is needed to see that each request is answered. */
export type Message =
  | { kind: 'request'; id: RequestId; method: unknown; params: object }
  | { kind: 'response' | 'cancellation'; id: RequestId }
  | { kind: 'other' }
  | { kind: 'invalid'; id: RequestId | null; error: CairnError };

interface Fields {
  jsonrpc?: unknown;
  id?: unknown;
  method?: unknown;
  params?: { requestId?: unknown };
}

export function readMessage(line: string): Message {
  try {
    return messageIn(parseJson(line));
  } catch (error) {
    return { kind: 'invalid', id: null, error: CairnError.from(error) };
  }
}

function messageIn(json: unknown): Message {
  const { jsonrpc, id, method, params = {} }: Fields = json ?? {};
  if (jsonrpc === '2.0' && typeof params === 'object' && params && !Array.isArray(params)) {
    if (isId(id) && method === undefined) return { kind: 'response', id };
    if (isId(id)) return { kind: 'request', id, method, params };
    const cancelled = method === 'notifications/cancelled' ? params.requestId : undefined;
    return isId(cancelled) ? { kind: 'cancellation', id: cancelled } : { kind: 'other' };
  }
  const error = new CairnError(
    'invalid_params',
    'The line is not a JSON-RPC 2.0 message.',
    'Send one message on each line, with "jsonrpc": "2.0" and any params as an object.',
  );
  return { kind: 'invalid', id: isId(id) ? id : null, error };
}

/**
 * Resolves when the stream ends or breaks. `node:readline` would not do: newer versions also end a
 * line at U+2028, which JSON leaves unescaped.
 */
export function forEachLine(stream: Readable, onLine: (line: string) => void): Promise<void> {
  let rest = '';
  const emit = (line: string): void => {
    // Trimming also drops a carriage return and a byte-order mark.
    const trimmed = line.trim();
    if (trimmed) onLine(trimmed);
  };
  // A server's socket refuses `setEncoding`.
  const decoder = new StringDecoder('utf8');
  stream.on('data', (chunk: Buffer) => {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    lines.forEach(emit);
  });
  return new Promise<void>((resolve) => {
    stream.on('end', resolve).on('close', resolve).on('error', resolve);
  }).then(() => emit(rest));
}

function isId(value: unknown): value is RequestId {
  return typeof value === 'string' || typeof value === 'number';
}

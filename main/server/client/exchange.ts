import { Agent, request, type IncomingMessage } from 'node:http';
import { LOOPBACK } from '../wire';

export interface Outgoing {
  method?: 'GET' | 'POST';
  path: string;
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

/** Node's own agent and `fetch` may follow HTTP_PROXY, and would hand the proxy the token. */
const agent = new Agent({ keepAlive: true });

/** One request to a loopback port. After an upgrade, the response's socket is the caller's. */
export function exchange(port: number, { body, ...options }: Outgoing): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    request({ ...options, host: LOOPBACK, port, agent }, resolve)
      .on('upgrade', (response, socket, head) => {
        socket.unshift(head);
        resolve(response);
      })
      .on('error', reject)
      .end(body);
  });
}

export async function bodyOf(response: IncomingMessage, maxLength = Infinity): Promise<string> {
  let body = '';
  for await (const chunk of response.setEncoding('utf8')) {
    body += chunk as string;
    if (body.length > maxLength) throw new Error('The answer is too long.');
  }
  return body;
}

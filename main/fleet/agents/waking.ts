import { request } from 'node:http';
import type { Clock } from '../../platform/clock';
import { messageOf, systemCodeOf } from '../../platform/errors';
import { loopbackAddressesOf } from '../wake-url';

const ANSWER_WAIT_MS = 5000;

/** POSTs `body` to a wake URL. Gives the reason why it failed, or null. */
export async function postWake(
  url: string,
  body: object,
  clock: Clock,
  signal: AbortSignal,
): Promise<string | null> {
  let failure = 'it is not on loopback';
  for (const address of loopbackAddressesOf(url)) {
    try {
      const status = await post(new URL(url), address, JSON.stringify(body), clock, signal);
      if (status < 300) return null;
      return `it answered ${status}${status < 400 ? ', and redirects are not followed' : ''}`;
    } catch (error) {
      if (systemCodeOf(error) === 'ECONNREFUSED') failure = 'nothing listens there';
      else if (systemCodeOf(error) !== 'EADDRNOTAVAIL') return messageOf(error);
    }
  }
  return failure;
}

/** `node:http` follows no redirect, and an agent of its own ignores any proxy in the environment. */
function post(url: URL, address: string, body: string, clock: Clock, signal: AbortSignal) {
  return new Promise<number>((resolve, reject) => {
    const outgoing = request({
      method: 'POST',
      host: address,
      port: url.port || 80,
      path: url.pathname + url.search,
      headers: { host: url.host, 'content-type': 'application/json' },
      agent: false,
      signal,
    });
    const giveUp = (): void => void outgoing.destroy(new Error('it did not answer in time'));
    outgoing.on('close', clock.after(ANSWER_WAIT_MS, giveUp));
    outgoing.on('error', reject);
    outgoing.on('close', () => reject(new Error('it closed the connection')));
    outgoing.on('response', (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    });
    outgoing.end(body);
  });
}

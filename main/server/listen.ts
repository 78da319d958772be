import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CairnError, messageOf, systemCodeOf } from '../platform/errors';
import { LOOPBACK } from './wire';

/** Listens on loopback, and gives the port, which for 0 is any free one. */
export async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const message =
      systemCodeOf(error) === 'EADDRINUSE'
        ? `Port ${port} is in use by another program.`
        : `Cairn cannot listen on port ${port}: ${messageOf(error)}.`;
    throw new CairnError('port_in_use', message, 'Choose another port, or 0 for any free one.');
  }
}

import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import type { EventBus } from '../platform/events';

/** A client this far behind is dropped. Events are hints, so it reconnects and fetches again. */
const MAX_BACKLOG_BYTES = 1024 * 1024;

/** Clients only listen, so anything long that they send is a mistake. */
const handshakes = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: 4096 });

/** Completes a WebSocket handshake, and sends every event as JSON until the client leaves. */
export function streamEvents(
  events: EventBus,
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): void {
  handshakes.handleUpgrade(request, socket, head, (client) => {
    const unsubscribe = events.onAny((event) => {
      if (client.bufferedAmount > MAX_BACKLOG_BYTES) client.terminate();
      else client.send(JSON.stringify(event));
    });
    client.on('close', unsubscribe);
    client.on('error', () => client.terminate());
  });
}

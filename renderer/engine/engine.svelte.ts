import type { Bridge } from '../../main/desktop/bridge-contract';
import type { CairnEvent } from '../../main/platform/events';
import type { Unsubscribe } from '../../main/platform/listeners';
import { browserTransport } from './browser-transport';
import { desktopTransport } from './desktop-transport';
import type { ConnectionState, TransportListener } from './transport';

type Listener = (event: CairnEvent) => void;

export const connection = $state({
  state: 'connecting' as ConnectionState,
  /** How many times it has connected. Events are missed in between, so views then ask again. */
  generation: 0,
});

let listeners: Listener[] = [];

const fromTransport: TransportListener = {
  onEvent: (event) => listeners.forEach((listener) => listener(event)),
  onState(state) {
    connection.state = state;
    if (state === 'connected') connection.generation += 1;
  },
};

const { cairn: bridge } = window as { cairn?: Bridge };

/** The engine, the same to every view on the desktop and in a browser. */
export const engine = {
  ...(bridge ? desktopTransport(bridge, fromTransport) : browserTransport(fromTransport)),
  on(listener: Listener): Unsubscribe {
    listeners = [...listeners, listener];
    return () => (listeners = listeners.filter((each) => each !== listener));
  },
};

import type { Bridge, Reply } from '../../main/desktop/bridge-contract';
import { Failure } from './failure';
import type { Transport, TransportListener } from './transport';

export function desktopTransport(bridge: Bridge, listener: TransportListener): Transport {
  bridge.on(listener.onEvent);
  // The engine lives in the process that owns this window, so neither outlasts the other.
  listener.onState('connected');
  return {
    invoke: (name, input) => unwrap(bridge.invoke(name, input)),
    openInEditor: (place) => unwrap(bridge.openInEditor(place)),
    folders: {
      pick: () => unwrap(bridge.pickFolder()),
      pathOf: (dropped) => bridge.pathOf(dropped),
    },
  };
}

async function unwrap<Result>(pending: Promise<Reply<Result>>): Promise<Result> {
  const reply = await pending;
  if ('error' in reply) throw new Failure(reply.error);
  return reply.result;
}

import type { Invoke } from '../../main/engine/operations';
import { Failure, Unreachable } from './failure';
import { currentToken } from './sign-in';
import type { Transport, TransportListener } from './transport';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

export function browserTransport({ onEvent, onState }: TransportListener): Transport {
  const token = currentToken();

  const invoke: Invoke = async (name, input) => {
    const response = await fetch(`/v1/${name}`, {
      method: 'POST',
      headers: {
        Authorization: `Bearer ${token}`,
        'Content-Type': 'application/json',
        'X-Cairn-Door': 'window',
      },
      body: JSON.stringify(input),
    }).catch(throwUnreachable);
    const body = await response.json().catch(throwUnreachable);
    if (!response.ok) throw new Failure(body.error);
    return body;
  };

  let retryMs = FIRST_RETRY_MS;

  function listen(token: string): void {
    const socket = new WebSocket(`ws://${location.host}/ws?token=${encodeURIComponent(token)}`);
    socket.onmessage = ({ data }) => onEvent(JSON.parse(data));
    socket.onopen = () => {
      retryMs = FIRST_RETRY_MS;
      onState('connected');
    };
    socket.onclose = async () => {
      // A browser does not say why a socket was refused, but an ordinary call does.
      const failure = await invoke('get_settings', {}).then(() => undefined, Failure.from);
      if (failure?.code === 'unauthorized') return onState('signed-out');
      onState('disconnected');
      setTimeout(() => listen(token), retryMs);
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
  }

  if (token) listen(token);
  else onState('signed-out');

  return {
    invoke,
    async openInEditor(place) {
      location.assign((await invoke('get_editor_link', place)).url);
    },
  };
}

function throwUnreachable(): never {
  throw new Unreachable();
}

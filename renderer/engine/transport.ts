import type { InputOf, Invoke } from '../../main/engine/operations';
import type { CairnEvent } from '../../main/platform/events';

export type ConnectionState = 'connecting' | 'connected' | 'disconnected' | 'signed-out';

/** A way to the engine: the preload's bridge on the desktop, or the port in a browser. */
export interface Transport {
  /** Rejects with a `Failure`. */
  invoke: Invoke;
  openInEditor(place: InputOf<'get_editor_link'>): Promise<void>;
  /** Absent in a browser, which never tells a page the path of a folder. */
  folders?: {
    pick(): Promise<string | undefined>;
    pathOf(dropped: File): string;
  };
}

export interface TransportListener {
  onEvent: (event: CairnEvent) => void;
  onState: (state: ConnectionState) => void;
}

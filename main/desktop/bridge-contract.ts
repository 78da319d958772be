import type { InputOf, OperationName, ResultOf } from '../engine/operations';
import type { ErrorBody } from '../platform/errors';
import type { CairnEvent } from '../platform/events';
import type { Unsubscribe } from '../platform/listeners';

/** All that the page can do on the desktop, as `window.cairn`. */
export interface Bridge {
  invoke<Name extends OperationName>(
    operation: Name,
    input: InputOf<Name>,
  ): Promise<Reply<ResultOf<Name>>>;
  on(listener: (event: CairnEvent) => void): Unsubscribe;
  /** Gives `undefined` when the person cancels. */
  pickFolder(): Promise<Reply<string | undefined>>;
  /** The path of a `File` that was dropped on the window. */
  pathOf(dropped: object): string;
  openInEditor(place: InputOf<'get_editor_link'>): Promise<Reply<void>>;
}

/** An error loses its fields on the way through Electron's bridge, so failures travel as data. */
export type Reply<Result> = { result: Result } | { error: ErrorBody };

/** What the page may ask of the main process. */
export type Channel = 'invoke' | 'pick-folder' | 'open-in-editor';

/** What the main process sends to the page. */
export type EventChannel = 'event';

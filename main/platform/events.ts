import { isoNow, type Clock } from './clock';
import type { JobInfo } from './jobs';
import { Listeners, type Unsubscribe } from './listeners';
import type { Logger } from './log';

/** The fields of each event, by name. Features add theirs by augmenting this interface. */
export interface EventMap {
  job_updated: JobInfo;
  settings_changed: { keys: string[] };
  /** Notes have been erased for good, so Cairn's own copy of them must lose them too. */
  notes_erased: { repo_id?: string };
}

export type EventName = keyof EventMap;

export type CairnEvent<Name extends EventName = EventName> = {
  [Each in Name]: { event: Each; timestamp: string } & EventMap[Each];
}[Name];

/** Events announce a change; whoever cares fetches the new state. */
export class EventBus {
  private readonly listeners: Listeners<[CairnEvent]>;

  constructor(
    private readonly clock: Clock,
    log: Logger,
  ) {
    this.listeners = new Listeners('events', log);
  }

  emit<Name extends EventName>(name: Name, fields: EventMap[Name]): void {
    const event = { event: name, ...fields, timestamp: isoNow(this.clock) } as CairnEvent;
    this.listeners.emit(event);
  }

  on<Name extends EventName>(name: Name, listener: (event: CairnEvent<Name>) => void): Unsubscribe {
    return this.onAny((event) => {
      if (event.event === name) listener(event as unknown as CairnEvent<Name>);
    });
  }

  onAny(listener: (event: CairnEvent) => void): Unsubscribe {
    return this.listeners.add(listener);
  }
}

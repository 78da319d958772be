import { isoNow, type Clock } from './clock';
import type { JobInfo } from './jobs';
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

export type Unsubscribe = () => void;

/** Events announce a change; whoever cares fetches the new state. */
export class EventBus {
  private readonly listeners = new Set<(event: CairnEvent) => void>();

  constructor(
    private readonly clock: Clock,
    private readonly log: Logger,
  ) {}

  emit<Name extends EventName>(name: Name, fields: EventMap[Name]): void {
    const event = { event: name, ...fields, timestamp: isoNow(this.clock) } as CairnEvent;
    for (const listener of [...this.listeners]) {
      try {
        listener(event);
      } catch (error) {
        this.log.error(`A listener for ${name} failed`, error);
      }
    }
  }

  on<Name extends EventName>(name: Name, listener: (event: CairnEvent<Name>) => void): Unsubscribe {
    return this.onAny((event) => {
      if (event.event === name) listener(event as unknown as CairnEvent<Name>);
    });
  }

  onAny(listener: (event: CairnEvent) => void): Unsubscribe {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

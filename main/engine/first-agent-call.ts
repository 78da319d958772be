import { isoNow } from '../platform/clock';
import type { Call, CallObserver } from '../platform/registry/registry';
import type { Platform } from '../platform/platform';

export interface AgentCall {
  operation: string;
  timestamp: string;
}

declare module '../platform/events' {
  interface EventMap {
    /** The first call over MCP since Cairn started. */
    agent_connected: { operation: string };
  }
}

/** Notices the first call from an agent, which is how a newcomer sees that their set-up works. */
export class FirstAgentCall implements CallObserver {
  call: AgentCall | null = null;

  constructor(private readonly platform: Pick<Platform, 'clock' | 'events'>) {}

  before({ operation: { name: operation }, caller }: Call): void {
    if (caller.transport !== 'mcp' || this.call) return;
    this.call = { operation, timestamp: isoNow(this.platform.clock) };
    this.platform.events.emit('agent_connected', { operation });
  }
}

import { prepared } from '../../../platform/database/connection';
import { CairnError, messageOf } from '../../../platform/errors';
import type { Platform } from '../../../platform/platform';
import { SerialQueue } from '../../../platform/serial-queue';

export const OPEN_PORTS_TABLE = `
CREATE TABLE brain_ports (brain TEXT PRIMARY KEY, port INTEGER NOT NULL);
`;

export interface Listening {
  port: number;
  close(): void;
}

/** Serves one brain's `/api` on this port, or on any free one for 0. */
export type Listen = (brainId: string, port: number) => Promise<Listening>;

/** Which brains are served without a token, and where. The server lends the means to listen. */
export class OpenPorts {
  private readonly listening = new Map<string, Listening>();
  private listen: Listen | undefined;
  private readonly queue = new SerialQueue();

  constructor(private readonly platform: Platform) {
    platform.events.on('repository_changed', ({ repo_id, change }) => {
      if (change === 'removed' && this.stored().has(repo_id)) this.shut(repo_id);
    });
  }

  /** Opens the ports of earlier runs. One that is taken now is tried again at the next start. */
  async serveWith(listen: Listen): Promise<void> {
    this.listen = listen;
    for (const [brainId, port] of this.stored()) {
      await this.open(brainId, port).catch((error) => {
        this.platform.log.warn(`The brain "${brainId}" is not served: ${messageOf(error)}`);
      });
    }
  }

  portOf(brainId: string): number | undefined {
    return this.listening.get(brainId)?.port;
  }

  /** For 0, a port that is open already serves. */
  open(brainId: string, port: number): Promise<void> {
    return this.queue.take(() => this.listenOn(brainId, port));
  }

  shut(brainId: string): void {
    prepared(this.platform.userDb, 'DELETE FROM brain_ports WHERE brain = ?').run(brainId);
    this.listening.get(brainId)?.close();
    this.listening.delete(brainId);
  }

  /** The ports open again at the next `serveWith`. */
  async stopServing(): Promise<void> {
    this.listen = undefined;
    await this.queue.ended();
    for (const each of this.listening.values()) each.close();
    this.listening.clear();
  }

  private async listenOn(brainId: string, port: number): Promise<void> {
    const present = this.listening.get(brainId);
    if (present && (port === 0 || port === present.port)) return;
    if (!this.listen) {
      throw new CairnError('conflict', 'This engine serves no port.', 'Start it with cairn serve.');
    }
    const opened = await this.listen(brainId, port);
    present?.close();
    this.listening.set(brainId, opened);
    if (this.stored().get(brainId) === opened.port) return;
    const sql = 'REPLACE INTO brain_ports VALUES (?, ?)';
    prepared(this.platform.userDb, sql).run(brainId, opened.port);
  }

  private stored(): Map<string, number> {
    const sql = 'SELECT brain, port FROM brain_ports';
    return new Map(prepared<[string, number]>(this.platform.userDb, sql).raw().all());
  }
}

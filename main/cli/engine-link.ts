import { CairnError } from '../platform/errors';
import { engineLost, type McpStream } from '../server/client/client';
import { forEachLine, readMessage, type Message, type RequestId } from '../server/mcp/json-rpc';
import { rpcFailure } from '../server/mcp/rpc-failure';
import { tooLarge } from '../server/too-large';

/**
 * One connection from the bridge to one engine. Each request gets exactly one answer, if need be
 * from here. None is sent twice, since the engine may have acted on it before it went.
 */
export class EngineLink {
  isOpen = true;
  /** Resolves with nothing when the engine cannot be reached. */
  readonly connected: Promise<McpStream | void>;
  private readonly unanswered = new Set<RequestId>();
  private onAnswered: (() => void) | undefined;

  constructor(
    connecting: Promise<McpStream>,
    private readonly reply: (line: string) => void,
  ) {
    this.connected = connecting.then(
      (stream) => {
        void this.relayAnswers(stream);
        return stream;
      },
      (thrown) => this.close(CairnError.from(thrown)),
    );
  }

  /** Messages keep their order, also those that wait for the engine to start. */
  send(line: string, message: Message): void {
    if (message.kind === 'request') this.unanswered.add(message.id);
    if (message.kind === 'cancellation') this.settle(message.id);
    void this.connected.then((stream) => {
      if (!stream) return;
      const { socket, maxMessageBytes } = stream;
      if (Buffer.byteLength(line) <= maxMessageBytes) socket.write(`${line}\n`);
      else if (message.kind === 'request') this.fail(message.id, tooLarge(maxMessageBytes));
    });
  }

  async whenAnswered(): Promise<void> {
    if (this.unanswered.size > 0) await new Promise<void>((resolve) => (this.onAnswered = resolve));
  }

  private async relayAnswers({ socket }: McpStream): Promise<void> {
    await forEachLine(socket, (line) => {
      const message = readMessage(line);
      // An engine that dies may leave half a message.
      if (message.kind === 'invalid') return;
      this.reply(line);
      if (message.kind === 'response') this.settle(message.id);
    });
    socket.destroy();
    this.close(engineLost());
  }

  private close(cause: CairnError): void {
    this.isOpen = false;
    for (const id of this.unanswered) this.fail(id, cause);
  }

  private fail(id: RequestId, cause: CairnError): void {
    this.reply(rpcFailure(id, cause));
    this.settle(id);
  }

  private settle(id: RequestId): void {
    this.unanswered.delete(id);
    if (this.unanswered.size === 0) this.onAnswered?.();
  }
}

import { isAbsolute } from 'node:path';
import { AGENTS } from '../agents/lite';
import { pause, systemClock } from '../platform/clock';
import type { Home } from '../platform/home';
import { objectIn, parseObject } from '../platform/json';
import { ensureEngine } from '../server/client/connect';
import { forEachLine, readMessage } from '../server/mcp/json-rpc';
import { rpcFailure } from '../server/mcp/rpc-failure';
import type { ToolSet } from '../server/wire';
import { agentHinter } from './agent-hint';
import { EngineLink } from './engine-link';
import { workingFolder } from './terminal';

/** How long calls under way may go on after the input has closed, as in `echo … | cairn mcp`. */
const LAST_ANSWERS_MS = 3000;

/**
 * `cairn mcp`: passes MCP messages between standard input and output and the engine. The engine
 * speaks the protocol, so every revision works, and the bridge stays small and starts quickly.
 */
export async function bridge(home: Home, tools: ToolSet, folder?: string): Promise<never> {
  // With no folder open, an editor leaves its variable unexpanded.
  const cwd = folder && isAbsolute(folder) ? folder : workingFolder();
  const sessions = Object.fromEntries(
    AGENTS.map(({ id, sessionVariable }) => [id, sessionVariable && process.env[sessionVariable]]),
  );
  let client: string | undefined;
  const reply = (line: string): void => void process.stdout.write(`${line}\n`);
  const open = (): EngineLink =>
    new EngineLink(
      ensureEngine(home, { cwd }).then((engine) =>
        engine.openMcpStream(tools, { client, sessions }),
      ),
      reply,
    );

  const withHint = agentHinter();
  let link: EngineLink | undefined;
  await forEachLine(process.stdin, (line) => {
    const message = readMessage(line);
    if (message.kind === 'invalid') return reply(rpcFailure(message.id, message.error));
    if (message.kind === 'request' && message.method === 'initialize') client = clientIn(line);
    // Only a request is reason to start an engine that the user may have just stopped.
    if (message.kind === 'request' && !link?.isOpen) link = open();
    if (link?.isOpen) link.send(message.kind === 'request' ? withHint(line) : line, message);
  });

  await link?.connected;
  await Promise.race([link?.whenAnswered(), pause(systemClock, LAST_ANSWERS_MS)]);
  await new Promise((resolve) => process.stdout.write('', resolve));
  process.exit(0);
}

function clientIn(handshake: string): string | undefined {
  const { name } = objectIn(objectIn(parseObject(handshake)?.params).clientInfo);
  return typeof name === 'string' ? name : undefined;
}

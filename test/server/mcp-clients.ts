import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { readServerInfo } from '../../main/server/server-info';
import { CLI, environmentFor } from '../cli/support';

const identity = { name: 'test', version: '1.0.0' };
const currentSdk = { Http: StreamableHTTPClientTransport, Stdio: StdioClientTransport };

const CLIENTS = {
  current: {
    ...currentSdk,
    create: () => new Client(identity, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
  },
  '2025': { ...currentSdk, create: () => new Client(identity) },
  'old SDK': { Http: OldHttp, Stdio: OldStdio, create: () => new OldClient(identity) },
};

/** Each official client, through each transport. */
export const WAYS_IN = ['http', 'stdio'].flatMap((transport) =>
  Object.keys(CLIENTS).map((era) => ({ transport, era })),
);

/** A connected client for the engine of `home`, closed when the test ends. */
export async function mcpClient(home, options = {}) {
  const { transport = 'stdio', era = '2025', tools = 'all', cwd, env } = options;
  const { create, Http, Stdio } = CLIENTS[era];
  const client = create();
  onTestFinished(() => client.close());

  if (transport === 'stdio') {
    const args = [CLI, 'mcp', '--tools', tools];
    const command = process.execPath;
    await client.connect(new Stdio({ command, args, cwd, env: environmentFor(home, env) }));
  } else {
    const { port, token } = readServerInfo(home);
    const headers = { authorization: `Bearer ${token}` };
    if (cwd) headers['x-cairn-cwd'] = encodeURIComponent(cwd);
    const url = new URL(`http://127.0.0.1:${port}/mcp?tools=${tools}`);
    await client.connect(new Http(url, { requestInit: { headers } }));
  }

  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  return {
    client,
    call,
    /** The text of an answer that must not be an error. */
    async text(name, input = {}) {
      const { content, isError } = await call(name, input);
      if (isError) throw new Error(content[0].text);
      return content[0].text;
    },
    /** The text of an answer that must be one. */
    async failure(name, input = {}) {
      const { content, isError } = await call(name, input);
      if (!isError) throw new Error(`${name} succeeded: ${content[0].text}`);
      return content[0].text;
    },
  };
}

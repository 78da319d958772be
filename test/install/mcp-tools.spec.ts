import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { dirname } from 'node:path';
import { expect } from '@playwright/test';
import { CLI, test } from '../e2e/support/fixtures';
import { program } from './programs.js';
import { succeed } from './support';

test.describe("MCP's own tools", { tag: '@slow' }, () => {
  test.skip(process.platform !== 'linux', 'The Node that they run on is for Linux.');

  test('the Inspector lists and calls the tools', async ({ cairn }) => {
    await cairn.serve();
    await cairn.call('index_directory', { path: cairn.project(), wait: true });
    const inspect = (...args: string[]) => {
      const server = [process.execPath, CLI, 'mcp'];
      const inspector = program('inspector');
      const all = [inspector, '--cli', ...server, ...args];
      return succeed(cairn, process.execPath, all, { cwd: dirname(inspector) });
    };
    expect(await inspect('--method', 'tools/list')).toContain('"get_context"');
    const call = ['--method', 'tools/call', '--tool-name', 'find_symbol'];
    expect(
      await inspect(...call, '--tool-arg', 'name=taxRate', '--tool-arg', 'repo_id=shop'),
    ).toContain('tax.ts');
  });

  test('the conformance scenarios that need no fixture tools pass', async ({ cairn }) => {
    await cairn.serve();
    const proxy = await tokenProxy(cairn.serverInfo());
    const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
    const suite = [program('conformance'), 'server', '--url', url];
    try {
      for (const scenario of ['tools-list', 'dns-rebinding-protection']) {
        for (const revision of ['2026-07-28', '2025-11-25']) {
          const args = [...suite, '--scenario', scenario, '--spec-version', revision];
          // The suite needs Node 22.
          const node = program('node');
          expect(await succeed(cairn, node, args, { cwd: cairn.folder })).toContain(' 0 failed');
        }
      }
    } finally {
      proxy.close().closeAllConnections();
    }
  });
});

/** The suite cannot send a token. This adds it, and changes nothing else but its own port. */
async function tokenProxy({ port, token }) {
  const proxy = createServer((incoming, outgoing) => {
    const given = JSON.stringify(incoming.headers).replaceAll(
      `:${proxy.address().port}`,
      `:${port}`,
    );
    const headers = { ...JSON.parse(given), authorization: `Bearer ${token}` };
    const target = {
      host: '127.0.0.1',
      port,
      path: incoming.url,
      method: incoming.method,
      headers,
    };
    const forwarded = request(target, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return proxy;
}

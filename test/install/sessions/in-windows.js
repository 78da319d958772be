// What windows.check.ts runs on Windows's Node. It uses Cairn as a user would, and prints what it saw.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const CLI = join(import.meta.dirname, '../../../dist/cli.js');
const SHOP = 'C:\\My Projects\\shop';

function cairn(args, input = '') {
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd: SHOP, input });
  return `${stdout}${stderr}`;
}

async function overMcp({ command, args, env }, name, input) {
  const bridge = spawn(command, args, { cwd: SHOP, env: { ...process.env, ...env } });
  const lines = createInterface(bridge.stdout)[Symbol.asyncIterator]();
  const ask = async (id, method, params) => {
    bridge.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    for (;;) {
      const answer = JSON.parse((await lines.next()).value);
      if (answer.id === id) return answer.result;
    }
  };
  const clientInfo = { name: 'test', version: '1' };
  await ask(1, 'initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  const { content } = await ask(2, 'tools/call', { name, arguments: input });
  bridge.stdin.end();
  return content[0].text;
}

mkdirSync(SHOP, { recursive: true });
writeFileSync(join(SHOP, 'tax.py'), 'def rate():\r\n    return 0.2\r\n');
const seen = { platform: process.platform };
try {
  seen.index = cairn(['index']);

  writeFileSync(
    join(SHOP, 'cart.py'),
    'from tax import rate\r\n\r\ndef total():\r\n    rate()\r\n',
  );
  for (let tries = 0; tries < 20 && !seen.callers?.includes('total'); tries++) {
    await sleep(200);
    seen.callers = cairn(['callers', 'rate']);
  }

  const config = join(homedir(), '.claude.json');
  const devin = join(process.env.APPDATA, 'devin', 'config.json');
  cairn(['connect', 'claude', 'devin']);
  seen.mcp = await overMcp(JSON.parse(readFileSync(config)).mcpServers.cairn, 'find_symbol', {
    name: 'total',
  });
  seen.hookLine = JSON.parse(readFileSync(devin)).hooks.PreToolUse[0].hooks[0].command;
  const asCursor = { conversation_id: 'one', workspace_roots: ['/c:/My Projects/shop'] };
  seen.briefing = cairn(['hook', 'cursor', 'start'], JSON.stringify(asCursor));
  cairn(['disconnect']);
  seen.left = [config, devin].filter(existsSync);
} finally {
  seen.stop = cairn(['stop']);
  console.log(JSON.stringify(seen));
}

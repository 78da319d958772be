// npm run test:agents [-- Vitest's arguments]: real clients, Wine and PowerShell, on Linux.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { program } from '../test/install/programs.js';

// The tests have only loopback to reach, so they could install nothing.
const clients = ['claude', 'codex', 'gemini', 'opencode', 'copilot'];
for (const name of [...clients, 'node', 'windows-node', 'powershell']) program(name);

const config = 'test/install/sessions/vitest.config.ts';
const script = `ip link set lo up && exec node_modules/.bin/vitest run --config ${config} "$@"`;
const { status, error } = spawnSync(
  'unshare',
  ['--map-root-user', '--net', 'sh', '-c', script, 'sh', ...process.argv.slice(2)],
  { cwd: join(import.meta.dirname, '..'), stdio: 'inherit' },
);
if (error) console.error(`These tests need Linux's unshare: ${error.message}`);
process.exitCode = status ?? 1;

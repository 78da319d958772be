import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { builtPath } from '../../main/platform/installation';
import { findEngine } from '../../main/server/client/connect';
import { scratchHome } from '../support/scratch';

export const CLI = builtPath('cli.js');

/** A home whose engine takes any free port, and is stopped when the test ends. */
export function cliHome(settings = {}) {
  const home = scratchHome();
  writeFileSync(home.settings, JSON.stringify({ port: 0, ...settings }));
  onTestFinished(async () => (await findEngine(home))?.stop());
  return home;
}

export function environmentFor(home, extra = {}) {
  const user = { HOME: home.root, USERPROFILE: home.root };
  // These commands download nothing, and start twice as fast without extra certificates.
  return { ...process.env, ...user, NODE_EXTRA_CA_CERTS: '', CAIRN_HOME: home.root, ...extra };
}

/** A running `cairn` command. `output` grows as it prints. */
export function startCairn(home, args, { cwd = undefined, env = undefined } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: environmentFor(home, env) });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, output, ended };
}

/** Runs a `cairn` command to its end. */
export function cairn(home, args, { input = '', ...options } = {}) {
  const { child, ended } = startCairn(home, args, options);
  child.stdin.end(input);
  return ended;
}

export async function cairnJson(home, args, options = {}) {
  return JSON.parse((await cairn(home, [...args, '--json'], options)).stdout);
}

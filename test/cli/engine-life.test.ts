import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isHomeLocked } from '../../main/platform/home-lock';
import { isRunning } from '../../main/server/client/process-end';
import { readServerInfo } from '../../main/server/server-info';
import { heldPort, send } from '../server/support';
import { scratchProject } from '../support/scratch';
import { cairn, cairnJson, cliHome, startCairn } from './support';

async function serving(home, args = []) {
  const serve = startCairn(home, ['serve', ...args]);
  await expect.poll(() => serve.output.stdout).toContain('#token=');
  return { ...serve, info: readServerInfo(home) };
}

test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  'serve prints a URL that signs in, and ends cleanly on %s',
  async (signal) => {
    const home = cliHome();
    const { child, output, ended, info } = await serving(home, ['--port', '0']);
    expect(output.stdout).toContain(`http://127.0.0.1:${info.port}/#token=${info.token}\n`);
    expect((await send(info.port, 'GET', '/health')).status).toBe(200);
    child.kill(signal);
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
    expect(existsSync(home.serverInfo)).toBe(false);
  },
);

test('a second serve says where the first one is, and leaves it alone', async () => {
  const home = cliHome();
  const { info } = await serving(home);
  const { code, stderr } = await cairn(home, ['serve']);
  expect(code).toBe(1);
  expect(stderr).toContain(`on 127.0.0.1:${info.port} (process ${info.pid})`);
  expect(readServerInfo(home)).toEqual(info);
});

test('serve moves off a taken usual port, but not off one that was asked for', async () => {
  const { port } = await heldPort();
  const home = cliHome({ port });
  expect(await cairn(home, ['serve', '--port', String(port)])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
  const { output, info } = await serving(home);
  expect(output.stdout).toContain(`Port ${port} is taken`);
  expect(info.port).not.toBe(port);
});

test('stop returns once the engine has gone, and is content when none runs', async () => {
  const home = cliHome();
  const { ended, info } = await serving(home);
  expect(await cairnJson(home, ['stop'])).toEqual({ stopped: true, pid: info.pid });
  expect([isRunning(info.pid), isRunning(process.pid)]).toEqual([false, true]);
  expect([isHomeLocked(home), existsSync(home.serverInfo)]).toEqual([false, false]);
  expect((await ended).code).toBe(0);

  expect(await cairn(home, ['stop'])).toMatchObject({ code: 0, stdout: 'Cairn is not running.\n' });
  expect(isHomeLocked(home)).toBe(false);
});

test('status starts the engine and says so, unless told not to', async () => {
  const home = cliHome();
  expect(await cairn(home, ['status', '--no-start'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not running'),
  });
  expect(isHomeLocked(home)).toBe(false);

  expect((await cairn(home, ['status'])).stdout).toContain('has been started');
  const { port, pid } = readServerInfo(home);
  expect((await cairn(home, ['status'])).stdout).not.toContain('has been started');
  expect(await cairnJson(home, ['status', '--no-start'])).toMatchObject({ port, pid });
});

test('after a crash, a stranger with the port and the pid is neither trusted nor killed', async () => {
  const stranger = await heldPort();
  const bystander = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  onTestFinished(() => void bystander.kill());
  const home = cliHome({ port: stranger.port });
  const token = 'f'.repeat(64);
  writeFileSync(home.token, token);
  const stale = { port: stranger.port, token, pid: bystander.pid, version: '0.0.1' };
  writeFileSync(home.serverInfo, JSON.stringify(stale));

  expect(await cairnJson(home, ['stop'])).toEqual({ stopped: false });
  const status = await cairnJson(home, ['call', 'get_status']);
  expect(readServerInfo(home)).toMatchObject({ pid: status.pid, token });
  expect(readServerInfo(home).port).not.toBe(stranger.port);
  expect(stranger.received.join('')).not.toContain(token);
  expect([bystander.exitCode, bystander.signalCode]).toEqual([null, null]);
});

test('twenty commands at once share one engine', async () => {
  const home = cliHome();
  const statuses = await Promise.all(
    Array.from({ length: 20 }, () => cairnJson(home, ['call', 'get_status'])),
  );
  expect(new Set(statuses.map(({ pid }) => pid))).toEqual(new Set([readServerInfo(home).pid]));
  expect(readFileSync(home.log, 'utf8').match(/Listening/g)).toHaveLength(1);
}, 120_000);

test('an engine that refuses to start is reported with its cause', async () => {
  const notAFolder = join(scratchProject({ file: '' }), 'file');
  const env = { CAIRN_HOME: notAFolder };
  expect(await cairn(cliHome(), ['status'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`cannot write to its home, ${notAFolder}`),
  });
});

test('an engine that crashes as it starts is reported with what it printed', async () => {
  const crash =
    "if (process.argv.includes('serve')) { console.error('no libc'); process.exit(7); }";
  const preload = join(scratchProject({ 'crash.cjs': crash }), 'crash.cjs');
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
  expect(await cairn(cliHome(), ['status'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('did not start: it ended with exit code 7.\nno libc'),
  });
});

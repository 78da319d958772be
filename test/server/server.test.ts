import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { VERSION } from '../../main/platform/installation';
import { scratchHome } from '../support/scratch';
import { heldPort, send, testServer } from './support';

test('server.json is there while the engine listens, for its owner alone', async () => {
  const { port, token, signInUrl, engine, close } = await testServer();
  const { serverInfo, token: tokenFile } = engine.home;
  const info = JSON.parse(readFileSync(serverInfo, 'utf8'));
  expect(info).toEqual({ port, token, pid: process.pid, version: VERSION });
  expect(signInUrl).toBe(`http://127.0.0.1:${port}/#token=${token}`);
  if (process.platform !== 'win32') {
    for (const path of [serverInfo, tokenFile]) expect(statSync(path).mode & 0o777).toBe(0o600);
  }
  await close();
  expect(existsSync(serverInfo)).toBe(false);
});

test('the token lasts across restarts, differs between homes, and is renewed if damaged', async () => {
  const home = scratchHome();
  const tokenOf = async (options) => {
    const { token, close, engine } = await testServer(options);
    await close();
    await engine.close();
    return token;
  };
  const first = await tokenOf({ home });
  expect(await tokenOf({ home })).toBe(first);
  expect(await tokenOf({})).not.toBe(first);
  writeFileSync(home.token, 'short');
  expect(await tokenOf({ home })).toMatch(/^[0-9a-f]{64}$/);
});

test('a taken usual port moves to a free one', async () => {
  const taken = await heldPort();
  const home = scratchHome();
  writeFileSync(home.settings, JSON.stringify({ port: taken.port }));
  const { port } = await testServer({ home, port: undefined });
  expect(port).not.toBe(taken.port);
  expect((await send(port, 'GET', '/health')).body).toEqual({ status: 'ok', version: VERSION });
});

test('a taken port that was asked for is an error', async () => {
  const { port } = await heldPort();
  const home = scratchHome();
  await expect(testServer({ home, port })).rejects.toMatchObject({
    code: 'port_in_use',
    message: `Port ${port} is in use by another program.`,
  });
  expect(existsSync(home.serverInfo)).toBe(false);
});

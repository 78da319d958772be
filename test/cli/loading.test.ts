import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from './support';

/** The sources that a bundled file loads before it runs. */
function sourcesLoadedBy(path) {
  const { sources } = JSON.parse(readFileSync(`${path}.map`, 'utf8'));
  const imports = readFileSync(path, 'utf8').matchAll(/^(?:import|\} from)[^"(\n]*"(\.[^"]+)";$/gm);
  return [
    ...sources,
    ...[...imports].flatMap(([, next]) => sourcesLoadedBy(join(dirname(path), next))),
  ];
}

/** The entry loads one of two chunks. */
function sourcesOf(chunk: string) {
  const [path] = new RegExp(`\\./chunks/${chunk}-\\w+\\.js`).exec(readFileSync(CLI, 'utf8'));
  return sourcesLoadedBy(join(dirname(CLI), path));
}

test('a hook loads neither the other commands nor SQLite', () => {
  const sources = sourcesOf('hook');
  expect(sources).toContainEqual(expect.stringContaining('main/server/client/client.ts'));
  expect(sources.filter((source) => /commander|sqlite|zod|main\/engine/.test(source))).toEqual([]);
});

test('a command that only calls the engine does not load the engine', () => {
  const sources = sourcesOf('program');
  expect(sources).toContainEqual(expect.stringContaining('main/server/client/client.ts'));
  const heavy = /main\/(code|engine)\/|\/(zod|hono|ws|@modelcontextprotocol)\//;
  expect(sources.filter((source) => heavy.test(source))).toEqual([]);
});

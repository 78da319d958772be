import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readFrontMatter, writeFrontMatter } from '../../../main/platform/front-matter';
import { testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { writeFiles } from '../../support/scratch';

export const DAY = 86_400_000;

/** An engine on a fake clock, with ways to fill and read its global brain by hand. */
export async function handBrain() {
  const clock = fakeClock();
  const engine = await testEngine({ clock });
  const folder = join(engine.home.brains, 'global');
  const write = (path: string, body: string, fields = {}) => {
    const indexed_at = new Date(clock.now()).toISOString();
    writeFiles(folder, { [path]: writeFrontMatter({ indexed_at, ...fields }, body) });
    return `global:${path}`;
  };
  return {
    ...engine,
    clock,
    folder,
    write,
    memory: (name: string, body = `About ${name}.`, fields = {}) =>
      write(`memory/${name}.md`, body, { type: 'decision', tier: 'working', ...fields }),
    fieldsOf: (id: string) => fileOf(folder, id).fields,
    /** One access for each entry, which is its session or undefined. */
    async access(id: string, sessions: (string | undefined)[]) {
      for (const session_id of sessions) await engine.call('read_memory', { id, session_id });
    },
    inbox: async () => (await engine.call('list_inbox')).results,
  };
}

export function fileOf(folder: string, id: string) {
  return readFrontMatter(readFileSync(join(folder, id.replace(/^global:/, '')), 'utf8'));
}

export function logOf(folder: string) {
  const lines = readFileSync(join(folder, '_meta/log.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Every file's content, by its path. */
export function snapshotOf(folder: string): Record<string, string> {
  const paths = existsSync(folder) ? (readdirSync(folder, { recursive: true }) as string[]) : [];
  const files = paths.filter((path) => statSync(join(folder, path)).isFile()).sort();
  return Object.fromEntries(
    files.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path), 'utf8')]),
  );
}

export const times = (count: number, session = undefined) => Array(count).fill(session);
export const idsOf = (list) => list.map(({ id }) => id).sort();

/** Shaped like a token, and put together here so that no scanner finds it in the source. */
export const FAKE_TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../../../main/platform/clock';
import { writeFrontMatter } from '../../../main/platform/front-matter';
import { testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { writeFiles } from '../../support/scratch';

/** An engine with no repository, so that the global brain serves, on a clock that stands still. */
export async function globalBrain(options = {}) {
  const clock = fakeClock();
  const engine = await testEngine({ clock, ...options });
  const folder = join(engine.home.brains, 'global');
  const fileOf = (id: string) => join(folder, id.replace('global:', ''));
  return {
    ...engine,
    clock,
    folder,
    fileOf,
    textOf: (id: string) => readFileSync(fileOf(id), 'utf8'),
    write: (files) => writeFiles(folder, files),
    note: (text: string, { daysOld = 0, ...fields } = {}) => {
      const indexed_at = new Date(clock.now() - daysOld * DAY_MS).toISOString();
      return writeFrontMatter({ ...fields, indexed_at }, text);
    },
    remember: async (text: string, input = {}) =>
      (await engine.call('remember', { text, ...input })).id,
    recall: async (query: string, input = {}) =>
      idsOf(await engine.call('recall', { query, ...input })),
    inWindow: async (name: string, input) =>
      (await engine.registry.call(name, input, { transport: 'window' })).result,
  };
}

export const idsOf = ({ results }) => results.map(({ id }) => id);

export const inGlobal = (...names: string[]) => names.map((name) => `global:${name}.md`);

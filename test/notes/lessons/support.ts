import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testEngine } from '../../support/engine';
import { writeFiles } from '../../support/scratch';

export const DAY_MS = 24 * 60 * 60 * 1000;

export const TASK = {
  task_type: 'feature',
  description: 'Add an export',
  outcome: 'success',
  lessons: ['Stream large exports instead of building them in memory'],
  tags: ['db'],
};

export const MIGRATE_FIRST = [
  'Run the database migrations before starting the test suite',
  'Apply pending schema migrations first, otherwise the tests fail',
  'Tests need an up-to-date DB schema, so migrate beforehand',
];

/** An engine, with short ways to its experiences and their files. */
export function withLessons(engine) {
  const folder = engine.home.experience;
  const read = (path: string) => readFileSync(join(folder, path), 'utf8');
  const record = (fields = {}) => engine.call('record_experience', { ...TASK, ...fields });
  return {
    ...engine,
    read,
    record,
    json: (path: string) => JSON.parse(read(path)),
    write: (files) => writeFiles(folder, files),
    patterns: async () => (await engine.call('list_patterns')).results,
    orient: (task: string, fields = {}) => engine.call('orient', { task, ...fields }),
    async learn(lessons: string[], fields = {}) {
      const recorded = [];
      for (const lesson of lessons) recorded.push(await record({ lessons: [lesson], ...fields }));
      return recorded;
    },
  };
}

export const lessonEngine = async (options = {}) => withLessons(await testEngine(options));

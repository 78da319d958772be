import { expect, test } from 'vitest';
import { cyclesIn } from '../../../main/code/analysis/problems/cycles';
import { indexedProject } from '../../support/engine';

test('lists broken manifests, cycles and crowded names, and nothing that only touches them', async () => {
  const crowd = Array.from({ length: 100 }, (_, n) => `def job${n}():\n    def init(): ...\n`);
  const { call, text } = await indexedProject({
    'tsconfig.json': '{\n  "compilerOptions": oops',
    'egg.ts': "import { Hen } from './hen';\nexport class Egg extends Hen {}",
    'hen.ts': "import { Egg } from './egg';\nexport class Hen extends Egg {}",
    'chick.ts': "import { Hen } from './hen';\nexport class Chick extends Hen {}",
    'jobs.py': crowd.join(''),
  });
  expect((await call('list_problems')).results).toMatchObject([
    { kind: 'syntax', file_path: 'tsconfig.json', line: 2 },
    { kind: 'inheritance_cycle', members: ['egg.ts:Egg', 'hen.ts:Hen'] },
    { kind: 'crowded_name', members_total: 100 },
    { kind: 'import_cycle', members: ['egg.ts', 'hen.ts'] },
  ]);
  expect(await text('list_problems', { kind: 'import_cycle' })).toBe(
    '2 files import each other: egg.ts, hen.ts',
  );
});

test('finds each cycle apart, however long', () => {
  const ring = 50_000;
  const links = new Map(Array.from({ length: ring }, (_, n) => [n, [(n + 1) % ring]]));
  links.set(-1, [-2, 0]).set(-2, [-1]).set(-3, [-1, -3]);
  expect(cyclesIn(links).map(({ length }) => length)).toEqual([2, ring]);
});

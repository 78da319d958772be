import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { commitAll, writeFiles } from '../../support/scratch';

const shop = `
  //- app.ts
  import express from 'express';
  import { orders } from './orders';
  express().use('/api', orders);
  //- orders.ts
  import { Router } from 'express';
  import { place } from './place';
  export const orders = Router();
  function create(request) {
    check();
    place(request.store);
  }
  function check() {}
  orders.post('/orders', create);
  //- place.ts
  import { price } from './price';
  interface Store { save(): void }
  class Disk implements Store { save() {} }
  export function place(store: Store) {
    price();
    store.save();
  }
  //- price.ts
  export function price() { tax(); }
  function tax() { tax(); }
  //- price.test.ts
  import { price } from './price';
  export function main() { price(); }
`;

test('a flow lists each step under its caller, in the order of the source', async () => {
  const { call } = await indexedProject(shop);
  const { steps } = await call('get_process_flow', { process: 'POST /api/orders' });
  expect(
    steps.map(
      (step) => `${'.'.repeat(step.depth)}${step.qualified_name} ${step.line} ${step.certainty}`,
    ),
  ).toEqual([
    'POST /orders 9 confirmed',
    '.create 9 confirmed',
    '..check 5 confirmed',
    '..place 6 confirmed',
    '...price 5 confirmed',
    '....tax 1 confirmed',
    '...Store.save 6 confirmed',
    '...Disk.save 6 possible',
  ]);
  await expect(call('get_process_flow', { process: 'POST /none' })).rejects.toMatchObject({
    code: 'not_found',
  });
  await expect(call('get_process_flow')).rejects.toMatchObject({ code: 'invalid_params' });
});

test('flows start at declared entry points first, then at what nothing calls', async () => {
  const { call } = await indexedProject(`
    //- core.py
    def work(): ...
    def offer(): work()
    def _forgotten(): work()
    //- app/management/commands/sync.py
    from core import work
    class Command:
        def handle(self): work()
    //- jobs.py
    from core import work
    @celery.task(bind=True)
    def nightly(): work()
    @click.command()
    def purge(): work()
    def main(): work()
    main()
    //- run.py
    from core import work
    work()
    //- test_core.py
    from core import offer
    def test_offer(): offer()
  `);
  const { results } = await call('list_processes');
  expect(results.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    'main main',
    'command Command.handle',
    'handler nightly',
    'command purge',
    'script run.py',
    'api offer',
  ]);
  expect(results[0]).toMatchObject({ step_count: 2, file_count: 2 });
});

test('a class that handles a route runs its methods', async () => {
  const { call } = await indexedProject(`
    //- urls.py
    from views import Detail
    urlpatterns = [path('item/', Detail.as_view())]
    //- views.py
    def load(): ...
    class Detail:
        def get(self, request): load()
  `);
  const { steps } = await call('get_process_flow', { process: '/item/' });
  expect(steps.map(({ name }) => name)).toContain('load');
  expect((await call('get_impact', { symbol: 'load' })).endpoints).toMatchObject([
    { path: '/item/' },
  ]);
});

test('context and impact name the endpoint, even beyond the depth of the impact', async () => {
  const { call, text, root } = await indexedProject(shop);
  commitAll(root);
  await call('index_directory', { path: root, wait: true });
  writeFiles(root, {
    'price.ts': 'export function price() { tax(); }\nfunction tax() { return 1; }\n',
  });

  const reached = {
    processes: [{ name: 'POST /api/orders', kind: 'endpoint' }],
    endpoints: [{ method: 'POST', path: '/api/orders', certainty: 'confirmed' }],
  };
  expect(await call('get_symbol_context', { symbol: 'tax' })).toMatchObject(reached);
  expect(await call('get_impact', { symbol: 'tax', depth: 1 })).toMatchObject(reached);
  expect(await call('get_diff_impact')).toMatchObject(reached);
  expect(await text('get_impact', { symbol: 'Disk.save' })).toContain(
    'POST /api/orders (possible)',
  );
});

test('a long flow stops at the depth that fits, and says how much lies below', async () => {
  const leaves = (n) => Array.from({ length: 30 }, (_, leaf) => `leaf${n}_${leaf}`);
  const branches = [0, 1, 2, 3].map((n) => [
    ...leaves(n).map((leaf) => `def ${leaf}(): ...`),
    `def inner${n}(): ${leaves(n).join('(); ')}()`,
    `def outer${n}(): inner${n}()`,
  ]);
  const source = [...branches.flat(), 'def main(): outer0(); outer1(); outer2(); outer3()'];
  const { call } = await indexedProject({ 'a.py': source.join('\n') });
  expect(await call('get_process_flow', { process: 'main' })).toMatchObject({
    total: 9,
    depth: 2,
    deeper_steps: 120,
  });
  expect((await call('get_process_flow', { process: 'main', depth: 3 })).total).toBe(129);
});

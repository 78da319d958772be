import { describe, expect, test } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { commitAll, filesOf, scratchProject, writeFiles } from '../../support/scratch';
import { failureOf, idsOf, related } from './answers';

const SHOP = filesOf(`
  //- models.py
  class Order:
      total = 0
      unused = 0

      def __init__(self):
          self.status = "new"

      @property
      def age(self):
          return self.total

  class Gift(Order):
      def wrap(self):
          self.total = 1

  class Invoice:
      total = 0
  //- views.py
  from models import Order

  def show(order: Order):
      order.total += 1
      return order.total

  def guess(order):
      return order.total, order.age

  def bill(invoice):
      return invoice.total

  def status():
      return config().PAGE_SIZE
  //- conf.py
  PAGE_SIZE = 10
`);

describe('a field', () => {
  test('has its reads and writes as callers, and unknown receivers only as possible', async () => {
    const project = await indexedProject(SHOP);
    expect(await related(project, 'Order.total', 'callers')).toEqual([
      'models.py:Order.age reads',
      'views.py:show reads',
      'models.py:Gift.wrap possible writes via override',
      'views.py:guess possible reads',
    ]);
    const { results, unresolved_calls } = await project.call('analyze_relationships', {
      symbol: 'Order.total',
      relation: 'callers',
    });
    expect([results[1].lines, unresolved_calls]).toEqual([[4, 5], 1]);
    expect(await related(project, 'Order.total', 'callers', { possible: 'all' })).toContain(
      'views.py:bill possible reads',
    );
    expect(await related(project, 'Order.age', 'callers')).toEqual([
      'views.py:guess possible reads',
    ]);
    expect(await related(project, 'PAGE_SIZE', 'callers')).toEqual([
      'views.py:status possible reads',
    ]);
  });

  test('has the roles of its references from its edges', async () => {
    const project = await indexedProject({
      ...SHOP,
      'more.py':
        'from models import Order, Invoice\nOrder.objects.filter(total__gt=1)\nInvoice().total\n',
    });
    const { results } = await project.call('find_references', { symbol: 'Order.total' });
    const lines = results.map(
      (each) => `${each.file_path}:${each.line} ${each.role} ${each.certainty}`,
    );
    expect(lines.sort()).toEqual([
      'models.py:10 read confirmed',
      'models.py:14 override confirmed',
      'models.py:2 definition confirmed',
      'more.py:2 read confirmed',
      'views.py:11 read possible',
      'views.py:4 write confirmed',
      'views.py:5 read confirmed',
      'views.py:8 read possible',
    ]);
  });

  test('yields its name to a function, and is listed where it stands', async () => {
    const project = await indexedProject(SHOP);
    const found = await project.call('find_symbol', { name: 'status' });
    expect(idsOf(found.results)).toEqual(['views.py:status', 'models.py:Order.status']);
    expect((await project.call('get_impact', { symbol: 'status' })).symbol.kind).toBe('function');
    const failure = await failureOf(project.call('get_impact', { symbol: 'total' }));
    expect(failure.code).toBe('ambiguous');

    const outline = await project.call('get_file_outline', { file_path: 'models.py' });
    const names = outline.results[0].children.map(({ name }) => name);
    expect(names).toEqual(['total', 'unused', '__init__', 'status', 'age']);
    const fields = await project.call('find_code', { query: 'order status', kind: 'field' });
    expect(idsOf(fields.results)).toEqual(['models.py:Order.status']);
    const dead = await project.call('find_dead_code', { include_exported: true });
    expect(dead.results.filter(({ kind }) => kind === 'field')).toEqual([]);
  });

  test('that is deleted leaves its users behind', async () => {
    const root = scratchProject(SHOP);
    commitAll(root);
    const engine = await testEngine();
    await engine.call('index_directory', { path: root, wait: true, watch: false });
    writeFiles(root, { 'models.py': SHOP['models.py'].replace('total = 0', 'sum = 0') });
    const impact = await engine.call('get_diff_impact', {});
    const [deleted] = impact.deleted_symbols;
    expect(deleted.id).toBe('models.py:Order.total');
    expect(idsOf(deleted.other_users)).toEqual(
      expect.arrayContaining(['models.py:Order.age', 'views.py:show']),
    );
    expect(impact.risk.level).toBe('high');
  });
});

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Toolbox } from '../../../main/server/mcp/toolbox';
import { indexedProject } from '../../support/engine';
import { failureOf, idsOf } from './answers';

const SHOP = `
  //- shop/__init__.py
  //- shop/db/__init__.py
  //- shop/db/models.py
  class Model:
      def save(self):
          pass

  def save(model):
      pass
  //- shop/auth.py
  from shop.db.models import Model

  def verify_token(token):
      Model().save()

  def auth():
      pass
  //- tests/test_models.py
  class Fake:
      def save(self):
          pass
  //- web/billing.ts
  export function sendInvoice() {}
`;

describe('naming a symbol', () => {
  test('takes every way that people write one', async () => {
    const { call, root } = await indexedProject(SHOP);
    const method = 'shop/db/models.py:Model.save';
    const cases = [
      [{ symbol: method }, method],
      [{ symbol: 'Model.save' }, method],
      [{ symbol: 'Model#save' }, method],
      [{ symbol: ' Model.save() ' }, method],
      [{ name: 'Model::save' }, method],
      [{ symbol: 'shop.db.models.Model.save' }, method],
      [{ symbol: 'db.Model.save' }, method],
      [{ symbol: 'models.py::Model::save' }, method],
      [{ symbol: 'shop/db/models.py:3' }, method],
      [{ symbol: `${join(root, 'shop/db/models.py')}:Model.save` }, method],
      [{ symbol: 'db\\models.py:save' }, 'shop/db/models.py:save'],
      [{ symbol: 'models.save' }, 'shop/db/models.py:save'],
      [{ symbol: 'auth::verify_token' }, 'shop/auth.py:verify_token'],
      [{ symbol: 'auth' }, 'shop/auth.py:auth'],
      [{ symbol: 'shop.auth' }, 'shop/auth.py'],
      [{ symbol: 'auth.py' }, 'shop/auth.py'],
      [{ symbol: 'shop.db' }, 'shop/db/__init__.py'],
      [{ symbol: 'save', file_path: 'tests' }, 'tests/test_models.py:Fake.save'],
      [{ symbol: 'save', file_path: '.\\tests\\test_models.py' }, 'tests/test_models.py:Fake.save'],
      [{ symbol: 'save', file_path: join(root, 'tests') }, 'tests/test_models.py:Fake.save'],
      [{ symbol: 'save', file_path: '**/test_*.py' }, 'tests/test_models.py:Fake.save'],
    ];
    for (const [input, id] of cases) {
      const { symbol } = await call('get_symbol_context', input);
      expect([input, symbol.id]).toEqual([input, id]);
    }
  });

  test('gives the candidates of an ambiguous name, the likeliest first, and answers for each', async () => {
    const project = await indexedProject(SHOP);
    const error = await failureOf(project.call('get_impact', { symbol: 'save' }));
    expect(error.code).toBe('ambiguous');
    expect(idsOf(error.candidates)).toEqual([
      'shop/db/models.py:Model.save',
      'shop/db/models.py:save',
      'tests/test_models.py:Fake.save',
    ]);
    expect(idsOf(error.answers)).toEqual(idsOf(error.candidates));
    for (const { id, text } of error.answers)
      expect(text).toBe(await project.text('get_impact', { symbol: id }));

    const toolbox = new Toolbox(project.registry, project.platform.log);
    const told = await toolbox.call('get_source_window', { symbol: 'save' }, { transport: 'mcp' });
    expect(told.isError).toBeUndefined();
    expect(told.content[0].text.match(/^== .*|def save/gm)).toEqual(
      idsOf(error.candidates).flatMap((id) => [`== ${id}`, 'def save']),
    );
  });

  test('suggests a similar name, and never answers about it', async () => {
    const { call } = await indexedProject(SHOP);
    for (const symbol of ['send', 'sendinvoice', 'sendInvocie', 'Mail.sendInvoice', 'x.ts:send']) {
      const error = await failureOf(call('analyze_relationships', { symbol, relation: 'callers' }));
      expect([symbol, error.code, idsOf(error.suggestions)]).toEqual([
        symbol,
        'not_found',
        ['web/billing.ts:sendInvoice'],
      ]);
    }
  });

  test('suggests a member of the class that was named before any other', async () => {
    const { call } = await indexedProject(`${SHOP}
  //- shop/disk.py
  def _sav(): pass
  def _save(): pass
  _sav(), _save(), _save()
`);
    for (const [symbol, meant] of [
      ['Model.sav', 'shop/db/models.py:Model.save'],
      ['Fake.sav', 'tests/test_models.py:Fake.save'],
      ['models.py:sav', 'shop/db/models.py:save'],
    ]) {
      const { suggestions } = await failureOf(call('get_impact', { symbol }));
      expect(suggestions[0].id).toBe(meant);
      expect(new Set(idsOf(suggestions)).size).toBe(suggestions.length);
    }
  });

  test('picks an overload by its parameters', async () => {
    const { call } = await indexedProject({
      'Pen.java': 'class Pen {\n void draw() {}\n void draw(int n, int m) {}\n}\n',
    });
    const lineOf = async (symbol) => (await call('get_impact', { symbol })).symbol.start_line;
    expect(await lineOf('Pen.draw()')).toBe(2);
    expect(await lineOf('Pen.draw(int, int)')).toBe(3);
    expect(await lineOf('draw(int,int)')).toBe(3);
  });

  test('treats wildcards, quotes and paths outside the repository as plain misses', async () => {
    const { call } = await indexedProject(SHOP);
    for (const symbol of ['%', 's_ve', "' OR 1=1 --", '::', '.', '../x.py:save', '/']) {
      const { code } = await failureOf(call('get_impact', { symbol }));
      expect([symbol, code]).toEqual([symbol, 'not_found']);
    }
  });

  test('says so when file_path is what is wrong', async () => {
    const { call } = await indexedProject(SHOP);
    const missing = await failureOf(call('get_impact', { symbol: 'auth', file_path: 'no.py' }));
    expect(missing.message).toContain('No indexed file matches');
    expect(idsOf(missing.suggestions)).toEqual(['shop/auth.py:auth']);
    const outside = await failureOf(call('get_impact', { symbol: 'auth', file_path: '../x' }));
    expect(outside.code).toBe('invalid_path');
  });
});

describe('find_symbol', () => {
  test('puts source before tests, then the more used, and filters', async () => {
    const { call } = await indexedProject(SHOP);
    const find = async (input) => idsOf((await call('find_symbol', input)).results);
    const [method, free, fake] = await find({ name: 'save' });
    expect([method, free, fake]).toEqual([
      'shop/db/models.py:Model.save',
      'shop/db/models.py:save',
      'tests/test_models.py:Fake.save',
    ]);
    expect(await find({ name: 'save', kind: 'method' })).toEqual([method, fake]);
    expect(await find({ name: 'save', include_tests: false })).toEqual([method, free]);
    expect(await call('find_symbol', { name: 'save', limit: 1, offset: 1 })).toMatchObject({
      results: [{ id: free }],
      total: 3,
    });
  });

  test('gives near names as suggestions, or as results when fuzzy', async () => {
    const { call, text } = await indexedProject(SHOP);
    const near = [{ id: 'shop/auth.py:verify_token' }];
    expect(await call('find_symbol', { name: 'verifyToken' })).toMatchObject({
      results: [],
      total: 0,
      suggestions: near,
    });
    for (const name of ['verifyToken', 'verfiy_token', 'token']) {
      expect((await call('find_symbol', { name, fuzzy: true })).results).toMatchObject(near);
    }
    expect(await text('find_symbol', { name: 'Model', kind: 'enum' })).toContain('filters');
  });
});

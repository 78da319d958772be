import { expect, test } from 'vitest';
import { splitUrl } from '../../../main/code/frameworks/reading/urls';
import { diagramOf } from '../../../main/code/analysis/http/topology/diagram';
import { Matcher } from '../../../main/code/analysis/http/topology/matcher';

const serviceOf = (id) => ({ id, name: id, repo_id: id, endpoints: 1 });

/** Routes are `service path`. Gives those that a GET from `web` matches, or why none does. */
function matched(url: string, ...routes: string[]) {
  const endpoints = routes.map((route) => {
    const [service, path] = route.split(' ');
    return { service, repo_id: service, method: 'GET', path, handler: { id: route } };
  });
  const services = [...new Set(endpoints.map(({ service }) => service))].map(serviceOf);
  const call = { service: 'web', repo_id: 'web', method: 'GET', caller: {}, ...splitUrl(url) };
  const found = new Matcher(services, endpoints).match(call);
  return typeof found === 'string'
    ? found
    : found.map(({ endpoint, confidence }) => `${endpoint.handler.id} ${confidence}`).join(', ');
}

test.each([
  ':id',
  '{id}',
  '<int:id>',
  '[id]',
  '{id:int}',
  ':id(\\d+)',
  '{id:[0-9]{1,3}}',
  ':id?',
  '<id>/',
])('a parameter may be spelled %s', (spelling) => {
  const route = `shop /Items/${spelling}`;
  expect(matched('/items/{sku}', route)).toBe(`${route} 0.85`);
  expect(matched('/items/7/?full=1', route)).toBe(`${route} 0.85`);
  expect(matched('/items/7/parts', route)).toBe('no_endpoint');
});

test.each([
  '*',
  '*rest',
  '[...rest]',
  '[[...rest]]',
  '<path:rest>',
  '{*rest}',
  '{rest...}',
  '{rest:path}',
])('a catch-all may be spelled %s', (spelling) =>
  expect(matched('/files/a/b', `shop /files/${spelling}`)).toContain(' 0.65'),
);

test.each([
  ['text beats a parameter', '/users/me', ['a /users/:id', 'a /users/me'], 'a /users/me 0.85'],
  ['a value is not text', '/users/{id}', ['a /users/me'], 'no_endpoint'],
  ['a base may hide a prefix', '{BASE}/users', ['a /api/v1/users'], 'a /api/v1/users 0.7'],
  ['a whole URL hides none', 'http://a/users', ['a /api/v1/users'], 'no_endpoint'],
  ['versions differ', '/api/v2/users', ['a /api/v1/users'], 'no_endpoint'],
  ['a gateway strips a name', '/api/cart/items', ['cart /items', 'b /items'], 'cart /items 0.8'],
  ['a host picks', 'http://user-service:80/ping', ['users /ping', 'b /ping'], 'users /ping 1'],
  ['a variable picks', '{USERS_API_URL}/ping', ['users /ping', 'b /ping'], 'users /ping 1'],
  ['a host rules out', 'http://users/ping', ['users /other', 'b /ping'], 'no_endpoint'],
  ['rivals share the doubt', '{base}/ping', ['a /ping', 'b /ping'], 'a /ping 0.6, b /ping 0.6'],
  [
    'a third party is not ours',
    'https://api.github.com/users/x',
    ['a /users/:id'],
    'external_host',
  ],
  ['a bare catch-all proves nothing', '{base}/{path}', ['a /*'], 'dynamic_path'],
])('%s', (_, url, routes, expected) => expect(matched(url, ...routes)).toBe(expected));

test('no name or path can break out of its label in the diagram', () => {
  const names = ['end', 'a"] --> b["<b>\n%%{init}`|;'];
  const match = {
    call: { service: names[0] },
    endpoint: { service: names[1], method: 'GET', path: '/"|<int:id>' },
    confidence: 0.5,
  };
  const { mermaid } = diagramOf(
    { services: names.map(serviceOf), matches: [match], unmatched: [] },
    9,
  );
  const withoutLabels = mermaid.replace(/"(?:[\w ./{}-]|#\d+;|<br\/>)+"/g, '');
  expect(withoutLabels).toBe('flowchart LR\n  s1[]\n  s2[]\n  s1 -.->|| s2');
});

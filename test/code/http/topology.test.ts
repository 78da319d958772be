import { renameSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { scratchProject, writeFiles } from '../../support/scratch';

async function indexedRepositories(projects: Record<string, string>) {
  const engine = await testEngine();
  const roots = {};
  for (const [repo_id, files] of Object.entries(projects)) {
    roots[repo_id] = scratchProject(files);
    await engine.call('index_directory', { path: roots[repo_id], repo_id, wait: true });
  }
  return { ...engine, roots };
}

const chain = {
  users: `
    //- main.py
    from fastapi import FastAPI
    app = FastAPI()
    def load(id): ...
    @app.get("/users/{user_id}")
    def read(user_id): load(user_id)
  `,
  orders: `
    //- app.js
    const app = require('express')();
    function owner(id) { return fetch(\`http://users:8000/users/\${id}\`); }
    function show(request) { owner(request.id); }
    app.get('/orders/:id', show);
  `,
  web: `
    //- page.ts
    function order(id) { return fetch(\`\${process.env.ORDERS_URL}/orders/\${id}\`); }
    function page() { order(1); }
    function pay() { fetch('https://pay.stripe.com/orders/1'); fetch('/nowhere'); }
  `,
};

test('calls are matched across repositories, with no repo_id, and follow saves', async () => {
  const { call, roots } = await indexedRepositories(chain);
  expect(await call('get_api_topology')).toMatchObject({
    links: [
      { from: 'orders', to: 'users', calls: 1, confidence: 1 },
      { from: 'web', to: 'orders', calls: 1, confidence: 1 },
    ],
    unmatched: [{ reason: 'no_endpoint' }, { reason: 'external_host' }],
  });
  expect((await call('get_api_topology', { service: 'users' })).total).toBe(1);
  await expect(call('get_api_topology', { service: 'usres' })).rejects.toMatchObject({
    code: 'not_found',
  });

  writeFiles(roots.users, { 'main.py': '@app.post("/users/{id}")\ndef write(id): ...\n' });
  expect((await call('get_api_topology')).unmatched[0]).toMatchObject({
    service: 'orders',
    reason: 'wrong_method',
  });
});

test('impact follows a chain of services, in both directions', async () => {
  const { call } = await indexedRepositories(chain);
  const namesIn = ({ service_callers }) =>
    service_callers.map(({ repo_id, name }) => `${repo_id} ${name}`);
  const impact = await call('get_impact', { repo_id: 'users', symbol: 'load' });
  expect(namesIn(impact)).toEqual([
    'orders owner',
    'orders show',
    'orders GET /orders/:id',
    'web order',
    'web page',
  ]);
  expect(impact.risk.level).toBe('medium');
  expect(namesIn(await call('get_symbol_context', { repo_id: 'users', symbol: 'read' }))).toEqual([
    'orders owner',
  ]);

  const downstream = await call('get_impact', {
    repo_id: 'web',
    symbol: 'page',
    direction: 'downstream',
  });
  expect(downstream.service_callees).toMatchObject([{ endpoint: { handler: { name: 'show' } } }]);
});

test('a repository whose folder is gone leaves the others their answer', async () => {
  const { call, roots } = await indexedRepositories(chain);
  renameSync(roots.orders, `${roots.orders}-moved`);
  onTestFinished(() => renameSync(`${roots.orders}-moved`, roots.orders));
  expect(await call('get_api_topology')).toMatchObject({ partial: true, total: 0 });
});

test('folders with a manifest are services of their own', async () => {
  const { call } = await indexedProject(`
    //- cart/package.json
    {}
    //- cart/src/app.js
    app.get('/items', (request, response) => fetch('http://stock/items'));
    //- stock/Dockerfile
    FROM scratch
    //- stock/app.js
    app.get('/items', (request, response) => {});
  `);
  const { services, links } = await call('get_api_topology');
  expect(services.map(({ name }) => name)).toEqual(['cart', 'stock']);
  expect(links).toMatchObject([{ from: services[0].id, to: services[1].id }]);
});

test('answers stay short with thousands of routes and calls, and give the totals', async () => {
  const each = (line) =>
    Array.from({ length: 1500 }, (_, n) => line(`${'long_'.repeat(12)}${n}`)).join('\n');
  const { text } = await indexedProject({
    'app.js': `function hub() {}\n${each((name) => `app.get('/${name}', () => hub());`)}`,
    'use.js': each((name) => `function ${name}() { fetch('/${name}'); fetch('/no/${name}'); }`),
  });
  const cases = [
    ['get_api_topology', {}, /of 1500[^]*of 1500/],
    ['get_service_diagram', {}, /1499 more/],
    ['list_processes', {}, /of 150\d.*offset/],
    ['get_symbol_context', { symbol: 'hub' }, /Callers over HTTP \(1500\)/],
    ['get_impact', { symbol: 'hub' }, /Endpoints.* \(1500\)/],
  ];
  for (const [name, input, total] of cases) {
    const answer = await text(name, input);
    expect(answer.length, name).toBeLessThan(12_000);
    expect(answer, name).toMatch(total);
  }
});

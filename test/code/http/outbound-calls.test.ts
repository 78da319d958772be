import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';

async function requestsIn(project: string) {
  const { call } = await indexedProject(project);
  const { results } = await call('find_api_calls');
  return results.map(
    ({ method, host, path, caller }) => `${caller.name}: ${method} ${host}${path}`,
  );
}

test('fetch and axios: constants are filled in, and a client brings its base URL', async () => {
  const requests = await requestsIn(`
    //- api.ts
    import axios from 'axios';
    export const api = axios.create({ baseURL: 'http://orders:8000/v1' });
    //- use.ts
    import { api } from './api';
    const BASE = process.env.USERS ?? 'http://users';
    function a(id) { return fetch(\`\${BASE}/users/\${id}?full=1\`, { method: 'DELETE' }); }
    function b(order) { return api.post<Order>('/orders/' + order.id, order); }
    function c(cache, host) { cache.get('/not/a/request'); return fetch(\`\${host}/ping\`); }
  `);
  expect(requests).toEqual([
    'a: DELETE http://users/users/{id}',
    'b: POST http://orders:8000/v1/orders/{id}',
    'c: GET {host}/ping',
  ]);
});

test('requests and httpx', async () => {
  const requests = await requestsIn(`
    //- a.py
    import requests
    URL = os.getenv("URL", "http://stock")
    def a(sku): requests.get(f"{URL}/items/{sku}")
    def b(n): requests.request("put", "http://stock/bins/%d" % n)
    def c(options): options.get("/not/a/request")
    //- b.py
    import httpx
    async def d(id):
        async with httpx.AsyncClient(base_url="http://mail/api") as client:
            await client.post("/send/{}".format(id))
  `);
  expect(requests).toEqual([
    'a: GET http://stock/items/{sku}',
    'b: PUT http://stock/bins/{n}',
    'd: POST http://mail/api/send/{id}',
  ]);
});

test('net/http and reqwest', async () => {
  const requests = await requestsIn(`
    //- a.go
    package a
    import ("fmt"; "net/http")
    func a(id int) {
      url := fmt.Sprintf("http://users/users/%d", id)
      http.NewRequest(http.MethodPatch, url, nil)
    }
    //- src/lib.rs
    const BASE: &str = "http://users";
    async fn b(client: reqwest::Client, id: u32) { client.get(format!("{}/users/{}", BASE, id)); }
  `);
  expect(requests).toEqual(['a: PATCH http://users/users/{id}', 'b: GET http://users/users/{id}']);
});

test('a base URL is followed into the file that it is imported from, and no other', async () => {
  const requests = await requestsIn(`
    //- web/config/urls.ts
    export const BASE_URL = 'http://users/v1';
    export const PING_URL = 'http://users/ping';
    //- web/a.ts
    import { BASE_URL, PING_URL } from './config/urls';
    function a(url) { fetch(\`\${BASE_URL}/users/\${url}\`); }
    function b() { fetch(PING_URL); }
    //- worker/c.ts
    import { BASE_URL } from 'elsewhere';
    const STOCK = process.env.STOCK_URL;
    function c() { fetch(BASE_URL + '/jobs'); }
    function d() { fetch(STOCK + '/bins'); }
  `);
  expect(requests).toEqual([
    'a: GET http://users/v1/users/{url}',
    'b: GET http://users/ping',
    'c: GET {BASE_URL}/jobs',
    'd: GET {STOCK_URL}/bins',
  ]);
});

test('generated clients, wrappers, and the clients of Spring and .NET', async () => {
  const requests = await requestsIn(`
    //- A.java
    class A {
      RestTemplate rest;
      void a(String id) { rest.getForObject("http://pets/pets/" + id, Pet.class); }
      void b() { web.post().uri("http://pets/pets"); }
    }
    //- B.cs
    class B { void c(HttpClient client, int id) { client.DeleteAsync($"/pets/{id}"); } }
    //- sdk.ts
    function d(options) { return (options.client ?? client).put({ url: '/pets/{id}' }); }
    function e() { return apiFetch('/pets', { method: 'POST' }); }
  `);
  expect(requests).toEqual([
    'a: GET http://pets/pets/{id}',
    'b: POST http://pets/pets',
    'c: DELETE /pets/{id}',
    'd: PUT /pets/{id}',
    'e: POST /pets',
  ]);
});

test("a mock server's handlers make no requests", async () => {
  const requests = await requestsIn(`
    //- handlers.ts
    import { http } from 'msw';
    export const handlers = [http.get('/teams', () => new Response())];
  `);
  expect(requests).toEqual([]);
});

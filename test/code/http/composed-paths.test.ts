import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { writeFiles } from '../../support/scratch';

const PROJECT = `
  //- node/paths.ts
  export const ROOT = '/api';
  export const PATHS = { ovens: \`\${ROOT}/ovens\` } as const;
  export const trays = '/trays';
  //- node/app.ts
  import express from 'express';
  import { PATHS, trays } from './paths';
  import { guard, SECRET_PREFIX } from 'elsewhere';
  const app = express();
  const racks = express.Router();
  const open = express.Router();
  const hidden = express.Router();
  app.get(PATHS.ovens, () => {});
  racks.get('/racks', () => {});
  open.get('/open', () => {});
  hidden.get('/hidden', () => {});
  app.use(trays, racks);
  app.use(guard, open);
  app.use(SECRET_PREFIX, hidden);
  //- node/koa.js
  const Router = require('@koa/router');
  const outer = new Router({ prefix: '/v1' });
  const inner = new Router();
  inner.post('/pans', () => {});
  outer.use('/koa', inner.routes());
  //- node/client.ts
  const fixed = { method: 'PUT' };
  function known() { fetch('/a', fixed); fetch('/b', { ...fixed, body: '' }); }
  function plain() { const options = { headers: {} }; fetch('/c', options); }
  function given(fixed) { fetch('/d', fixed); fetch('/e', { method: 'POST', ...fixed }); }
  function chosen(isNew) { fetch('/f', { method: isNew ? 'POST' : 'PUT' }); }
  function changed() { const init = {}; init.method = 'POST'; fetch('/g', init); }
  //- jvm/Paths.java
  interface Paths { String ROOT = "/v2"; String LOAVES = ROOT + "/loaves"; }
  //- jvm/Crud.java
  abstract class Crud { @GetMapping("/{id}") void show() {} }
  interface Unused { @GetMapping("/unused") void never(); }
  @FeignClient(name = "mill", path = "/flour") interface Mill { @PostMapping("/order") void order(); }
  //- jvm/Loaves.java
  @RestController @RequestMapping(Paths.LOAVES)
  class Loaves extends Crud { @PutMapping(path = Library.PATH, produces = "text/plain") void put() {} }
  //- jvm/Buns.java
  import jakarta.ws.rs.*;
  @Path("buns") class Buns { @POST void add() {} @Path("more") Object more() {} }
  //- jvm/Routes.kt
  import io.ktor.server.routing.*
  fun Route.pies() { get { } }
  fun Application.serve() {
    routing { route("/ktor") { authenticate("a") { pies() } } }
  }
  //- jvm/Tarts.kt
  const val TARTS = "/tarts"

  @RestController
  @RequestMapping(TARTS)
  class Tarts {
    @GetMapping(value = ["/one", "\${Paths.ROOT}/two"])
    fun list() {}
  }
  //- php/src/Tins.php
  <?php
  #[Route('/tins')]
  class Tins {
    const ALL = '/all';
    #[Route(self::ALL, name: 'all', methods: ['GET'])]
    function all() {}
  }
  //- dotnet/Base.cs
  [Route("api/[Controller]")] public abstract class Base : ControllerBase { [HttpGet("ping")] public void Ping() {} }
  static class Names { public const string All = "all"; }
  //- dotnet/Cakes.cs
  public class CakesController : Base { [HttpGet(Names.All, Name = "x")] public void All() {} }
  //- go/chi.go
  package shop
  import "github.com/go-chi/chi/v5"
  func serve() {
    r := chi.NewRouter()
    r.Route(rolls, func(r chi.Router) { r.Get("/{id}", show) })
  }
  //- go/paths.go
  package shop
  const rolls = "/rolls"
  //- py/urls.py
  from django.urls import include, path
  extra = [path("tarts/", view)]
  more = [path("more/", view)]
  urlpatterns = [path("shop/", include(extra))] + more
  //- php/bootstrap/app.php
  <?php Application::configure()->withRouting(api: __DIR__.'/../routes/api.php');
  //- php/routes/api.php
  <?php
  Route::group(['prefix' => 'v3'], function () {
    Route::middleware('auth')->prefix('in')->group(function () {
      Route::apiResource('jars', JarController::class)->only(['show']);
    });
  });
`;

test('paths are put together from constants, bases and groups, or say that they are not whole', async () => {
  const { call, text, root } = await indexedProject(PROJECT);
  const endpoints = async () =>
    (await call('find_api_endpoints')).results
      .map(({ method, path, path_partial }) => `${method} ${path}${path_partial ? ' partly' : ''}`)
      .sort();
  expect(await endpoints()).toEqual([
    'ANY /more/',
    'ANY /shop/tarts/',
    'GET /api/Cakes/all',
    'GET /api/Cakes/ping',
    'GET /api/ovens',
    'GET /api/v3/in/jars/{jar}',
    'GET /ktor',
    'GET /open',
    'GET /rolls/{id}',
    'GET /tarts/one',
    'GET /tarts/v2/two',
    'GET /tins/all',
    'GET /trays/racks',
    'GET /v2/loaves/{id}',
    'GET /{SECRET_PREFIX}/hidden partly',
    'POST /buns',
    'POST /v1/koa/pans',
    'PUT /v2/loaves/{PATH} partly',
  ]);
  expect(await text('find_api_endpoints')).toContain('/v2/loaves/{PATH} (path only partly known)');

  const { results } = await call('find_api_calls');
  expect(results.map(({ method, path }) => `${path} ${method}`).sort()).toEqual([
    '/a PUT',
    '/b PUT',
    '/c GET',
    '/d ANY',
    '/e ANY',
    '/f ANY',
    '/flour/order POST',
    '/g ANY',
  ]);

  writeFiles(root, {
    'jvm/Paths.java': 'interface Paths { String ROOT = "/v9"; String LOAVES = ROOT + "/loaves"; }',
  });
  await expect.poll(endpoints).toContain('GET /v9/loaves/{id}');
});

import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { writeFiles } from '../../support/scratch';

/** Each endpoint as `METHOD path handler`, sorted. An inline handler reads `inline`. */
async function endpointsIn(project: Awaited<ReturnType<typeof indexedProject>> | string) {
  const { call } = typeof project === 'string' ? await indexedProject(project) : project;
  const { results } = await call('find_api_endpoints');
  return results
    .map(({ method, path, handler }) => {
      return `${method} ${path} ${handler.kind === 'endpoint' ? 'inline' : handler.qualified_name}`;
    })
    .sort();
}

const express = `
  //- app.js
  const express = require('express');
  const users = require('./users');
  const { makeAdmin } = require('./admin');
  const app = express();
  const API = '/api';
  app.get('env');
  app.get('/health', (req, res) => res.send(check()));
  app.use(API + '/users', express.json(), users);
  app.use('/admin', makeAdmin());
  function check() {}
  //- users.js
  const router = require('express').Router();
  function list() {}
  function show() {}
  router.get('/', list);
  router.route('/:id').get(auth, wrap(show)).delete(() => {});
  module.exports = router;
  //- admin.ts
  import { Router } from 'express';
  export function makeAdmin(): Router {
    const router: Router = Router();
    router.post('/reset', () => {});
    return router;
  }
`;

test('Express: routers are followed across files, factories and chains', async () => {
  expect(await endpointsIn(express)).toEqual([
    'DELETE /api/users/:id inline',
    'GET /api/users list',
    'GET /api/users/:id show',
    'GET /health inline',
    'POST /admin/reset inline',
  ]);
});

test('an endpoint is a symbol that owns the calls of its inline handler', async () => {
  const { call } = await indexedProject(express);
  const { results } = await call('analyze_relationships', { symbol: 'check', relation: 'callers' });
  expect(results).toMatchObject([{ kind: 'endpoint', name: 'GET /health' }]);
});

test('a prefix changed in one file moves the routes of another', async () => {
  const project = await indexedProject(express);
  writeFiles(project.root, { 'app.js': "app.use('/v2', require('./users'));" });
  expect(await endpointsIn(project)).toContain('GET /v2/:id show');
});

test('Fastify: plugins take the prefix that they are registered with', async () => {
  const endpoints = await endpointsIn(`
    //- app.ts
    import Fastify from 'fastify';
    import orders from './orders';
    const app = Fastify();
    app.register(async (v1) => { v1.get('/ping', async () => 'pong'); v1.register(orders, { prefix: '/orders' }); }, { prefix: '/v1' });
    //- orders.ts
    function create() {}
    export default async function (fastify) {
      fastify.get('/:id', { schema: {} }, async () => {});
      fastify.route({ method: ['POST', 'PUT'], url: '/', handler: create });
    }
  `);
  expect(endpoints).toEqual([
    'GET /v1/orders/:id inline',
    'GET /v1/ping inline',
    'POST /v1/orders create',
    'PUT /v1/orders create',
  ]);
});

test('Fastify: an autoloaded plugin is served under its folders', async () => {
  const endpoints = await endpointsIn(`
    //- src/app.ts
    export default async function (fastify) {
      fastify.register(AutoLoad, { dir: join(__dirname, 'routes'), options: { prefix: '/v1' } });
    }
    //- src/routes/tasks/_id/index.ts
    export default async function (fastify) { fastify.get('/', async () => {}); }
  `);
  expect(endpoints).toEqual(['GET /v1/tasks/:id inline']);
});

test('Hono, NestJS, Next.js and SvelteKit', async () => {
  const endpoints = await endpointsIn(`
    //- hono/app.ts
    import { Hono } from 'hono';
    const books = new Hono().get('/', (c) => c.text('')).post('/:id', (c) => c.text(''));
    new Hono().basePath('/h').route('/books', books);
    //- nest/main.ts
    app.setGlobalPrefix('n');
    //- nest/cats.ts
    @Controller('cats')
    export class Cats {
      @Get(':id')
      one(@Param('id') id) {}
      @Post()
      add() {}
    }
    //- web/app/(shop)/api/cart/[id]/route.ts
    export async function GET() {}
    //- web/pages/api/old/index.ts
    export default function old() {}
    //- kit/src/routes/items/[slug]/+server.ts
    export const DELETE = () => {};
  `);
  expect(endpoints).toEqual([
    'ANY /api/old old',
    'DELETE /items/[slug] DELETE',
    'GET /api/cart/[id] GET',
    'GET /h/books inline',
    'GET /n/cats/:id Cats.one',
    'POST /h/books/:id inline',
    'POST /n/cats Cats.add',
  ]);
});

test('FastAPI and Flask: prefixes add up, or are replaced on registering', async () => {
  const endpoints = await endpointsIn(`
    //- fast/main.py
    from fastapi import FastAPI
    from . import users
    app = FastAPI()
    app.include_router(users.router, prefix="/api/v1")
    //- fast/users.py
    from fastapi import APIRouter
    router = APIRouter(prefix="/users")
    @router.get("/{user_id}")
    async def read(user_id: int): ...
    //- flask_app/__init__.py
    from flask import Flask
    def create_app():
        app = Flask(__name__)
        from .blog import bp
        app.register_blueprint(bp, url_prefix="/news")
    //- flask_app/blog.py
    from flask import Blueprint
    bp = Blueprint("blog", __name__, url_prefix="/blog")
    @bp.route("/<int:id>", methods=["GET", "POST"])
    def post(id): ...
  `);
  expect(endpoints).toEqual([
    'GET /api/v1/users/{user_id} read',
    'GET /news/<int:id> post',
    'POST /news/<int:id> post',
  ]);
});

test('Django: includes, regular expressions, class-based views and view sets', async () => {
  const endpoints = await endpointsIn(`
    //- site_/urls.py
    urlpatterns = [path('shop/', include('shop.urls')), path('loop/', include('site_.urls'))]
    //- shop/urls.py
    from rest_framework.routers import DefaultRouter
    from . import views
    router = DefaultRouter()
    router.register('tags', views.Tags)
    urlpatterns = [
        path('<int:pk>/', views.Detail.as_view()),
        path('old/', include([re_path(r'^(?P<year>[0-9]{4})/$', login_required(views.year))])),
        path('api/', include(router.urls)),
    ]
    //- shop/views.py
    class Detail: ...
    class Tags: ...
    def year(request): ...
  `);
  expect(endpoints).toEqual([
    'ANY /shop/<int:pk>/ Detail',
    'ANY /shop/api/tags/ Tags',
    'ANY /shop/api/tags/<pk>/ Tags',
    'ANY /shop/old/<year>/ year',
  ]);
});

test('net/http and Gin: groups reach the functions that they are passed to', async () => {
  const endpoints = await endpointsIn(`
    //- go.mod
    module example.test/shop
    //- main.go
    package main
    import ("net/http"; "github.com/gin-gonic/gin"; "example.test/shop/users")
    func item(w http.ResponseWriter, r *http.Request) {}
    func main() {
      api := http.NewServeMux()
      api.HandleFunc("GET /items/{id}", item)
      http.Handle("/api/", http.StripPrefix("/api", api))
      r := gin.Default()
      v1 := r.Group("/v1")
      users.Register(v1.Group("/users"))
    }
    //- users/users.go
    package users
    import "github.com/gin-gonic/gin"
    func create(c *gin.Context) {}
    func Register(group *gin.RouterGroup) { group.POST("/:id", create) }
  `);
  expect(endpoints).toEqual(['GET /api/items/{id} item', 'POST /v1/users/:id create']);
});

test('Spring and ASP.NET', async () => {
  const endpoints = await endpointsIn(`
    //- Pets.java
    @RestController
    @RequestMapping("/pets")
    class Pets {
      @GetMapping(value = "/{id}", produces = "text/plain")
      Pet one(@PathVariable int id) { return null; }
      @RequestMapping(path = {"/a", "/b"}, method = RequestMethod.PUT)
      void two() {}
    }
    //- Orders.cs
    [Route("api/[controller]")]
    class OrdersController {
      [HttpGet("{id}")]
      public void One(int id) {}
      [HttpPost]
      [Route("bulk")]
      public void Bulk() {}
    }
    //- Program.cs
    var todos = app.MapGroup("/todos");
    todos.MapDelete("/{id}", (int id) => id);
  `);
  expect(endpoints).toEqual([
    'DELETE /todos/{id} inline',
    'GET /api/Orders/{id} OrdersController.One',
    'GET /pets/{id} Pets.one',
    'POST /api/Orders/bulk OrdersController.Bulk',
    'PUT /pets/a Pets.two',
    'PUT /pets/b Pets.two',
  ]);
});

test('Axum: a nested router may come from a function', async () => {
  const endpoints = await endpointsIn(`
    //- src/main.rs
    use axum::{routing::get, Router};
    async fn list() {}
    async fn create() {}
    fn users() -> Router { Router::new().route("/", get(list).post(create)).layer(trace()) }
    fn api() -> Router { Router::new().nest("/users", users()).nest("/x", Router::new()) }
    fn main() { let app = Router::new().nest("/v1", api()); }
  `);
  expect(endpoints).toEqual(['GET /v1/users list', 'POST /v1/users create']);
});

test('Rails: namespaces and nested resources', async () => {
  const endpoints = await endpointsIn(`
    //- config/routes.rb
    Rails.application.routes.draw do
      root 'home#index'
      namespace :admin do
        resources :posts, only: [:show] do
          post :publish, on: :member
          resources :comments, only: %i[index]
        end
      end
    end
    //- app/controllers/admin/posts_controller.rb
    module Admin
      class PostsController
        def show; end
        def publish; end
      end
    end
  `);
  expect(endpoints).toEqual([
    'GET / inline',
    'GET /admin/posts/:id Admin.PostsController.show',
    'GET /admin/posts/:post_id/comments inline',
    'POST /admin/posts/:id/publish Admin.PostsController.publish',
  ]);
});

test('Rails: a path may name its action, and an action is no password', async () => {
  const endpoints = await endpointsIn(`
    //- config/routes.rb
    Rails.application.routes.draw do
      post '/logins/check'
      get '/reset_password' => 'logins#reset_password'
    end
    //- app/controllers/logins_controller.rb
    class LoginsController
      def check; end
      def reset_password; end
    end
  `);
  expect(endpoints).toEqual([
    'GET /reset_password LoginsController.reset_password',
    'POST /logins/check LoginsController.check',
  ]);
});

test('a prefix may be a setting from another file', async () => {
  const endpoints = await endpointsIn(`
    //- core/config.py
    class Settings:
        API_V1_STR: str = "/api/v1"
    settings = Settings()
    //- main.py
    from fastapi import APIRouter, FastAPI
    from core.config import settings
    router = APIRouter()
    @router.get("/items")
    def items(): ...
    FastAPI().include_router(router, prefix=settings.API_V1_STR)
  `);
  expect(endpoints).toEqual(['GET /api/v1/items items']);
});

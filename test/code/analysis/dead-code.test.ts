import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';

async function deadIn(project: string, input = {}) {
  const { call } = await indexedProject(project);
  const { results } = await call('find_dead_code', input);
  return results.map(({ qualified_name }) => qualified_name).sort();
}

test('callbacks, JSX, tables and constructors are uses; recursion and comments are not', async () => {
  const dead = await deadIn(`
    //- list.tsx
    const tidy = (s) => s.trim();
    const Badge = () => <b />;
    function looked() {}
    const TABLE = { looked };
    // Nothing calls orphan.
    function orphan() { orphan(); }
    class Unused { method() {} }
    export function List(rows) { return [<Badge />, rows.map(tidy), TABLE]; }
    //- kettle.py
    class Kettle:
        def __init__(self): ...
        def _descale(self): ...
    def forgotten(): ...
    Kettle()
  `);
  expect(dead).toEqual(['Kettle._descale', 'Unused', 'forgotten', 'orphan']);
});

test('whatever may be reached in a way that the graph cannot see is left out', async () => {
  const dead = await deadIn(`
    //- app.py
    from library import View, task
    __all__ = ['listed']
    def listed(): ...
    def main(): ...
    @task
    def nightly(): ...
    def by_string(): ...
    class Oven:
        def heat(self): ...
        def cool(self): ...
    class Page(View):
        def dispatch(self): ...
    def bake(o): o.heat(); later(o.cool); getattr(o, 'by_string')
    bake(None), Oven(), Page()
  `);
  expect(dead).toEqual([]);
});

test('what many plugins define and nothing calls is a hook', async () => {
  const plugins = Array.from({ length: 8 }, (_, at) => `//- plugins/p${at}.py\ndef on_load(): ...`);
  const dead = await deadIn(`${plugins.join('\n')}\ndef forgotten(): ...`);
  expect(dead).toEqual(['forgotten']);
});

test("a mixin's method that replaces one of another base is left out", async () => {
  const dead = await deadIn(`
    //- parts.py
    class Base:
        def add(self): self._combine()
        def _combine(self): ...
    class Mixin:
        def _combine(self): ...
        def _forgotten(self): ...
    class Both(Mixin, Base): ...
    Both().add()
  `);
  expect(dead).toEqual(['Mixin._forgotten']);
});

test('exports count as used unless the caller says that there are no outside users', async () => {
  const project = '//- a.ts\nexport function offered() {}';
  expect(await deadIn(project)).toEqual([]);
  expect(await deadIn(project, { include_exported: true })).toEqual(['offered']);
});

test('what a runtime or a framework finds by its name or place is in use', async () => {
  const dead = await deadIn(`
    //- pyproject.toml
    [project.scripts]
    shop = "shop.cli:launch"
    //- shop/cli.py
    def launch(): ...
    def forgotten(): ...
    def downgrade(): ...
    //- shop/settings.py
    SECRET_KEY = 'key'
    //- shop/apps.py
    from django.apps import AppConfig
    class Shop(AppConfig): ...
    //- shop/forms.py
    class Form:
        class Meta: ...
    Form()
    //- shop/alembic/versions/first.py
    def downgrade(): ...
    //- router.ts
    export {};
    declare module 'router' { interface Register {} }
    //- Tool.java
    class Tool { public static void main(String[] arguments) {} }
    //- main.go
    package main
    func init() {}
  `);
  expect(dead).toEqual(['downgrade', 'forgotten']);
});

test("neither a patch to a library nor a nameless object's method is dead", async () => {
  const dead = await deadIn(`
    //- lib/patches.rb
    module Net
      class HTTP
        def conn_address; end
      end
    end
    def forgotten; end
    //- config/initializers/scanner.rb
    class Scanner
      def self.quit; end
    end
    //- plopfile.cjs
    module.exports = { prompts: [{ when: () => true }] };
  `);
  expect(dead).toEqual(['forgotten']);
});

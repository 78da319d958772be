import { expect, test } from 'vitest';
import { callsIn, edgesIn, outlineOf } from '../../support/resolve';

test('lists classes, traits, enums, functions and constants', async () => {
  const outline = await outlineOf(`
    //- a.php
    <?php
    const LIMIT = 3;
    trait Logs { private $log; function writeLine() {} }
    enum State { case Open; }
    if (!function_exists('tax')) { function tax() {} }
  `);
  expect(outline).toEqual([
    'constant LIMIT 2-2',
    'trait Logs 3-3',
    'method Logs.writeLine 3-3',
    'enum State 4-4',
    'function tax 5-5',
    'field Logs.log 3-3',
    'enum_member State.Open 4-4',
  ]);
});

test('follows namespaces and every form of use, in any letter case', async () => {
  const project = String.raw`
    //- lib.php
    <?php
    namespace Shop\Rates { class Tax { static function getRate() {} } function fee() {} }
    namespace { function helper() {} }
    //- app.php
    <?php
    namespace App;
    use Shop\Rates\{Tax as Vat, function fee};
    use Shop\Rates;
    require __DIR__ . '/lib.php';
    function main() { vat::GETRATE(); FEE(); Rates\fee(); \Shop\Rates\Tax::getRate(); helper(); strlen(''); }
  `;
  expect(
    (await callsIn(project)).map((call) => call.replace('app.php:main -> lib.php:', '')),
  ).toEqual(['Tax.getRate', 'Tax.getRate', 'fee', 'fee', 'helper']);
  expect(await edgesIn(project, 'imports')).toEqual([
    'app.php -> lib.php',
    'app.php -> lib.php:Tax',
    'app.php -> lib.php:fee',
  ]);
});

test('a call through an injected property reaches the interface, which is overridden', async () => {
  const project = `
    //- a.php
    <?php
    interface Store { function save(); }
    class Sql implements Store { function save() {} }
    class Shop {
      private $old;
      function __construct(private Store $promoted, Store $old) { $this->old = $old; }
      function f() { $this->promoted->save(); $this->old?->save(); }
    }
  `;
  expect(await callsIn(project)).toEqual(Array(2).fill('a.php:Shop.f -> a.php:Store.save'));
  expect(await edgesIn(project, 'overrides')).toEqual(['a.php:Sql.save -> a.php:Store.save']);
  expect(await edgesIn(project, 'implements')).toEqual(['a.php:Sql -> a.php:Store']);
});

test('finds members through traits, self, static and parent', async () => {
  const calls = await callsIn(`
    //- a.php
    <?php
    trait Logs { function log() {} }
    class Base { function log() {} static function make(): static {} }
    class Sub extends Base {
      use Logs { log as note; }
      function own() {}
      function f() { $this->log(); $this->note(); parent::log(); self::make()->own(); new static(); }
    }
  `);
  expect(calls.map((call) => call.replace('a.php:Sub.f -> a.php:', ''))).toEqual([
    'Base.log',
    'Base.make',
    'Logs.log',
    'Logs.log',
    'Sub',
    'Sub.own',
  ]);
});

test.each([
  '$documented->heat();',
  'foreach (all() as $key => $each) { $each->heat(); }',
  'if ($any instanceof Oven) { $any->heat(); }',
  'if (!$any instanceof Oven) { return; } $any->heat();',
  '/** @var Oven $cast */\n$cast = $any; $cast->heat();',
  '$any = new Oven(); $go = function () use ($any) { $any->heat(); };',
  '$go = fn (Oven $oven) => $oven->heat();',
])('knows the receiver in %s', async (statement) => {
  const all = '/** @return array<string, Oven> */\nfunction all(): array {}';
  const user = `/** @param Oven|null $documented */\nfunction f($documented, $any) {\n${statement}\n}`;
  const calls = await callsIn({
    'a.php': `<?php\nclass Oven { function heat() {} }\n${all}\n${user}`,
  });
  expect(calls.filter((call) => call.includes('heat'))).toEqual(['a.php:f -> a.php:Oven.heat']);
});

test('a function sees no outer variable, and a callable is a reference', async () => {
  const project = `
    //- a.php
    <?php
    class Oven { function heatUp() {} function f() { usort($a, [$this, 'heatUp']); } }
    $oven = new Oven();
    function g() { $oven->heatUp(); }
  `;
  expect(await callsIn(project)).toEqual(['a.php -> a.php:Oven', 'a.php:g -> ?heatUp']);
  expect(await edgesIn(project, 'references')).toEqual(['a.php:Oven.f -> a.php:Oven.heatUp']);
});

import { describe, expect, test } from 'vitest';
import { callsIn, edgesIn, factsOf, outlineOf } from '../../support/resolve';

describe('symbols', () => {
  test('lists modules, classes, constants, attributes and both kinds of method', async () => {
    const outline = await outlineOf(`
      //- shop.rb
      module Shop
        LIMIT = 3
        module Priced; def price = 1; end
        class Cart
          attr_accessor :items
          def total; end
          def self.total; end
          class << self; def empty; end; end
        end
      end
    `);
    expect(outline).toEqual([
      'namespace Shop 1-10',
      'constant Shop.LIMIT 2-2',
      'trait Shop.Priced 3-3',
      'method Shop.Priced.price 3-3',
      'class Shop.Cart 4-9',
      'method Shop.Cart.items 5-5',
      'method Shop.Cart.total 6-6',
      'method Shop.Cart.total(self) 7-7',
      'method Shop.Cart.empty(self) 8-8',
    ]);
  });

  test('gives signatures, docs and visibility', async () => {
    const text = 'class A\n  # Adds.\n  def add(n)\n    n\n  end\n  private\n  def hide; end\nend';
    expect((await factsOf('a.rb', text)).symbols.slice(2)).toMatchObject([
      { signature: 'def add(n)', doc: 'Adds.', exported: true },
      { exported: false },
    ]);
  });
});

test('follows each way of requiring a file', async () => {
  const project = {
    'lib/shop/cart.rb': '',
    'lib/shop/json.rb': '',
    'a.rb': "require 'shop/cart'\nrequire 'json'",
    'b.rb': "require_relative 'lib/shop/cart'",
    'bin/c.rb': "require File.expand_path('../../lib/shop/cart', __FILE__)",
    'd.rb': "module Shop; autoload :Cart, 'shop/cart'; end",
  };
  expect(await edgesIn(project, 'imports')).toEqual(
    ['a.rb', 'b.rb', 'bin/c.rb', 'd.rb:Shop'].map((from) => `${from} -> lib/shop/cart.rb`),
  );
});

test('looks a constant up from the inside out', async () => {
  const calls = await callsIn({
    'a.rb': 'class Cart; end\nmodule Shop; class Cart; end; end',
    'b.rb': 'module Shop; class Till; def inner = Cart.new; def outer = ::Cart.new; end; end',
    'c.rb': 'class Shop::Desk; def flat = Cart.new; def named = Shop::Cart.new; end',
  });
  expect(calls).toEqual([
    'b.rb:Shop.Till.inner -> a.rb:Shop.Cart',
    'b.rb:Shop.Till.outer -> a.rb:Cart',
    'c.rb:Shop.Desk.flat -> a.rb:Cart',
    'c.rb:Shop.Desk.named -> a.rb:Shop.Cart',
  ]);
});

test('a reopened class is one class', async () => {
  const calls = await callsIn({
    'a.rb': 'class Base; def save; end; end\nclass Cart < Base; def add; end; end',
    'b.rb': 'class Cart; def fill; add; save; end; end',
    'c.rb': 'def run(cart = Cart.new); cart.fill; end',
  });
  expect(calls).toEqual(
    expect.arrayContaining([
      'b.rb:Cart.fill -> a.rb:Base.save',
      'b.rb:Cart.fill -> a.rb:Cart.add',
      'c.rb:run -> b.rb:Cart.fill',
    ]),
  );
});

test('searches prepended modules, the class, included modules and the superclass', async () => {
  const project = `
    //- a.rb
    module Loud; def ring; end; end
    module Soft; def hum; end; end
    module Finding; def find; end; end
    class Base; def hum; end; end
    class Bell < Base
      prepend Loud
      include Soft
      extend Finding
      def ring; end
      def hum = super
    end
    def run; Bell.new.ring; Bell.find; end
  `;
  expect(await callsIn(project)).toEqual([
    'a.rb:Bell.hum -> a.rb:Soft.hum',
    'a.rb:run -> a.rb:Bell',
    'a.rb:run -> a.rb:Finding.find',
    'a.rb:run -> a.rb:Loud.ring',
  ]);
  expect(await edgesIn(project, 'extends')).toEqual(['a.rb:Bell -> a.rb:Base']);
  expect(await edgesIn(project, 'overrides')).toContain('a.rb:Bell.hum -> a.rb:Soft.hum');
});

test('keeps the methods of a class apart from those of its instances', async () => {
  const calls = await callsIn(`
    //- a.rb
    class Job
      def initialize; end
      def self.run = new.run
      def run = self.class.run
      def title; end
    end
    module Util; module_function; def tidy; end; end
    Job.title; Util.tidy
  `);
  expect(calls).toEqual([
    'a.rb -> ?title',
    'a.rb -> a.rb:Util.tidy',
    'a.rb:Job.run -> a.rb:Job.run(self)',
    'a.rb:Job.run(self) -> a.rb:Job.initialize',
    'a.rb:Job.run(self) -> a.rb:Job.run',
  ]);
});

test.each([
  ['an instance variable', 'def initialize; @bell = Bell.new; end; def open = @bell.ring'],
  [
    'an attribute',
    'attr_reader :bell; def initialize; @bell = Bell.new; end; def open = bell.ring',
  ],
  ['a memoised method', 'def bell = @bell ||= Bell.new; def open = bell&.ring'],
  ['a local that hides a method', 'def bell = 1; def open; bell = Bell.new; bell.ring; end'],
  ['a block parameter', 'def open = [Bell.new].each { |bell| bell.ring }'],
  ['a symbol as a block', 'def open = [Bell.new].map(&:ring)'],
  ['an alias', 'def open = Bell.new.chime'],
])('types a receiver through %s', async (_, body) => {
  const calls = await callsIn({
    'bell.rb': 'class Bell; def ring; end; alias chime ring; end',
    'door.rb': `class Door; ${body}; end`,
  });
  expect(calls).toContain('door.rb:Door.open -> bell.rb:Bell.ring');
});

test('does not guess at an unknown receiver, and survives a cycle of bases', async () => {
  const calls = await callsIn({
    'a.rb':
      'class A < B; def ring; end; end\nclass B < A; def go(x); x.ring; puts 1; lost; end; end',
  });
  expect(calls).toEqual(['a.rb:B.go -> ?lost', 'a.rb:B.go -> ?ring']);
});

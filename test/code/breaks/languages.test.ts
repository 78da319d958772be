import { expect, test } from 'vitest';
import { git, writeFiles } from '../../support/scratch';
import { committed } from './support';

test('TypeScript', async () => {
  const { afterEdit, after, edit, remove, root } = await committed(`
    //- tax.ts
    export function rate(land: string) { return land.length; }
    export interface Levy { due(net: number): number; }
    export default function zero() { return 0; }
    export const Badge = () => null;
    //- cart.tsx
    import zero, { rate, Badge, type Levy } from './tax';
    export class Vat implements Levy {
      due(net: number) { return net * rate('de'); }
    }
    export function total(vat: Vat) { return vat.due(zero()); }
    export const view = () => <Badge />;
  `);
  expect(await afterEdit('tax.ts', 'rate', 'share')).toEqual([
    'cart.tsx:1 renamed share',
    'cart.tsx:3 renamed share',
  ]);
  expect(await afterEdit('tax.ts', 'land: string', 'land: string, year: number')).toEqual([
    'cart.tsx:3 signature function rate(land: string, year: number)',
  ]);
  expect(await afterEdit('tax.ts', 'land: string', 'land: string, year = 1')).toEqual([]);
  expect(await afterEdit('tax.ts', '() =>', '(props: object) =>')).toEqual([]);
  expect(await afterEdit('tax.ts', 'export function', 'function')).toEqual([
    'cart.tsx:1 import',
    'cart.tsx:3 import',
  ]);
  expect(await afterEdit('tax.ts', 'export default', 'export')).toEqual(['cart.tsx:1 import']);
  expect(await afterEdit('tax.ts', 'number; }', 'number; name(): string; }')).toEqual([
    'cart.tsx:2 override name(): string',
  ]);
  expect(await afterEdit('tax.ts', 'number; }', 'number; name?(): string; }')).toEqual([]);
  expect(await afterEdit('tax.ts', 'due(net: number)', 'due()')).toEqual([
    'cart.tsx:3 override due(): number',
  ]);
  expect(await afterEdit('cart.tsx', 'vat.due(', 'vat.owed(')).toEqual(['cart.tsx:5 removed']);
  expect(await afterEdit('cart.tsx', "rate('de')", 'rate()')).toEqual([
    'cart.tsx:3 signature function rate(land: string)',
  ]);
  expect(await after(() => remove('tax.ts'))).toContain('cart.tsx:1 import');
  expect(await after(() => git(root, 'mv', 'tax.ts', 'levy.ts'))).toContain(
    'cart.tsx:1 import levy.ts',
  );
  const move = () => {
    edit('tax.ts', /^.*\n/, '');
    writeFiles(root, { 'rate.ts': 'export function rate(land: string) { return land.length; }\n' });
  };
  expect(await after(move)).toEqual([
    'cart.tsx:1 moved rate.ts:rate',
    'cart.tsx:3 moved rate.ts:rate',
  ]);
  const imports =
    "import './none';\nimport './look.css';\nimport 'react';\nimport './built/api';\nimport { nil } from './tax';\n";
  const files = { 'new.ts': imports, 'look.css': 'a {}\n', '.gitignore': 'built\n' };
  expect(await after(() => writeFiles(root, files))).toEqual([
    'new.ts:1 import',
    'new.ts:5 import',
  ]);
});

test('Python, with a class that extends a library', async () => {
  const { afterEdit, after, edit, remove, root } = await committed(`
    //- shop/__init__.py
    //- shop/models.py
    from django.db import models

    class Order(models.Model):
        def total_price(self, net, rate=1):
            return net * rate

        def save(self):
            super().save()
    //- shop/views.py
    from shop.models import Order

    def show(given):
        order = Order()
        order.save()
        order.total_price(1, rate=2)
        Order.total_price(order, 1)
        return given.total_price(1)
    //- shop/order.html
    <p>{{ order.total_price }}</p>
  `);
  const models = 'shop/models.py';
  expect(await afterEdit(models, 'total_price', 'amount')).toEqual([
    'shop/views.py:6 renamed amount',
    'shop/views.py:7 renamed amount',
    'shop/order.html:1 mention? amount',
    'shop/views.py:8 renamed? amount',
  ]);
  expect(await afterEdit(models, /\n {4}def save[^]*/, '')).toEqual([]);
  expect(await afterEdit(models, 'rate=1', 'rate=1, land=None')).toEqual([]);
  expect(await afterEdit(models, 'rate=1', '*, rate=1, **more')).toEqual([]);
  expect(await afterEdit(models, 'rate=1', 'share=1')).toEqual([
    'shop/views.py:6 signature def total_price(self, net, share=1)',
  ]);
  expect(await afterEdit(models, 'rate=1', 'rate=1, *, land')).toHaveLength(2);
  expect(await afterEdit('shop/views.py', 'order.save()', 'order.delete()')).toEqual([]);
  expect(await afterEdit('shop/views.py', 'order.save()', 'notify()')).toEqual([
    'shop/views.py:5 removed',
  ]);
  expect(await after(() => remove(models))).toContain('shop/views.py:1 import');
  const imports =
    'import numpy\nfrom shop.none import a\nfrom .models import Nil\ntry:\n    import shop.extra\nexcept ImportError:\n    pass\n';
  expect(await after(() => writeFiles(root, { 'shop/new.py': imports }))).toEqual([
    'shop/new.py:2 import',
    'shop/new.py:3 import',
  ]);
  const toLibrary = () => {
    remove(models);
    edit('shop/views.py', 'shop.models', 'orders');
  };
  expect((await after(toLibrary)).filter((each) => !each.includes('?'))).toEqual([]);
});

test('new Python code is not blamed for what is made at run time', async () => {
  const { after, root } = await committed(`
    //- style.py
    class Style:
        def plain(self):
            pass

    def make():
        style = Style()
        setattr(style, 'loud', print)
        return style
    //- mail.py
    from typing import overload

    class Widget:
        @overload
        def show(self, a): ...
        @overload
        def show(self, a, b=1, c=2): ...
        def show(self, a, b=1, c=2):
            pass

    class Field:
        widget = Widget
  `);
  const code =
    'import mail, style\nstyle.make().loud()\nprint(mail.outbox)\nmail.Field().widget.show(1)\nmail.Widget().show(1, c=3)\nmail.Widget().hide()\n';
  expect(await after(() => writeFiles(root, { 'new.py': code }))).toEqual(['new.py:6 removed']);
});

test('Go', async () => {
  const { afterEdit, after, remove } = await committed(`
    //- go.mod
    module example.invalid/shop
    //- tax/tax.go
    package tax

    type Levy interface{ Due(net int) int }
    type Vat struct{}

    func (Vat) Due(net int) int { return net }
    func Rate(land string, year int) int { return year }
    func Place() (string, int) { return "de", 1 }
    //- main.go
    package main

    import "example.invalid/shop/tax"

    func main() {
    	tax.Rate("de", 1)
    	tax.Rate(tax.Place())
    	tax.Vat{}.Due(1)
    }
  `);
  const tax = 'tax/tax.go';
  expect(await afterEdit(tax, 'Rate', 'Share')).toEqual([
    'main.go:6 renamed Share',
    'main.go:7 renamed Share',
  ]);
  expect(await afterEdit(tax, 'year int', 'year int, more ...int')).toEqual([]);
  expect(await afterEdit(tax, 'Vat) Due(net', 'Vat) Due(land, net')).toEqual([
    'main.go:8 signature func (Vat) Due(land, net int) int',
    'tax/tax.go:6 override? Due(net int) int',
  ]);
  expect(await afterEdit('main.go', 'tax.Rate("de", 1)', 'tax.Nil()')).toEqual([
    'main.go:6 removed',
  ]);
  expect(await afterEdit('main.go', 'tax.Rate("de", 1)', 'println(tax.Rate(tax.Place()))')).toEqual(
    [],
  );
  expect(await after(() => remove('tax'))).toContain('main.go:3 import');
});

test('values that no longer fit an interface, or an overload', async () => {
  const { afterEdit } = await committed(`
    //- tax.go
    package tax

    type Levy interface{ Due() int }
    type Vat int
    type Bill struct{ levy Levy }

    func (Vat) Due() int { return 1 }
    func Pay(levy Levy) { Pay(Vat(1)) }
    func New() Vat { return 1 }
    //- bill.go
    package tax

    import "io"

    type log struct{ io.Writer }

    func Of(out log) (Levy, Bill) {
    	out.Write(nil)
    	Pay(
    		New())
    	return New(),
    		Bill{levy: New()}
    }
    //- act.ts
    export interface Pause { type: 'pause' }
    interface Stop { type: 'stop' }
    export type Options = { delay: number };
    export function send(action: Pause | Stop, options: Options, more?: Partial<Options>) {}
    //- use.ts
    import { send, type Options } from './act';
    const usual = { delay: 1 } as Options;
    send({ type: 'pause' }, { ...usual }, { delay: 2 });
    send({ type: 'stop' }, { delay: 1 });
    //- Shape.java
    abstract class Shape extends lib.Figure {
      @Override public abstract int size();
      abstract int area();
    }
    //- Flat.java
    abstract class Flat extends Shape { int area() { return 0; } }
    //- Dot.java
    class Dot extends Flat {
      @Override public int size() { return 0; }
      int of(Shape other) { return other.size(); }
    }
    //- Mapper.java
    class Mapper {
      static class Mode {}
      static class Type {}
      void with(Mode each) {}
      void with(Type each) {}
      void run(Mode mode) { with(mode); }
    }
  `);
  const places = ['bill.go:10', 'bill.go:11', 'bill.go:12', 'tax.go:8'];
  const lacking = (method: string) => places.map((place) => `${place} override ${method}`);
  expect(await afterEdit('tax.go', /func \(Vat.*/, '')).toEqual(lacking('Due() int'));
  expect(await afterEdit('tax.go', 'int }', 'int; Name() }')).toEqual(lacking('Name()'));
  expect(await afterEdit('tax.go', /Due/g, 'Owed')).toEqual([]);
  expect(
    await afterEdit('bill.go', 'out.Write(nil)', 'out.Write(nil); (&log{}).Write(nil)'),
  ).toEqual([]);

  expect(await afterEdit('act.ts', "'pause'", "'pause'; ms: number")).toEqual([
    'use.ts:3 override ms: number',
  ]);
  expect(await afterEdit('act.ts', 'number', 'number; tries: number')).toEqual([
    'use.ts:4 override tries: number',
  ]);
  expect(await afterEdit('act.ts', 'number', 'number; tries?: number')).toEqual([]);

  expect(await afterEdit('Mapper.java', 'void with(Mode each) {}', '')).toEqual([
    'Mapper.java:6 removed',
  ]);
  expect(await afterEdit('Flat.java', 'int area() { return 0; }', '')).toEqual([
    'Dot.java:1 override abstract int area()',
  ]);
  // The library's own `size()` is still there.
  const resized = await afterEdit('Shape.java', 'size()', 'size(int scale)');
  expect(resized.filter((use) => !use.includes('?'))).toEqual([
    expect.stringMatching(/^Dot.java:1 /),
  ]);
  expect(await afterEdit('Mapper.java', 'with(mode);', 'mode.getClass();')).toEqual([]);
});

test('Java', async () => {
  const { afterEdit } = await committed(`
    //- tax/Levy.java
    package tax;
    public interface Levy {
      int due(int net);
    }
    //- tax/Vat.java
    package tax;
    public class Vat implements Levy {
      public Vat(int rate) {}
      @Override
      public int due(int net) { return net; }
      public static int rate() { return 1; }
      public static int rate(int year) { return year; }
    }
    //- shop/Cart.java
    package shop;
    import tax.Vat;
    class Cart {
      int total() {
        return new Vat(1).due(
          Vat.rate());
      }
    }
  `);
  const [levy, vat] = ['tax/Levy.java', 'tax/Vat.java'];
  expect(await afterEdit(vat, 'rate()', 'share()')).toEqual(['shop/Cart.java:6 renamed share']);
  expect(await afterEdit(vat, 'rate(int year)', 'share(int year)')).toEqual([]);
  expect(await afterEdit(vat, 'int rate)', 'int rate, int year)')).toEqual([
    'shop/Cart.java:5 signature public Vat(int rate, int year)',
  ]);
  expect(await afterEdit(levy, 'int net', 'int net, int year')).toEqual([
    'tax/Vat.java:2 override int due(int net, int year)',
    'tax/Vat.java:4 override int due(int net, int year)',
  ]);
  expect(await afterEdit(levy, '}', 'default int zero() { return 0; } }')).toEqual([]);
  expect(await afterEdit(levy, '}', 'int zero(); }')).toEqual([
    'tax/Vat.java:2 override int zero()',
  ]);
  expect(await afterEdit(vat, 'due', 'owed')).toEqual([
    'tax/Vat.java:2 override int due(int net)',
    'tax/Vat.java:4 override',
  ]);
  expect(await afterEdit(vat, /Vat/g, 'Gst')).toContain('shop/Cart.java:2 renamed Gst');
});

test.each([
  ['a.rb', 'def old_rate\n  1\nend\n', 'def total\n  old_rate()\nend\n'],
  ['a.rs', 'fn old_rate() {\n}\n\n', 'fn total() {\n  old_rate();\n}\n'],
  ['a.php', '<?php\nfunction old_rate() {\n}\n', 'function total() {\n  old_rate();\n}\n'],
  ['a.cs', 'class A {\n  void old_rate() {}\n\n', '  void Total() {\n    old_rate();\n} }\n'],
  ['a.kt', 'fun old_rate() {\n}\n\n', 'fun total() {\n  old_rate()\n}\n'],
  ['a.swift', 'func old_rate() {\n}\n\n', 'func total() {\n  old_rate()\n}\n'],
  ['a.c', 'void old_rate() {\n}\n\n', 'void total() {\n  old_rate();\n}\n'],
])('a renamed function in %s', async (path, definition, use) => {
  const { afterEdit } = await committed({ [path]: definition + use });
  expect(await afterEdit(path, 'old_rate', 'share')).toEqual([`${path}:5 renamed share`]);
});

test('a request whose endpoint went, or got another prefix', async () => {
  const { afterEdit } = await committed(`
    //- server.js
    import express from 'express';
    const app = express();
    const orders = express.Router();
    orders.get('/open', (request, response) => response.json([]));
    app.use('/api/orders', orders);
    //- client.js
    export const open = () => fetch('/api/orders/open');
    export const never = () => fetch('/api/never/served');
  `);
  expect(await afterEdit('server.js', '/open', '/pending')).toEqual(['client.js:1 route?']);
  expect(await afterEdit('server.js', '/api/orders', '/api/sales')).toEqual(['client.js:1 route?']);
  expect(await afterEdit('server.js', '[]', '[1]')).toEqual([]);
});

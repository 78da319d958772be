import { expect, test } from 'vitest';
import { outlineOf, usersIn } from '../../support/resolve';

test('lists types, members and top-level definitions', async () => {
  const outline = await outlineOf(`
    //- a.dart
    const limit = 1;
    typedef Done = void Function(int);
    class Oven {
      final int size;
      Oven(this.size);
      Oven.small() : this(1);
      @override
      int get heat => 1;
      set heat(int to) {}
    }
    mixin Timed {}
    enum Mode { bake }
    extension on Oven { void clean() {} }
  `);
  expect(outline).toEqual([
    'constant limit 1-1',
    'type Done 2-2',
    'class Oven 3-10',
    'method Oven.Oven 5-5',
    'method Oven.small 6-6',
    'method Oven.heat 7-9',
    'trait Timed 11-11',
    'enum Mode 12-12',
    'method Oven.clean 13-13',
    'field Oven.size 4-4',
    'enum_member Mode.bake 12-12',
  ]);
});

test('follows packages, prefixes, exports, parts and hidden names', async () => {
  const usersOf = await usersIn(`
    //- pubspec.yaml
    name: shop
    //- lib/shop.dart
    export 'src/oven.dart' show bake;
    //- lib/src/oven.dart
    import 'scales.dart';
    part 'tray.dart';
    void bake() => _grease();
    void sweep() {}
    //- lib/src/tray.dart
    part of 'oven.dart';
    void _grease() => weigh();
    //- lib/src/scales.dart
    void weigh() {}
    void sweep() {}
    //- bin/main.dart
    import 'package:shop/shop.dart' as shop;
    import 'package:shop/src/scales.dart' hide sweep;
    import 'package:shop/src/oven.dart';
    void main() { shop.bake(); sweep(); }
  `);
  const used = ['bake', '_grease', 'weigh', 'lib/src/oven.dart:sweep', 'lib/src/scales.dart:sweep'];
  expect(used.map(usersOf)).toEqual([['main'], ['bake'], ['_grease'], ['main'], []]);
});

test('follows values through types, futures, cascades, callbacks, mixins and Flutter', async () => {
  const usersOf = await usersIn(`
    //- a.dart
    import 'package:flutter/material.dart';
    mixin Timed { void ring() {} }
    class Oven with Timed {
      Oven();
      factory Oven.small() => Oven();
      void heat() => ring();
    }
    extension on Oven { void clean() { heat(); } }
    Future<List<Oven>> load() async => [];
    void awaits() async { for (final oven in await load()) oven.heat(); }
    void cascades() { Oven.small()..ring()..heat(); }
    void maps(Map<String, Oven?> all) { all.values.forEach((oven) => oven?.heat()); }
    void narrows(Object any) { if (any is Oven) any.heat(); }
    void cleans() => const Oven().clean();
    void shadows(void Function() load) => load();
    class Page extends StatefulWidget { final Oven oven; Page({required this.oven}); }
    class _PageState extends State<Page> { void tap() { widget.oven.heat(); } }
  `);
  expect(usersOf('Oven.heat')).toEqual([
    'Oven.clean',
    '_PageState.tap',
    'awaits',
    'cascades',
    'maps',
    'narrows',
  ]);
  expect(usersOf('Timed.ring')).toEqual(['Oven.heat', 'cascades']);
  expect(usersOf('Oven.clean')).toEqual(['cleans']);
  expect(usersOf('load')).toEqual(['awaits']);
  expect(usersOf('Page.oven')).toEqual(['Page.Page', '_PageState.tap']);
});

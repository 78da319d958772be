/** What the graph's queries make of each language's symbols and edges, through the whole engine. */
import { describe, expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';

const INJECTED = {
  Go: `
    //- go.mod
    module home
    //- bell/bell.go
    package bell
    type Ringer interface{ Ring() }
    type Brass struct{}
    func (*Brass) Ring() {}
    //- door/door.go
    package door
    import "home/bell"
    type Door struct{ r bell.Ringer }
    func (d *Door) Open() { d.r.Ring() }`,
  Java: `
    //- bell/Ringer.java
    package bell; public interface Ringer { void Ring(); }
    //- bell/Brass.java
    package bell; public class Brass implements Ringer { public void Ring() {} }
    //- door/Door.java
    package door; import bell.Ringer;
    class Door { private Ringer r; void Open() { r.Ring(); } }`,
  'C#': `
    //- Bell.cs
    namespace Bell;
    public interface Ringer { void Ring(); }
    public class Brass : Ringer { public void Ring() {} }
    //- Door.cs
    using Bell;
    class Door(Ringer r) { void Open() => r.Ring(); }`,
  PHP: `
    //- Bell.php
    <?php namespace Bell;
    interface Ringer { function Ring(); }
    class Brass implements Ringer { function Ring() {} }
    //- Door.php
    <?php use Bell\\Ringer;
    class Door { function __construct(private Ringer $r) {} function Open() { $this->r->Ring(); } }`,
  Kotlin: `
    //- Bell.kt
    package bell
    interface Ringer {
      fun Ring()
    }
    class Brass : Ringer {
      override fun Ring() {}
    }
    //- Door.kt
    import bell.Ringer
    class Door(private val r: Ringer) {
      fun Open() = r.Ring()
    }`,
  Swift: `
    //- Sources/Bell/Bell.swift
    public protocol Ringer { func Ring() }
    public struct Brass: Ringer { public func Ring() {} }
    //- Sources/Door/Door.swift
    import Bell
    struct Door {
      let r: Ringer
      func Open() { r.Ring() }
    }`,
};

/** `Oven` and `Stove` each have a constructor, which calls `warm`. `bake` builds only an `Oven`. */
const CONSTRUCTED = {
  'C++': `
    //- oven.h
    struct Oven { Oven(int heat); };
    //- oven.cpp
    #include "oven.h"
    void warm() {}
    Oven::Oven(int heat) { warm(); }
    struct Stove { Stove() { warm(); } };
    void bake() { Oven oven(1); }`,
  Swift: `
    //- oven.swift
    func warm() {}
    class Oven { init(heat: Int) { warm() } }
    class Stove { init() { warm() } }
    func bake() { _ = Oven(heat: 1) }`,
  Kotlin: `
    //- oven.kt
    fun warm() {}
    class Oven {
      constructor(heat: Int) { warm() }
    }
    class Stove {
      constructor() { warm() }
    }
    fun bake() = Oven(1)`,
  Ruby: `
    //- oven.rb
    def warm = 1
    class Oven
      def initialize(heat) = warm
    end
    class Stove
      def initialize = warm
    end
    def bake = Oven.new(1)`,
  PHP: `
    //- oven.php
    <?php function warm() {}
    class Oven { function __construct($heat) { warm(); } }
    class Stove { function __construct() { warm(); } }
    function bake() { new Oven(1); }`,
};

const namesOf = ({ results }) => results.map(({ name }) => name);

test.each(Object.entries(INJECTED))(
  'in %s, the impact of an implementation includes the users of its interface',
  async (_language, project) => {
    const { call } = await indexedProject(project);
    const { results } = await call('get_impact', { symbol: 'Brass.Ring' });
    expect(results.find(({ name }) => name === 'Open')).toMatchObject({
      via: 'interface',
      through: expect.stringContaining('Ringer.Ring'),
    });
  },
);

describe('constructors', () => {
  test.each(Object.entries(CONSTRUCTED))('are known in %s', async (_language, project) => {
    const { call } = await indexedProject(project);
    const callers = await call('analyze_relationships', { symbol: 'Oven', relation: 'callers' });
    expect(namesOf(callers)).toEqual(['bake']);
    expect(namesOf(await call('get_impact', { symbol: 'warm' }))).toContain('bake');
    const dead = await call('find_dead_code', { include_exported: true });
    expect(namesOf(dead).sort()).toEqual(['Stove', 'bake']);
  });

  test('are not methods that merely share the name of their class', async () => {
    const { call } = await indexedProject({
      'oven.py': 'class Oven:\n    def Oven(self): ...\ndef bake(): Oven()\n',
    });
    const input = { symbol: 'oven.py:Oven.Oven', relation: 'callers' };
    expect(namesOf(await call('analyze_relationships', input))).toEqual([]);
  });
});

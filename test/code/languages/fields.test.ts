import { describe, expect, test } from 'vitest';
import { callsIn, edgesIn, outlineOf, resolveProject } from '../../support/resolve';

/** Each use as `line kind target`. `~` is a possible edge, `?` an unknown receiver. */
async function usesIn(project) {
  const { edges, accesses } = await resolveProject(project);
  const uses = [
    ...edges
      .filter(({ kind }) => kind === 'reads' || kind === 'writes')
      .map((edge) => ({ ...edge, target: (edge.confirmed ? '' : '~') + edge.to.split(':')[1] })),
    ...accesses.map((access) => ({ ...access, target: `?${access.name}` })),
  ];
  return uses
    .sort((a, b) => a.line - b.line || `${a.kind}${a.target}`.localeCompare(`${b.kind}${b.target}`))
    .map(({ line, kind, target }) => `${line} ${kind} ${target}`);
}

async function check(project, fields: string, uses: string) {
  const outline = (await outlineOf(project)).filter((line) => /^(field|enum_member) /.test(line));
  expect(outline).toEqual(fields.split(/,\s+/));
  expect(await usesIn(project)).toEqual(uses.split(/,\s+/));
}

describe('fields, enum members and their uses', () => {
  test('Python', () =>
    check(
      `
      //- a.py
      class Size(Enum):
          BIG = 1
      @dataclass
      class Cart:
          owner: str
          def clear(self):
              self.total = 0
          def __init__(self):
              self.total, self.tax = 1, 2
      def use(cart: Cart, other):
          cart.total += Size.BIG
          print(cart.total, other.total)
          Cart(owner="a").owner.x = 1
      `,
      `enum_member Size.BIG 2-2, field Cart.owner 5-5, field Cart.total 9-9, field Cart.tax 9-9`,
      `7 writes Cart.total, 9 writes Cart.tax, 9 writes Cart.total, 11 reads Size.BIG,
      11 writes Cart.total, 12 reads ?total, 12 reads Cart.total, 13 reads Cart.owner,
      13 writes Cart.owner`,
    ));

  test('TypeScript', () =>
    check(
      `
      //- a.ts
      enum Size { Small, Big = Small + 1 }
      interface Options { gift?: boolean }
      type Event = { id: 1 } | { id: 2; by: string };
      class Cart {
        total = 0;
        constructor(private owner: string, options: Options) { this.total++; }
      }
      function use(cart: Cart, other, event: Event) {
        const { total } = cart;
        new Cart('a', { gift: other.total });
        return [Size.Big, event.by];
      }
      `,
      `enum_member Size.Small 1-1, enum_member Size.Big 1-1, field Options.gift 2-2,
      field Event.id 3-3, field Event.by 3-3, field Cart.total 5-5, field Cart.owner 6-6`,
      `1 reads Size.Small, 6 writes Cart.total, 9 reads Cart.total, 10 reads ?total,
      10 writes Options.gift, 11 reads Event.by, 11 reads Size.Big`,
    ));

  test('JavaScript', () =>
    check(
      `
      //- a.js
      class Cart {
        add() { this.total += 1; }
        constructor() { this.total = 0; this.add = this.add.bind(this); }
      }
      Cart.limit = 3;
      function use(other) { return new Cart().total + other.total; }
      `,
      `field Cart.total 3-3, field Cart.limit 5-5`,
      `2 writes Cart.total, 3 writes Cart.total, 5 writes Cart.limit, 6 reads ?total,
      6 reads Cart.total`,
    ));

  test('Go', () =>
    check(
      `
      //- a.go
      package p
      type Cart struct {
        Total, Tax int
        hook func()
      }
      type Gift struct{ Cart }
      func use(gift *Gift, Total int) {
        gift.Total, gift.Tax = 1, 2
        _ = []*Cart{{Tax: gift.Total}}
        _ = map[int]int{Total: 1}
        gift.hook()
      }
      `,
      `field Cart.Total 3-3, field Cart.Tax 3-3, field Cart.hook 4-4`,
      `8 writes Cart.Tax, 8 writes Cart.Total, 9 reads Cart.Total, 9 writes Cart.Tax,
      11 reads Cart.hook`,
    ));

  test('Rust', () =>
    check(
      `
      //- lib.rs
      struct Cart { total: u32 }
      enum Size { Small, Custom { width: u32 } }
      impl Cart { fn total(&self) -> u32 { self.total } }
      fn run(cart: &mut Cart, size: Size, total: u32) {
        cart.total += 1;
        let other = Cart { total };
        println!("{}", other.total);
        match size { Size::Small => {}, Size::Custom { width } => {} }
      }
      `,
      `field Cart.total~2 1-1, enum_member Size.Small 2-2, enum_member Size.Custom 2-2,
      field Size.Custom.width 2-2`,
      `3 reads Cart.total~2, 5 writes Cart.total~2, 6 writes Cart.total~2, 7 reads Cart.total~2,
      8 reads Size.Custom, 8 reads Size.Custom.width, 8 reads Size.Small`,
    ));

  test('Java', () =>
    check(
      `
      //- Cart.java
      enum Size { SMALL, BIG }
      record Line(int price) {}
      class Cart {
        int total, tax;
        void add(Line line, Size size, int tax) {
          total += line.price() + tax;
          this.tax = total;
          switch (size) { case BIG: break; }
        }
      }
      `,
      `enum_member Size.SMALL 1-1, enum_member Size.BIG 1-1, field Line.price 2-2,
      field Cart.total 4-4, field Cart.tax 4-4`,
      `6 reads Line.price, 6 writes Cart.total, 7 reads Cart.total, 7 writes Cart.tax,
      8 reads Size.BIG`,
    ));

  test('Kotlin', () =>
    check(
      `
      //- a.kt
      enum class Size { SMALL, BIG }
      class Cart(val owner: String, seed: Int) {
        var total = seed
        fun add() {
          total += 1
        }
      }
      fun use(cart: Cart) {
        cart.total = cart.owner.length
        print(Size.BIG)
      }
      `,
      `enum_member Size.SMALL 1-1, enum_member Size.BIG 1-1, field Cart.owner 2-2,
      field Cart.total 3-3`,
      `5 writes Cart.total, 9 reads Cart.owner, 9 writes Cart.total, 10 reads Size.BIG`,
    ));

  test('C#', () =>
    check(
      `
      //- a.cs
      enum Size { Small, Big }
      record Line(int Price);
      class Cart {
        int count;
        public int Total { get; set; }
        void Add(Line line) {
          count++;
          var cart = new Cart { Total = line.Price };
          Print(cart.Total, Size.Big);
        }
      }
      `,
      `enum_member Size.Small 1-1, enum_member Size.Big 1-1, field Line.Price 2-2,
      field Cart.count 4-4, field Cart.Total 5-5`,
      `7 writes Cart.count, 8 reads Line.Price, 8 writes Cart.Total, 9 reads Cart.Total,
      9 reads Size.Big`,
    ));

  test('C', () =>
    check(
      `
      //- a.c
      enum size { SMALL, BIG };
      typedef struct { int total; } cart;
      int use(cart *c) {
        cart other = { .total = BIG };
        c->total++;
        return other.total;
      }
      `,
      `enum_member size.SMALL 1-1, enum_member size.BIG 1-1, field cart.total 2-2`,
      `4 reads size.BIG, 4 writes cart.total, 5 writes cart.total, 6 reads cart.total`,
    ));

  test('C++', () =>
    check(
      `
      //- a.cpp
      enum class Size { Small, Big };
      class Cart {
        int total;
        Cart() : total(0) {}
        void add();
      };
      void Cart::add() {
        total = 1;
        print(this->total, Size::Big);
      }
      `,
      `enum_member Size.Small 1-1, enum_member Size.Big 1-1, field Cart.total 3-3`,
      `4 writes Cart.total, 8 writes Cart.total, 9 reads Cart.total, 9 reads Size.Big`,
    ));

  test('Ruby', () =>
    check(
      `
      //- a.rb
      class Cart
        def add
          @total += 1
        end
        def initialize
          @total = 0
        end
        def to_s = @total.to_s
      end
      `,
      `field Cart.total 6-6`,
      `3 writes Cart.total, 6 writes Cart.total, 8 reads Cart.total`,
    ));

  test('PHP', () =>
    check(
      `
      //- a.php
      <?php
      enum Size { case Big; }
      class Cart {
        const LIMIT = 3;
        public static $made;
        private int $total = 0;
        function __construct(public string $owner) { self::$made++; }
        function add(Cart $cart, $other) {
          $this->total = $cart->owner . $other->total;
          return [self::LIMIT, Size::Big];
        }
      }
      `,
      `enum_member Size.Big 2-2, field Cart.LIMIT 4-4, field Cart.made 5-5,
      field Cart.total 6-6, field Cart.owner 7-7`,
      `7 writes Cart.made, 9 reads ?total, 9 reads Cart.owner, 9 writes Cart.total,
      10 reads Cart.LIMIT, 10 reads Size.Big`,
    ));

  test('Swift', () =>
    check(
      `
      //- a.swift
      enum Size { case small, big }
      struct Cart {
        var total = 0
        mutating func add() { total += 1 }
      }
      func use(cart: inout Cart) {
        cart.total = 2
        print(cart.total, Size.big)
      }
      `,
      `enum_member Size.small 1-1, enum_member Size.big 1-1, field Cart.total 3-3`,
      `4 writes Cart.total, 7 writes Cart.total, 8 reads Cart.total, 8 reads Size.big`,
    ));
});

test('a call through a field reads the field, and still calls what it holds', async () => {
  const project = `
    //- a.py
    def ring(): pass
    class Bell:
        def __init__(self):
            self.sound = ring
        def press(self, other):
            self.sound()
  `;
  expect(await callsIn(project)).toEqual(['a.py:Bell.press -> a.py:ring']);
  expect(await usesIn(project)).toEqual(['4 writes Bell.sound', '6 reads Bell.sound']);
});

test('a property is no field, and a keyword that a constructor takes is only its parameter', () =>
  check(
    `
    //- a.py
    class Bell:
        def __init__(self, size):
            self.size = size
            self.tone = 1
        @property
        def tone(self): pass
    Bell(size=1)
    `,
    'field Bell.size 3-3',
    '3 writes Bell.size',
  ));

test('a static field is apart from the field of instances that has its name', () =>
  check(
    `
    //- a.ts
    class Clock { static rate = 1; rate = 2 }
    class Timer extends Clock { static rate = 3 }
    Timer.rate = new Timer().rate;
    `,
    'field Clock.rate 1-1, field Clock.rate~2 1-1, field Timer.rate 2-2',
    '3 reads Clock.rate~2, 3 writes Timer.rate',
  ));

test('a key that several sides of a union have is a possible write of each', async () => {
  const uses = await usesIn(`
    //- a.tsx
    interface Cat { name: string; purrs: boolean }
    interface Dog { name: string }
    const pet: Cat | Dog = { name: 'a', purrs: true };
    function Bowl(props: Dog) {}
    const bowl = <Bowl name="a" />;
  `);
  expect(uses).toEqual([
    '3 writes ~Cat.name',
    '3 writes ~Dog.name',
    '3 writes Cat.purrs',
    '5 writes Dog.name',
  ]);
});

test('a field overrides that of a base, except where the language only hides it', async () => {
  const project = `
    //- a.py
    class A:
        size = 1
    class B(A):
        def grow(self): self.size = 2
    //- A.java
    class A { int size; }
    class B extends A { int size; }
    //- b.kt
    interface C { val size: Int }
    class D(override val size: Int) : C
  `;
  expect(await edgesIn(project, 'overrides')).toEqual([
    'a.py:B.size -> a.py:A.size',
    'b.kt:D.size -> b.kt:C.size',
  ]);
});

test("in Go, what a library returns has none of the project's fields", async () => {
  const uses = await usesIn(`
    //- a.go
    package p
    import "net/http"
    type Mail struct{ Body string }
    func use(mail *Mail) {
      response, _ := http.Post(mail.Body, "", mail)
      print(response.Body)
      print(missing().Body)
    }
  `);
  expect(uses).toEqual(['5 reads Mail.Body', '7 reads ?Body']);
});

describe('Django', () => {
  test('a setting is confirmed where one module defines it', async () => {
    const uses = await usesIn(`
      //- site/settings/base.py
      LIMIT = 1
      DEBUG = False
      //- site/settings/local.py
      DEBUG = True
      //- shop/app_settings.py
      from django.conf import settings
      LIMIT = 2
      //- shop/views.py
      from django.conf import settings
      print(settings.LIMIT)
      print(settings.DEBUG, settings.MISSING)
      override_settings(LIMIT=3)
    `);
    expect(uses).toEqual(['2 reads LIMIT', '3 reads ~DEBUG', '3 reads ~DEBUG', '4 writes LIMIT']);
  });

  test('the keywords of queries name fields', async () => {
    const uses = await usesIn(`
      //- models.py
      class Order:
          total = IntegerField()
          owner = ForeignKey()
      Order.objects.filter(total__gt=1).update(owner=None)
      anything.filter(total=1)
      anything.get(timeout=1)
    `);
    expect(uses.filter((use) => !use.includes('?objects'))).toEqual([
      '4 reads ?gt',
      '4 reads Order.total',
      '4 writes Order.owner',
      '5 reads ?total',
    ]);
  });
});

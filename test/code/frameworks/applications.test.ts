import { expect, test } from 'vitest';
import { outlineOf, usersIn } from '../../support/resolve';

test('Spring: repositories and beans give their types, and events go by type', async () => {
  const usersOf = await usersIn(`
    //- Shop.java
    import org.springframework.context.*;
    import org.springframework.data.jpa.repository.*;
    class Oven { void heat() {} }
    interface Ovens extends JpaRepository<Oven, Long> {}
    class Sold {}
    class SoldOut extends Sold {}
    class Burnt {}
    class Shop {
      void all(Ovens ovens) { ovens.findAll().forEach(oven -> oven.heat()); }
      void bean(ApplicationContext beans) { beans.getBean("oven", Oven.class).heat(); }
      void sell(ApplicationEventPublisher events) { var event = new SoldOut(); events.publishEvent(event); }
      @EventListener void thank(Sold event) {}
      @EventListener(SoldOut.class) void close() {}
      @EventListener void mourn(Burnt event) {}
    }
    //- Till.kt
    class Till {
      fun ring(events: Publisher) { events.publishEvent(Burnt()) }
    }
  `);
  expect(usersOf('Oven.heat()')).toEqual(['Shop.all', 'Shop.bean']);
  expect(usersOf('thank(Sold)')).toEqual(['Shop.sell']);
  expect(usersOf('close()')).toEqual(['Shop.sell']);
  expect(usersOf('mourn(Burnt)')).toEqual(['Till.ring']);
});

test('Lombok: accessors, builders and constructors', async () => {
  const usersOf = await usersIn(`
    //- Oven.java
    import lombok.*;
    @Data @Builder @AllArgsConstructor
    class Oven {
      private boolean hot;
      private final Door door;
      Oven(String name) {}
    }
    class Door { void open() {} }
    class Baker {
      void opens() { Oven.builder().hot(true).build().getDoor().open(); }
      void checks(Oven oven) { oven.isHot(); }
      void builds(Door door) { new Oven(true, door); }
    }
  `);
  expect(usersOf('Door.open()')).toEqual(['Baker.opens']);
  expect(usersOf('Oven.isHot()')).toEqual(['Baker.checks']);
  expect(usersOf('Oven.hot')).toEqual(['Baker.opens', 'Oven.isHot', 'Oven.setHot']);
  expect(usersOf('Oven.Oven(String)')).toEqual([]);
});

test('Lombok writes no method that is written out or refused, and no setter for a final field', async () => {
  const outline = await outlineOf(`
    //- Oven.java
    @lombok.Data class Oven {
      final int size;
      @Getter(AccessLevel.NONE) int secret;
      int getSize() { return 1; }
    }
  `);
  expect(outline.filter((line) => line.startsWith('method'))).toEqual([
    'method Oven.getSize() 4-4',
    'method Oven.setSecret(int) 3-3',
  ]);
});

test('.NET: Entity Framework and MediatR', async () => {
  const usersOf = await usersIn(`
    //- Shop.cs
    using MediatR;
    using Microsoft.EntityFrameworkCore;
    class Oven { public void Heat() {} }
    class Db : DbContext { public DbSet<Oven> Ovens { get; set; } }
    record Bake : IRequest;
    record Burn : IRequest;
    class Baker : IRequestHandler<Bake> { public Task Handle(Bake request, CancellationToken token) {} }
    class Shop {
      async Task Load(Db db) { foreach (var oven in await db.Ovens.AsNoTracking().ToListAsync()) oven.Heat(); }
      async Task Find(Db db) { (await db.Set<Oven>().FindAsync(1)).Heat(); }
      void Order(IMediator mediator) { mediator.Send(new Bake()); }
      void Spoil(IMediator mediator) { mediator.Send(new Burn()); }
    }
  `);
  expect(usersOf('Oven.Heat()')).toEqual(['Shop.Find', 'Shop.Load']);
  expect(usersOf('Handle(Bake,CancellationToken)')).toEqual(['Shop.Order']);
});

test('Rails: associations, scopes, concerns, jobs and mailers', async () => {
  const usersOf = await usersIn(`
    //- app/models/all.rb
    module Priced
      extend ActiveSupport::Concern
      module ClassMethods
        def cheapest; end
      end
    end
    class Bakery < ApplicationRecord
      has_many :batches
      belongs_to :owner, class_name: "Person"
      delegate :greet, to: :owner
    end
    class Person < ApplicationRecord
      def greet; end
    end
    class Batch < ApplicationRecord
      include Priced
      scope :fresh, -> { where(day: today) }
      def self.today; end
      def sell; end
    end
    class BakeJob < ApplicationJob
      def perform; end
    end
    class ShopMailer < ApplicationMailer
      def receipt; end
    end
    //- app/shop.rb
    def sells; Bakery.find(1).batches.fresh.each { |batch| batch.sell }; end
    def greets; Bakery.where(a: 1).first.greet; end
    def saves; Batch.cheapest; end
    def queues; BakeJob.set(wait: 1).perform_later; end
    def mails; ShopMailer.with(a: 1).receipt.deliver_later; end
  `);
  expect(usersOf('Batch.sell')).toEqual(['sells']);
  expect(usersOf('Batch.fresh')).toEqual(['sells']);
  expect(usersOf('today(self)')).toEqual(['Batch.fresh']);
  expect(usersOf('Person.greet')).toEqual(['greets']);
  expect(usersOf('cheapest')).toEqual(['saves']);
  expect(usersOf('BakeJob.perform')).toEqual(['queues']);
  expect(usersOf('receipt')).toEqual(['mails']);
});

test('Laravel: queries, scopes, relations, accessors, jobs and events', async () => {
  const usersOf = await usersIn(`
    //- app/all.php
    <?php
    namespace App;
    use Illuminate\\Database\\Eloquent\\Model;
    class Loaf extends Model {
      function scopeFresh($query) {}
      function baker() { return $this->belongsTo(Baker::class); }
      function getUnitPriceAttribute() {}
    }
    class Baker extends Model { function greet() {} }
    class Bake { function handle() {} }
    class Sold {}
    class ThankListener { function handle(Sold $event) {} }
    function greets() { Loaf::where('a', 1)->first()->baker->greet(); }
    function prices() { foreach (Loaf::all() as $loaf) echo $loaf->unit_price; }
    function lists() { Loaf::fresh(); }
    function queues() { Bake::dispatch(); event(new Sold()); }
  `);
  expect(usersOf('greet')).toEqual(['greets']);
  expect(usersOf('getUnitPriceAttribute')).toEqual(['prices']);
  expect(usersOf('scopeFresh')).toEqual(['lists']);
  expect(usersOf('Bake.handle')).toEqual(['queues']);
  expect(usersOf('ThankListener.handle')).toEqual(['queues']);
});

test('Serde and Qt name functions in strings and macros', async () => {
  const usersOf = await usersIn(`
    //- src/lib.rs
    mod dates { pub fn serialize() {} }
    fn yes() -> bool { true }
    struct Oven {
      #[serde(default = "yes")] hot: bool,
      #[serde(with = "dates")] since: u8,
    }
    //- dial.cpp
    class Dial : public QObject {
      Q_OBJECT
      Dial() { connect(this, SIGNAL(moved(int)), this, SLOT(redraw())); }
      void turn() { emit moved(1); }
    signals:
      void moved(int level);
    public slots:
      void redraw() {}
    };
  `);
  expect(usersOf('yes')).toEqual(['Oven']);
  expect(usersOf('dates.serialize')).toEqual(['Oven']);
  expect(usersOf('redraw()')).toEqual(['Dial.Dial']);
  expect(usersOf('moved(int)')).toEqual(['Dial.Dial', 'Dial.turn']);
});

test("the project's types come back out of libraries", async () => {
  const usersOf = await usersIn(`
    //- shop.py
    from sqlalchemy import select
    from sqlalchemy.orm import Session
    class Oven:
        def heat(self): pass
    def queries(db: Session): db.scalars(select(Oven).where(1)).first().heat()
    //- shop.ts
    import { Repository } from 'typeorm';
    import { Subject } from 'rxjs';
    class Oven { heat() {} }
    async function finds(ovens: Repository<Oven>) { (await ovens.findOneBy({}))?.heat(); }
    function hears(ovens: Subject<Oven>) { ovens.subscribe((oven) => oven.heat()); }
    //- Shop.java
    import static org.mockito.Mockito.*;
    import com.google.gson.Gson;
    class Oven { void heat() {} }
    class Shop {
      void mocks() { verify(mock(Oven.class)).heat(); }
      void parses() { new Gson().fromJson("", Oven.class).heat(); }
    }
  `);
  expect(usersOf('Oven.heat')).toEqual(['finds', 'hears', 'queries']);
  expect(usersOf('Oven.heat()')).toEqual(['Shop.mocks', 'Shop.parses']);
});

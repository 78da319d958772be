import { expect, test } from 'vitest';
import { usersIn } from '../../support/resolve';

test('pytest: the nearest fixture of a name is used, and gives the parameter its value', async () => {
  const usersOf = await usersIn(`
    //- oven.py
    class Oven:
        def heat(self): pass
    //- conftest.py
    import pytest
    from oven import Oven
    @pytest.fixture
    def oven():
        yield Oven()
    @pytest.fixture(name="tray")
    def make_tray(): pass
    @pytest.fixture
    def size(): pass
    //- plugins/db.py
    import pytest
    @pytest.fixture
    def db(): pass
    //- hot/conftest.py
    import pytest
    @pytest.fixture
    def oven(oven): return oven
    @pytest.fixture(autouse=True)
    def preheat(): pass
    //- hot/test_hot.py
    class TestHot:
        def test_hot(self, oven, db): oven.heat()
    //- test_cold.py
    import pytest
    @pytest.mark.parametrize("size", [1])
    def test_cold(oven, size, tray): oven.heat()
    @pytest.mark.usefixtures("size")
    class TestMarked:
        def test_marked(self): pass
    def helper(oven): pass
  `);
  expect(usersOf('conftest.py:oven')).toEqual(['oven', 'test_cold']);
  expect(usersOf('hot/conftest.py:oven')).toEqual(['TestHot.test_hot']);
  expect(usersOf('Oven.heat')).toEqual(['TestHot.test_hot', 'test_cold']);
  expect(usersOf('make_tray')).toEqual(['test_cold']);
  expect(usersOf('size')).toEqual(['TestMarked.test_marked']);
  expect(usersOf('preheat')).toEqual(['TestHot.test_hot']);
  expect(usersOf('db')).toEqual(['~TestHot.test_hot']);
});

test('Django: managers and relations give models, and signals reach their receivers', async () => {
  const usersOf = await usersIn(`
    //- people/models.py
    from django.db import models
    class Baker(models.Model):
        def greet(self): pass
    //- shop/signals.py
    from django.dispatch import Signal
    sold = Signal()
    burnt = Signal()
    //- shop/models.py
    from django.db import models
    class Loaf(models.Model):
        baker = models.ForeignKey("people.Baker", on_delete=models.CASCADE)
        helpers = models.ManyToManyField("people.Baker")
        def slice(self): pass
    //- shop/views.py
    from django.db.models.signals import post_save
    from django.dispatch import receiver
    from django.shortcuts import get_object_or_404
    from .models import Loaf
    from .signals import sold, burnt
    def by_key(): get_object_or_404(Loaf, pk=1).baker.greet()
    def by_loop():
        for loaf in Loaf.objects.filter(a=1).order_by("b"): loaf.slice()
    def by_helpers(loaf: Loaf): loaf.helpers.first().greet()
    def sell(loaf: Loaf):
        loaf.save()
        sold.send(sender=Loaf)
    @receiver(sold)
    def thank(**kwargs): pass
    @receiver(burnt)
    def mourn(**kwargs): pass
    @receiver(post_save, sender=Loaf)
    def reindex(**kwargs): pass
  `);
  expect(usersOf('Baker.greet')).toEqual(['by_helpers', 'by_key']);
  expect(usersOf('Loaf.slice')).toEqual(['by_loop']);
  expect(usersOf('thank')).toEqual(['sell']);
  expect(usersOf('mourn')).toEqual([]);
  expect(usersOf('reindex')).toEqual(['sell']);
});

test('Celery: queueing a task uses it', async () => {
  const usersOf = await usersIn(`
    //- shop/tasks.py
    from celery import shared_task
    @shared_task(bind=True)
    def bake(self, size): pass
    //- shop/views.py
    from .tasks import bake
    def soon(): bake.delay(1)
    def by_name(app): app.send_task("shop.tasks.bake")
  `);
  expect(usersOf('bake')).toEqual(['by_name', 'soon']);
});

test('PyTorch: calling a module runs the forward of its own class', async () => {
  const usersOf = await usersIn(`
    //- base.py
    from torch import nn
    class Layer(nn.Module):
        def forward(self, x): pass
    //- net.py
    from base import Layer
    class Wide(Layer):
        def forward(self, x): pass
    class Plain:
        def forward(self): pass
    def run_wide(): Wide().to("cpu")(1)
    def run_layer(): Layer()(1)
    def run_plain(): Plain()()
  `);
  expect(usersOf('Wide.forward')).toEqual(['run_wide']);
  expect(usersOf('Layer.forward')).toEqual(['Wide.forward', 'run_layer']);
  expect(usersOf('Plain.forward')).toEqual([]);
});

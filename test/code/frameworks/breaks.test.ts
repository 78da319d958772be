import { expect, test } from 'vitest';
import { writeFiles } from '../../support/scratch';
import { committed } from '../breaks/support';

const project = (parameters: string, event: string) => `
  //- tasks.py
  from celery import shared_task
  @shared_task
  def bake(${parameters}): pass
  def order(): bake.delay()
  //- test_oven.py
  import pytest
  @pytest.fixture
  def oven(${parameters}): pass
  def test_oven(oven): pass
  //- shop.ts
  import { createSlice } from '@reduxjs/toolkit';
  import { defineStore } from 'pinia';
  const bus = new EventEmitter();
  function thank(${parameters}) {}
  bus.on('sold', thank);
  bus.on('${event}', () => {});
  const shelf = createSlice({ reducers: { stock(${parameters}) {} } });
  const useOven = defineStore('oven', () => ({}));
  export function sell() { bus.emit('sold'); bus.emit('burnt'); shelf.actions.stock(); useOven(${parameters && '1'}); }
  //- notes.md
  Bread is thrown out on burnt days.
`;

test('what a framework runs has no arguments to misfit, and a listener may go', async () => {
  const { root, broken } = await committed(project('', 'burnt'));
  writeFiles(root, project('first, second', 'stale'));
  expect(await broken()).toEqual([]);
});

import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';

test('what a runtime finds by its name or its folder is not dead code', async () => {
  const { call } = await indexedProject(`
    //- Lamp.cs
    using UnityEngine;
    public class Lamp : MonoBehaviour { private void LateUpdate() {} private void OnMouseDown() {} private void Flicker() {} }
    //- Oven.java
    public class Oven { private Object readResolve() { return this; } }
    //- db/migrate/1_add_ovens.rb
    class AddOvens < ActiveRecord::Migration[7.1]
      def change; end
    end
  `);
  const { results } = await call('find_dead_code');
  expect(results.map(({ name }) => name)).toEqual(['Flicker']);
});

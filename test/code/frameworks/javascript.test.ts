import { expect, test } from 'vitest';
import { usersIn } from '../../support/resolve';

test('React: hooks keep their types, and a lazy component uses its default export', async () => {
  const usersOf = await usersIn(`
    //- Chart.tsx
    export default function Chart() {}
    //- app.tsx
    import React, { createContext, useContext, useRef, useState } from 'react';
    class Oven { heat() {} }
    const Lazy = React.lazy(() => import('./Chart'));
    const Shop = createContext(null);
    function ByRef() { useRef<Oven | null>(null).current?.heat(); }
    function ByState() { const [oven] = useState(() => new Oven()); oven.heat(); }
    function ByMemo() { React.useMemo(() => new Oven(), []).heat(); }
    function Provider() {
      function close() {}
      const value = React.useMemo(() => ({ close }), []);
      return <Shop.Provider value={value} />;
    }
    function Door() { useContext(Shop).close(); }
  `);
  expect(usersOf('Oven.heat')).toEqual(['ByMemo', 'ByRef', 'ByState']);
  expect(usersOf('Chart')).toEqual(['Lazy']);
  expect(usersOf('Provider.close')).toEqual(['Door', 'Provider']);
});

test('a function of the project is not taken for the hook of its name', async () => {
  const usersOf = await usersIn(`
    //- app.ts
    import { useMemo } from './memo';
    class Oven { heat() {} }
    function run() { useMemo(() => new Oven()).heat(); }
    //- memo.ts
    export function useMemo(make: unknown): any {}
  `);
  expect(usersOf('Oven.heat')).toEqual([]);
});

test('Angular: inject and signals', async () => {
  const usersOf = await usersIn(`
    //- page.ts
    import { inject, InjectionToken, signal } from '@angular/core';
    class Oven { heat() {} }
    const OVEN = new InjectionToken<Oven>('oven');
    class Page {
      oven = signal(new Oven());
      byClass() { inject(Oven).heat(); }
      byToken() { inject(OVEN).heat(); }
      bySignal() { this.oven().heat(); }
    }
  `);
  expect(usersOf('Oven.heat')).toEqual(['Page.byClass', 'Page.bySignal', 'Page.byToken']);
});

test('stores: Zustand, Pinia, Redux and Vuex', async () => {
  const usersOf = await usersIn(`
    //- store/all.ts
    import { create } from 'zustand';
    import { persist } from 'zustand/middleware';
    import { defineStore } from 'pinia';
    import { createSlice } from '@reduxjs/toolkit';
    interface Tray { wipe: () => void }
    export const useTray = create<Tray>()((set) => ({ wipe: () => set({}) }));
    export const useRack = create(persist(() => ({ fill() {} }), {}));
    export const useOven = defineStore('oven', { state: () => ({}), actions: { heat() {} } });
    export const shelf = createSlice({ name: 'shelf', reducers: { stock(state, action) {} } });
    export const mutations = { sweep() {} };
    //- ui.ts
    import { useTray, useRack, useOven, shelf } from './store/all';
    function wipes() { useTray((tray) => tray.wipe)(); }
    function fills() { const { fill } = useRack(); fill(); }
    function heats() { useOven().heat(); }
    function stocks() { shelf.actions.stock(1); }
    function sweeps(store) { store.commit('floor/sweep'); }
  `);
  expect(usersOf('Tray.wipe')).toEqual(['useTray.wipe', 'wipes']);
  expect(usersOf('fill')).toEqual(['fills']);
  expect(usersOf('heat')).toEqual(['heats']);
  expect(usersOf('stock')).toEqual(['stocks']);
  expect(usersOf('sweep')).toEqual(['sweeps']);
});

test('Vue and Nuxt: provided values, global components, and imports that only Nuxt makes', async () => {
  const usersOf = await usersIn(`
    //- site/nuxt.config.ts
    export default {};
    //- site/components/shop/ShopSign.vue
    <template><b /></template>
    //- site/utils/price.ts
    export function formatPrice() {}
    //- site/pages/home.vue
    <template><shop-sign>{{ formatPrice() }}</shop-sign></template>
    //- other/components/Stray.vue
    <template><ShopSign /></template>
    //- other/main.ts
    import Stray from './components/Stray.vue';
    class Oven { heat() {} }
    app.component('any-where', Stray);
    app.provide('oven', new Oven());
    //- other/Page.vue
    <script setup>
    import { inject } from 'vue';
    inject('oven').heat();
    </script>
    <template><AnyWhere /></template>
  `);
  expect(usersOf('ShopSign')).toEqual(['home']);
  expect(usersOf('formatPrice')).toEqual(['home']);
  expect(usersOf('Stray')).toEqual(['Page', 'other/main.ts']);
  expect(usersOf('Oven.heat')).toEqual(['Page']);
});

test('an event reaches the listeners of its own emitter, and maybe those of an unknown one', async () => {
  const usersOf = await usersIn(`
    //- bus.js
    import { EventEmitter } from 'node:events';
    export const bus = new EventEmitter();
    export const other = new EventEmitter();
    export class Oven extends EventEmitter { finish() { this.emit('done'); } }
    //- app.js
    import { bus, other, Oven } from './bus.js';
    function thank() {}
    function ignore() {}
    function ring() {}
    function count() {}
    bus.on('sold', thank);
    other.on('sold', ignore);
    bus.once('sold', () => count());
    new Oven().on('done', ring);
    function sell() { bus.emit('sold'); }
    function relay(any) { any.emit('sold'); any.emit('done'); }
  `);
  expect(usersOf('thank')).toEqual(['app.js', 'sell', '~relay']);
  expect(usersOf('ignore')).toEqual(['app.js', '~relay']);
  expect(usersOf('count')).toEqual(['once sold']);
  expect(usersOf('once sold')).toEqual(['app.js', 'sell', '~relay']);
  expect(usersOf('ring')).toEqual(['Oven.finish', 'app.js']);
});

test('IPC of Electron and Tauri', async () => {
  const usersOf = await usersIn(`
    //- main.ts
    function save() {}
    ipcMain.handle(Channels.Save, async () => save());
    function tell(window) { window.webContents.send('saved'); }
    //- preload.ts
    function show() {}
    function ask() { ipcRenderer.invoke(Channels.Save); }
    ipcRenderer.on('saved', show);
    //- src-tauri/src/lib.rs
    #[tauri::command]
    async fn free_space() {}
    //- ui.ts
    import { invoke } from '@tauri-apps/api/core';
    function measure() { invoke<number>('free_space'); }
  `);
  expect(usersOf('save')).toEqual(['handle Save']);
  expect(usersOf('handle Save')).toEqual(['ask', 'main.ts']);
  expect(usersOf('show')).toEqual(['preload.ts', 'tell']);
  expect(usersOf('free_space')).toEqual(['measure']);
});

import {
  addMember,
  declared,
  draftDeclaration,
  either,
  literalOf,
  optional,
  UNKNOWN,
  type Draft,
} from '../extraction/drafts';
import { listen } from '../extraction/shared';
import { forNames, type Framework } from './reading/framework';
import { addStandIn, functionGiving } from './reading/members';

export const zustand: Framework = {
  id: 'zustand',
  families: ['javascript'],
  library: {
    modules: /^zustand\b/,
    types: `
      Store<T> { getState(): T; [called](): T; [called]<U>((T) => U): U; [called]<U>((T) => U, ?): U }
      create<T>((?, () => T) => T): Store<T>; create<T>(): (?) => Store<T>;
      createStore<T>((?, () => T) => T): Store<T>; createStore<T>(): (?) => Store<T>;
      useStore<T>(Store<T>): T; useStore<T, U>(Store<T>, (T) => U): U;
      persist<T>(T): T; devtools<T>(T): T; immer<T>(T): T; subscribeWithSelector<T>(T): T
    `,
  },
  mentions: /['"]zustand/,
  // The object that a typed store is built from implements that type.
  calls: forNames('create createStore', (reader, call) => {
    const { tree, file } = reader;
    const [type] = call.typeArguments;
    const whole = call.arguments.length > 0 ? call.node : tree.parent(call.node);
    reader.later(() => {
      let node = whole;
      while (node < tree.after(whole) && tree.type(node) !== 'object') node++;
      const state = node < tree.after(whole) ? literalOf(file.values[node] ?? UNKNOWN) : undefined;
      if (state && type) state.conforms = [type];
    });
  }),
};

export const pinia: Framework = {
  id: 'pinia',
  families: ['javascript'],
  library: { modules: /^pinia$/, types: 'storeToRefs<T>(T): T' },
  mentions: /\bdefineStore\b/,
  calls: {
    defineStore(_reader, call) {
      const given = call.valueAt(Math.min(1, call.arguments.length - 1));
      if (!given) return;
      const isOptions = literalOf(given)?.kind === 'object';
      const store: Draft = isOptions
        ? either([optional(given, 'actions'), ['call', optional(given, 'state')]])
        : ['call', given];
      return { value: declared(functionGiving(store)) };
    },
  },
};

export const redux: Framework = {
  id: 'redux',
  families: ['javascript'],
  mentions: /\bcreateSlice\b/,
  calls: {
    // Each action of a slice runs the reducer of its name.
    createSlice(_reader, call) {
      const actions = draftDeclaration('object');
      for (const reducer of literalOf(call.valueOf(call.option('reducers')) ?? UNKNOWN)?.members ??
        []) {
        addStandIn(actions, reducer.name, reducer);
      }
      const slice = draftDeclaration('object');
      slice.spreads = [UNKNOWN];
      addMember(slice, draftDeclaration('variable', 'actions')).values = [declared(actions)];
      return { value: declared(slice) };
    },
  },
};

const GROUPS = {
  dispatch: 'actions',
  commit: 'mutations',
  mapActions: 'actions',
  mapMutations: 'mutations',
};
const HOLDERS = new Set(['pair', 'variable_declarator']);

/** Actions and mutations are named in strings. A module's namespace is not checked. */
export const vuex: Framework = {
  id: 'vuex',
  families: ['javascript'],
  mentions:
    /\b(dispatch|commit)\(\s*['"`A-Z]|\bmap(Actions|Mutations)\b|\b(actions|mutations)\s*[:=]/,
  calls: Object.fromEntries(
    Object.entries(GROUPS).map(([name, group]) => [
      name,
      ({ file, tree, templates }, call) => {
        const isMap = name.startsWith('map');
        const list = call.argument(isMap ? -1 : 0);
        for (const node of isMap ? tree.children(list) : [list]) {
          const text = templates.literal(
            tree.type(node) === 'pair' ? tree.child(node, 'value') : node,
          );
          if (text)
            file.imply(['sent', `vuex ${group}`, text.replace(/^.*\//, '')], node, 'possibly');
        }
      },
    ]),
  ),
  readFile({ file, tree }) {
    if (!/vuex/i.test(tree.source) && !/(^|\/)store(\/|\.)/.test(file.path)) return;
    for (const holder of tree.nodesOfTypes(HOLDERS)) {
      const group = tree.text(tree.firstChild(holder));
      if (group !== 'actions' && group !== 'mutations') continue;
      for (const each of literalOf(file.values[tree.child(holder, 'value')] ?? UNKNOWN)?.members ??
        []) {
        listen(file, `vuex ${group}`, each.name, declared(each));
      }
    }
  },
};

import { firstOf, optional } from '../extraction/drafts';
import { offer, shared } from '../extraction/shared';
import { alike, type Framework } from './reading/framework';
import { pascalCase } from './reading/members';
import { messageName } from './reading/messages';

const PROVIDED = 'vue provided';
const COMPONENTS = 'vue components';

export const vue: Framework = {
  id: 'vue',
  families: ['javascript'],
  library: {
    modules: /^(vue|@vue\/(reactivity|runtime-core)|#imports)$/,
    types: `
      Ref<T> { ... value: T } ${alike('ShallowRef ComputedRef', '<T> = Ref<T>')} InjectionKey<T> {}
      ${alike('ref shallowRef useTemplateRef', '<T>(T): Ref<T>')}
      ${alike('reactive shallowReactive readonly markRaw toRaw', '<T>(T): T')}
      computed<T>(() => T): Ref<T>; unref<T>(Ref<T> | T): T; inject<T>(InjectionKey<T>): T
    `,
  },
  mentions: /\bprovide\(\s*(['"]|\w*(Key|KEY))|\binject[(<]|\.component\(/,
  calls: {
    provide(reader, call) {
      const [key, value] = [messageName(reader, call.argument(0)), call.valueAt(1)];
      if (key && value) offer(reader.file, PROVIDED, key, value);
    },
    inject(reader, call) {
      const key = messageName(reader, call.argument(0));
      if (!key || (!/\.vue$/.test(reader.file.path) && !/['"]vue['"]/.test(reader.tree.source)))
        return;
      return {
        value: firstOf(...call.typeArguments, optional(shared(PROVIDED), key), call.result),
      };
    },
    component({ file, templates }, call) {
      const [name, component] = [templates.literal(call.argument(0)), call.valueAt(1)];
      if (name && component) offer(file, COMPONENTS, pascalCase(name), component);
    },
  },
};

/** A template sees the components that any file registers for the whole application. */
export const vueTemplates: Framework = {
  id: 'vue',
  families: ['javascript'],
  paths: /\.vue$/,
  readFile: ({ file }) => void (file.module.opens ??= []).push(shared(COMPONENTS)),
};

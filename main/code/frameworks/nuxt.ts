import { Flag, hasFlag } from '../extraction/declaration';
import { declared, firstOf, optional } from '../extraction/drafts';
import { offer, shared } from '../extraction/shared';
import { folderOf, foldersAbove, joinPath } from '../languages/paths';
import type { Framework } from './reading/framework';
import { pascalCase } from './reading/members';

const APPLICATIONS = 'nuxt applications';
const CONFIG = /(^|\/)nuxt\.config\.\w+$/;
const COMPONENT = /^(?:(.*?)\/)??components\/(.+?)(?:\.(?:client|server|global))?\.vue$/;
const EXPORTS = /^(?:(.*)\/)?(?:composables|utils|stores)\/([^/]+)\.[jt]s$/;

/** Components, composables and utilities need no import below a folder with a `nuxt.config`. */
export const nuxt: Framework = {
  id: 'nuxt',
  families: ['javascript'],
  paths: /\.vue$|(^|\/)(nuxt\.config\.|(composables|utils|stores|middleware|plugins|server)\/)/,
  readFile({ file }) {
    const { path, module } = file;
    if (CONFIG.test(path)) {
      for (const folder of ['', 'app', 'src', 'server'].map((name) =>
        joinPath(folderOf(path), name),
      )) {
        offer(file, APPLICATIONS, folder, shared(`nuxt ${folder}`));
      }
      return;
    }
    const applications = foldersAbove(path).map((folder) => optional(shared(APPLICATIONS), folder));
    (module.opens ??= []).push(firstOf(...applications));

    const component = COMPONENT.exec(path);
    const scripts = EXPORTS.exec(path);
    const key = `nuxt ${(component ?? scripts)?.[1] ?? ''}`;
    for (const each of module.members ?? []) {
      if (hasFlag(each, Flag.Unexported)) continue;
      if (component && each.name === 'default') {
        const name = componentName(component[2] ?? '');
        for (const tag of [name, `Lazy${name}`]) offer(file, key, tag, declared(each));
      } else if (scripts) {
        const fileName = (scripts[2] ?? '').replace(/-(\w)/g, (_, letter: string) =>
          letter.toUpperCase(),
        );
        offer(file, key, each.name === 'default' ? fileName : each.name, declared(each));
      }
    }
  },
};

/** `base/Button` and `base/BaseButton` are both `BaseButton`. */
function componentName(path: string): string {
  const parts = path
    .replace(/\/index$/, '')
    .replace(/^global\//, '')
    .split('/')
    .map(pascalCase);
  const name = parts.pop() ?? '';
  const repeated = parts.findIndex((_, start) =>
    new RegExp(`^${parts.slice(start).join('').replace(/\W/g, '')}(?![a-z])`).test(name),
  );
  return parts.slice(0, repeated === -1 ? undefined : repeated).join('') + name;
}

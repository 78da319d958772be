import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const tag = oneOf('Card', 'List');
const func = oneOf('make', 'cook');
const folder = oneOf('.', '.', '../lib', './core', '..');

/** Every part is a whole script or element, so that any order of them is a component. */
function componentsIn(ending: string, using: (code: fc.Arbitrary<string>) => fc.Arbitrary<string>) {
  const file = tag.map((name) => `${name}.${ending}`);
  const script = (code: fc.Arbitrary<string>) => text`<script>\n${lines(code)}\n</script>`;
  const markup = (element: fc.Arbitrary<string>) =>
    ending === 'vue' ? text`<template>${element}</template>` : element;
  return {
    paths: FOLDERS.flatMap((each) => [`${each}/Card.${ending}`, `${each}/List.${ending}`]),
    header: script(
      fc.oneof(
        text`import ${tag} from '${folder}/${file}';`,
        text`import { make, cook } from '${folder}/${file}';`,
        text`export { ${func} } from '${folder}/${file}';`,
      ),
    ),
    declaration: fc.oneof(
      script(text`export function ${func}() { return ${func}(); }`),
      markup(text`<${tag} />`),
      markup(using(fc.oneof(func, text`${func}()`))),
    ),
    broken: oneOf('<script>', '<Card {', '</template>', '<!--'),
    manifests: {},
    edgeKinds: ['imports', 'calls'],
  } satisfies EditableLanguage;
}

export const svelte = componentsIn('svelte', (code) => text`<b onclick={${code}}></b>`);
export const vue = componentsIn('vue', (code) => text`<b @click="${code}"></b>`);

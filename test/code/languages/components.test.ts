import { expect, test } from 'vitest';
import { outlineOf, resolveProject } from '../../support/resolve';

const OVEN = '//- oven.ts\nexport class Oven { heat() {} }\nexport function ovens(): Oven[] {}\n';

/** The calls and references that start in one file, each with its line. */
async function usesIn(path: string, project: string) {
  const { edges, facts } = await resolveProject(project.replace(/^ {4}/gm, '') + `\n${OVEN}`);
  expect(facts.get(path).problems).toEqual([]);
  return edges
    .filter(({ from, kind }) => from.startsWith(path) && /calls|references/.test(kind))
    .sort((a, b) => a.line - b.line)
    .map(({ line, kind, to }) => `${line} ${kind} ${to.split(':')[1]}`);
}

test('a component is a function of the whole file, beside what its script defines', async () => {
  const source =
    '<p>Hi</p>\n<script>\n  function save() {}\n</script>\n<style>a { b: c }</style>\n';
  const outline = ['function Card 1-5', 'function save 3-3'];
  expect(await outlineOf({ 'Card.svelte': source })).toEqual(outline);
  expect(await outlineOf({ 'Card.vue': source })).toEqual(outline);
});

test('Svelte markup calls components and uses handlers, on their own lines', async () => {
  const uses = await usesIn(
    'App.svelte',
    `
    //- App.svelte
    <script lang="ts" generics="T extends Array<string>">
      import Badge from './Badge.svelte';
      import { ovens } from './oven';
      function save() {}
      function tip() {}
    </script>
    <!-- <Badge /> -->
    <Badge label="it's {'}'}"
      onclick={save} />
    {#each ovens() as save, index (index)}
      <b use:tip onclick={() => index > 0 && save.heat()}>Don't</b>
    {:else}
      {@render row(1)}
    {/each}
    {#snippet row(tip)}{const save = 1}{tip(save)}{/snippet}
    //- Badge.svelte
    <i></i>`,
  );
  expect(uses).toEqual([
    '8 calls Badge',
    '9 references save',
    '10 calls ovens',
    '11 calls tip',
    '11 calls Oven.heat',
    '13 calls row',
  ]);
});

test('Vue markup does too, with tags in either spelling', async () => {
  const uses = await usesIn(
    'App.vue',
    `
    //- App.vue
    <template>
      <fancy-badge v-if="1 > 0" @click.stop="save" />
      <p v-for="(save, index) in ovens()"><br>
        {{ save.heat() }}
      </p>
      <FancyBadge #default="{ save }">{{ save() }}</FancyBadge>
      <a @click="save(); save()"></a>
    </template>
    <script setup>
    import FancyBadge from './Badge.vue';
    import { ovens } from './oven';
    const save = () => {};
    </script>
    //- Badge.vue
    <script>export default { name: 'Badge' }</script>`,
  );
  expect(uses).toEqual([
    '2 calls Badge',
    '2 references save',
    '3 calls ovens',
    '4 calls Oven.heat',
    '6 calls Badge',
    '7 calls save',
    '7 calls save',
  ]);
});

test.each(['', 'defineComponent'])('Vue markup finds the methods in %s({…})', async (wrapper) => {
  const project = `
    //- App.vue
    <template><a @click="save"></a></template>
    <script>export default ${wrapper}({ methods: { save() {} } })</script>`;
  expect(await usesIn('App.vue', project)).toEqual([
    expect.stringMatching(/^1 references .*save$/),
  ]);
});

test.each(['<a b="{', '{#if {{', '<script', '<template><a v-for=" in', '<!--', '<a ==/ =>'])(
  'keeps the script above the unfinished markup %s',
  async (markup) => {
    const source = `<script>\nfunction save() {}\n</script>\n${markup}`;
    for (const path of ['A.svelte', 'A.vue']) {
      expect(await outlineOf({ [path]: source })).toContain('function save 2-2');
    }
  },
);

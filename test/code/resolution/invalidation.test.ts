import { expect, test } from 'vitest';
import { factsOf, resolveProject } from '../../support/resolve';

const project = {
  'oven.ts':
    'export class Oven { heat() {} }\nexport function get() { const o = new Oven(); return o; }',
  'bake.ts': "import { get } from './oven';\nget().heat();",
  'idle.ts': "import './oven';",
};

/** The other files that must be resolved again after `path` gets this text. */
async function staleAfter(path: string, text: string) {
  const { facts, resolver } = await resolveProject(project);
  const reads = Object.keys(project).map((file) => [file, resolver.resolve(file).reads] as const);
  const changed = resolver.update(path, facts.get(path), await factsOf(path, text));
  return reads
    .filter(([file, read]) => file !== path && changed.some((key) => read.includes(key)))
    .map(([file]) => file);
}

test('an edit to a body or an unrelated addition leaves other files alone', async () => {
  const text = `// Moved down.\nconst extra = 1;\n${project['oven.ts']}`;
  expect(
    await staleAfter('oven.ts', text.replace('heat() {}', 'heat() { log(1); } cool() {}')),
  ).toEqual([]);
});

test('a change to an inferred type reaches the files that rely on it', async () => {
  expect(await staleAfter('oven.ts', project['oven.ts'].replace('new Oven()', '1'))).toEqual([
    'bake.ts',
  ]);
});

test('a new file matters only where an import would now find it', async () => {
  expect(await staleAfter('other.ts', 'export function get() {}')).toEqual([]);
});

test('an extension inside a function still reaches the files that use it', async () => {
  const hidden = (result: string) =>
    `fn setup() { mod inner { impl crate::Oven { pub fn get(&self) -> crate::${result} {} } } }`;
  const { facts, resolver } = await resolveProject({
    'src/lib.rs': 'mod extra;\npub struct Oven;\npub struct Pot;\nfn f(o: Oven) { o.get().get(); }',
    'src/extra.rs': hidden('Oven'),
  });
  const { reads } = resolver.resolve('src/lib.rs');
  const after = await factsOf('src/extra.rs', hidden('Pot'));
  const changed = resolver.update('src/extra.rs', facts.get('src/extra.rs'), after);
  expect(changed.some((key) => reads.includes(key))).toBe(true);
});

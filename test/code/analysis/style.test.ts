import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';

const project = `
  //- a.ts
  export const loadUser = async (id) => { const name = await get('user'); return name ? 'a' : 'b'; };
  export const saveUser = async () => { await put('user'); };
  //- odd.ts
  function load_order() { let order; return get("order").then(keep); }
  //- tool.py
  def run_tool() -> None: print("hi")
`;

test('counts the idioms of each language, and names the norm', async () => {
  const { call } = await indexedProject(project);
  const [typescript, python] = (await call('get_style_fingerprint')).results;
  expect(typescript.idioms).toEqual(
    expect.arrayContaining([
      { idiom: 'quotes', counts: { single: 4, double: 1 }, norm: 'single', share: 0.8 },
      { idiom: 'promises', counts: { await: 2, then: 1 }, norm: 'await', share: 0.67 },
    ]),
  );
  expect(python.idioms.map(({ norm }) => norm)).toEqual(['annotated', 'snake_case', 'double']);
});

test('says where one file departs from the others', async () => {
  const { call } = await indexedProject(project);
  const { file } = await call('get_style_fingerprint', { file_path: 'odd.ts' });
  expect(file.departures.map(({ used, norm }) => `${used}, not ${norm}`)).toEqual([
    'snake_case, not camelCase',
    'declaration, not arrow',
    'then, not await',
    'double, not single',
    'let, not const',
  ]);
});

test("JSX attributes and component names are no part of a project's own style", async () => {
  const { call } = await indexedProject(`
    //- card.tsx
    function cardTitle() { return 'card'; }
    export function Card() { return <b id="card" title="Card" />; }
    export function CardList() { return <Card key="first" />; }
  `);
  const [{ idioms }] = (await call('get_style_fingerprint')).results;
  const counts = Object.fromEntries(idioms.map((each) => [each.idiom, each.counts]));
  expect(counts.quotes).toEqual({ single: 1 });
  expect(counts.function_names).toEqual({ camelCase: 1 });
});

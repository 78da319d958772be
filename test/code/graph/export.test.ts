import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';

const PROJECT = `
  //- oven.ts
  export class Oven { heat(at: Map<string, "a&b">) {} }
  export function bake(o) {
    function wait() {}
    wait(); wait();
    o.heat();
  }
`;

test('exports every symbol, and an edge for each site', async () => {
  const { call } = await indexedProject(PROJECT);
  const { symbols, edges } = await call('export_graph', { limit: 1 });
  expect(symbols.map(({ qualified_name }) => qualified_name)).toEqual([
    'oven.ts',
    'Oven',
    'Oven.heat',
    'bake',
    'bake.wait',
  ]);
  expect(edges.map((edge) => Object.values(edge).join(' '))).toEqual([
    'oven.ts oven.ts:Oven contains confirmed 1',
    'oven.ts:Oven oven.ts:Oven.heat contains confirmed 1',
    'oven.ts oven.ts:bake contains confirmed 2',
    'oven.ts:bake oven.ts:bake.wait contains confirmed 3',
    'oven.ts:bake oven.ts:bake.wait calls confirmed 4',
    'oven.ts:bake oven.ts:bake.wait calls confirmed 4',
    'oven.ts:bake oven.ts:Oven.heat calls possible 5',
  ]);
});

test('keeps text from the code as text in GraphML', async () => {
  const { call } = await indexedProject(PROJECT);
  const { graphml } = await call('export_graph', { format: 'graphml' });
  expect(graphml).toContain('Map&#60;string, &#34;a&#38;b&#34;&#62;');
  expect(graphml.match(/<node /g)).toHaveLength(5);
  expect(graphml.match(/<edge /g)).toHaveLength(7);
});

test('pages its text through the symbols and on into the edges', async () => {
  const { text } = await indexedProject(PROJECT);
  expect((await text('export_graph', { offset: 4, limit: 2 })).split('\n').slice(1)).toEqual([
    'oven.ts:bake.wait function L3',
    'oven.ts L1 contains oven.ts:Oven',
    'Showing 2 of 12. For more, pass offset 6 or raise limit.',
  ]);
});

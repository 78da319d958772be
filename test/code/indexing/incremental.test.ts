import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { graphOf, reportOf } from '../../support/indexed';
import { scratchProject, writeFiles } from '../../support/scratch';
import { bash } from './edits/bash';
import { svelte, vue } from './edits/components';
import { cpp } from './edits/cpp';
import { java, kotlin } from './edits/jvm';
import { php } from './edits/php';
import { EditedProject, editsIn, projectsIn } from './edits/project';
import { csharp } from './edits/csharp';
import { dart } from './edits/dart';
import { frameworks } from './edits/frameworks';
import { go } from './edits/go';
import { python } from './edits/python';
import { ruby } from './edits/ruby';
import { rust } from './edits/rust';
import { swift } from './edits/swift';
import { mixed } from './edits/text';
import { typescript } from './edits/typescript';

/** Raise the one and change the other to search further. */
const RUNS = Number(process.env.CAIRN_PROPERTY_RUNS ?? 6);
const SEED = Number(process.env.CAIRN_PROPERTY_SEED ?? 1);

const TIDY_MS = 30_000;

/** What `export_graph` leaves out, and yet must not drift either. */
async function stateOf(engine) {
  const graph = await graphOf(engine);
  const { files, symbols, edges, problems, skipped, text_files } = await reportOf(engine);
  const { results } = await engine.call('find_code', { query: 'heat cook remark', limit: 200 });
  const references = [];
  for (const { id } of (await engine.call('find_symbol', { name: 'cook' })).results) {
    references.push(await engine.call('find_references', { symbol: id }));
  }
  return {
    graph,
    references,
    endpoints: (await engine.call('find_api_endpoints', { include_tests: true })).results,
    text_files,
    files,
    symbols,
    edges,
    problems,
    skipped,
    found: results.map(({ id }) => id).sort(),
  };
}

const LANGUAGES = {
  typescript,
  python,
  go,
  rust,
  cpp,
  ruby,
  swift,
  bash,
  java,
  kotlin,
  csharp,
  php,
  dart,
  svelte,
  vue,
  mixed,
  frameworks,
};

test.each(Object.entries(LANGUAGES))(
  'in %s, any sequence of edits leaves the graph that a fresh index gives',
  { timeout: RUNS * 20_000 },
  async (_name, language) => {
    const project = new EditedProject(scratchProject({}));
    const path = project.root;
    const clock = fakeClock();
    const [following, rebuilding] = [await testEngine({ clock }), await testEngine()];
    await following.call('index_directory', { path, wait: true });
    const reached = new Set();

    // The edits of one step arrive together. After a rest, facts are loaded from the database.
    const edits = fc.array(editsIn(language), { minLength: 1, maxLength: 2 });
    const steps = fc.array(fc.record({ edits, rest: fc.boolean() }), {
      minLength: 1,
      size: '+1',
      maxLength: 12,
    });
    const property = fc.asyncProperty(projectsIn(language), steps, async (files, steps) => {
      project.reset(files);
      await following.call('index_directory', { path, wait: true, clear_existing: true });
      for (const { edits, rest } of steps) {
        if (rest) clock.advance(TIDY_MS);
        for (const edit of edits) project.apply(edit);
        const followed = await stateOf(following);
        const afresh = { path, wait: true, watch: false, clear_existing: true };
        await rebuilding.call('index_directory', afresh);
        expect(followed).toEqual(await stateOf(rebuilding));
        for (const kind of await edgeKindsBetweenFiles(following)) reached.add(kind);
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS });

    // Projects whose files never refer to each other would prove nothing.
    expect([...reached]).toEqual(
      expect.arrayContaining(language.edgeKinds ?? ['imports', 'calls', 'extends', 'uses_type']),
    );
  },
);

async function edgeKindsBetweenFiles(engine) {
  const { edges } = await engine.call('export_graph');
  const fileOf = (id: string) => id.split(':')[0];
  return edges
    .filter(({ from, to, certainty }) => certainty === 'confirmed' && fileOf(from) !== fileOf(to))
    .map(({ kind }) => kind);
}

test("a caller's edge follows its target through a comment, a removal and a return", async () => {
  const tax = 'export function tax() {}\n';
  const cart = "import { tax } from './rates';\nexport function total() { tax(); }\n";
  const engine = await indexedProject({ 'rates.ts': tax, 'cart.ts': cart });
  const callsAfter = async (rates: string) => {
    writeFiles(engine.root, { 'rates.ts': rates });
    const { edges } = await engine.call('export_graph');
    return edges.filter(({ kind }) => kind === 'calls').map(({ from, to }) => `${from} -> ${to}`);
  };

  expect(await callsAfter(`// Rates.\n${tax}`)).toEqual(['cart.ts:total -> rates.ts:tax']);
  expect(await callsAfter('export {};\n')).toEqual([]);
  expect(await callsAfter(tax)).toEqual(['cart.ts:total -> rates.ts:tax']);
});

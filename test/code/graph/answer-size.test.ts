import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { commitAll, writeFiles } from '../../support/scratch';

/** 4,000 tokens, at the three characters a token that code comes to. */
const MAX_CHARACTERS = 12_000;

test('every text stays short with 5,000 long-named callers, and gives the total', async () => {
  const long = 'a_rather_long_name_'.repeat(8);
  const files = { 'hub.py': 'def hub():\n    pass\n' };
  for (let file = 0; file < 50; file++) {
    const callers = Array.from({ length: 100 }, (_, n) => `def ${long}${n}():\n    hub()\n`);
    files[`${long}/${file % 2 ? 'test_' : ''}m${file}.py`] =
      `from hub import hub\n${callers.join('')}`;
  }
  const { text, call, root } = await indexedProject(files);
  commitAll(root);
  await call('index_directory', { path: root, wait: true });
  writeFiles(root, { 'hub.py': 'def hub():\n    return 1\n' });

  const cases = [
    ['analyze_relationships', { symbol: 'hub', relation: 'callers' }, /of 5000.*offset/],
    ['get_impact', { symbol: 'hub' }, /of 5000.*offset/],
    ['get_diff_impact', {}, /of 5000.*offset/],
    ['get_symbol_context', { symbol: 'hub' }, /5000 confirmed[^]*\+4985 more/],
    ['find_symbol', { name: 'long_name', fuzzy: true }, /of 5000.*offset/],
    ['find_code', { query: 'hub' }, /of 505\d.*offset/],
    ['export_graph', {}, /5,052 symbols[^]*offset/],
    ['export_graph', { format: 'graphml' }, /5,052 symbols[^]*offset/],
    ['get_file_outline', { file_path: 'm0.py' }, /100 symbols[^]*offset/],
  ];
  for (const [name, input, total] of cases) {
    const answer = await text(name, input);
    expect(answer.length, name).toBeLessThan(MAX_CHARACTERS);
    expect(answer, name).toMatch(total);
  }

  const first = await text('get_impact', { symbol: 'hub' });
  const shown = first.match(/^\S+ L\d+/gm).map((line) => line.split(' ')[0]);
  expect(first).toContain(`pass offset ${shown.length} `);
  expect((await call('get_source_window', { symbol: shown[0] })).source).toContain('hub()');
});

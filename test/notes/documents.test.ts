import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { instructionsBlock, loadedBy } from '../../main/agents';
import { passagesOf } from '../../main/notes/sources/documents/passages';
import { sessionIn, SHOP, taxWith } from '../sessions/support';
import { testEngine } from '../support/engine';
import { commitAll, scratchFolder, scratchProject, writeFiles } from '../support/scratch';

const record = (title: string, status: string, decision: string) =>
  `# ${title}\n\nDate: 2020-01-02\n\n## Status\n\n${status}\n\n## Context\n\nIt came up.\n\n## Decision\n\n${decision}\n`;

test('documents reach the agents that do not load them, and go stale with their code', async () => {
  const root = scratchProject({
    ...SHOP,
    '.gitignore': 'CLAUDE.local.md\n',
    'CLAUDE.md': `# Shop\n\n@docs/AGENTS.md\n\n- Invoices are numbered by the ledger service.\n- \`rate\` returns 0.2 for every country.\n\n${instructionsBlock()}\n`,
    'AGENTS.md': `Webhook retries use exponential backoff.\n\n${[...'abcde'].map((name) => `- The kiosk printer ${name} needs paper.\n`).join('')}`,
    'docs/AGENTS.md': 'Screenshots in the manual are drawn at double density.\n',
    'docs/adr/0001-queue.md': record(
      '1. Queue exports',
      'Superseded by 2',
      'Spreadsheet exports go through RabbitMQ.',
    ),
    'docs/adr/0002-stream.md': record(
      '2. Stream exports',
      'Accepted',
      'Spreadsheet exports are streamed.',
    ),
    'docs/adr/template.md': record('Title', 'Accepted', 'Spreadsheet exports, for example.'),
  });
  symlinkSync('AGENTS.md', join(root, 'GEMINI.md'));
  commitAll(root);
  execFileSync(
    'git',
    ['-c', 'user.name=A', '-c', 'user.email=a@example.com', 'commit', '-q', '--amend', '--no-edit'],
    {
      cwd: root,
      env: { ...process.env, GIT_COMMITTER_DATE: '2020-01-02T12:00:00Z' },
    },
  );
  writeFiles(root, { 'CLAUDE.local.md': 'The sandbox warehouse listens on a spare port.\n' });
  const config = scratchFolder();
  writeFiles(join(config, 'projects', root.replace(/[^a-zA-Z0-9]/g, '-'), 'memory'), {
    'MEMORY.md': '- [Coupons](coupons.md) — about coupon stacking\n',
    'coupons.md':
      '---\nname: coupons\ndescription: Coupon stacking is forbidden\n---\nFinance asked for it.\n',
  });
  vi.stubEnv('CLAUDE_CONFIG_DIR', config);
  onTestFinished(() => void vi.unstubAllEnvs());
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true, embed: false });

  let count = 0;
  const toldOf = async (prompt: string, fact: string) => {
    const told = [];
    for (const agent of ['claude', 'codex', 'gemini']) {
      const text = await sessionIn({ ...engine, root }, `s${count++}`, {}, agent).say(prompt);
      if (text.includes(fact)) told.push(agent);
    }
    return told.join();
  };
  expect(await toldOf('Change how invoices are numbered', 'ledger service')).toBe('codex,gemini');
  expect(await toldOf('Fix the webhook retries', 'exponential')).toBe('claude');
  expect(await toldOf('Redraw the screenshots of the manual', 'double')).toBe('codex,gemini');
  expect(await toldOf('Allow coupon stacking', 'Finance asked')).toBe('codex,gemini');
  expect(await toldOf('Start the sandbox warehouse', 'spare port')).toBe('codex,gemini');
  expect(await toldOf('Speed up spreadsheet exports', 'are streamed')).toBe('claude,codex,gemini');
  expect(await toldOf('Speed up spreadsheet exports', 'RabbitMQ')).toBe('');

  expect(
    (await engine.call('get_context', { prompt: 'Refill the kiosk printer' })).results,
  ).toHaveLength(3);

  const recall = async (query: string) =>
    (await engine.call('recall', { query, source: 'document' })).results;
  expect(await recall('RabbitMQ')).toMatchObject([
    { status: 'superseded', indexed_at: '2020-01-02T12:00:00.000Z' },
  ]);
  expect(await recall('"cairn callers"')).toEqual([]);
  const [{ id }] = await recall('"every country"');
  await expect(engine.call('forget', { id })).rejects.toMatchObject({ code: 'invalid_params' });

  const anchors = async () => (await engine.call('read_memory', { id })).anchors;
  await expect
    .poll(anchors, { timeout: 30_000 })
    .toEqual([{ symbol: 'tax.py:rate', state: 'fresh' }]);
  expect(await sessionIn({ ...engine, root }, 'own').edit('tax.py', SHOP['tax.py'])).toBe('');
  expect(
    await sessionIn({ ...engine, root }, 'other', {}, 'codex').edit('tax.py', taxWith('0.19')),
  ).toContain('every country');
  expect(await anchors()).toMatchObject([{ state: 'changed' }]);
  expect((await engine.call('get_symbol_context', { symbol: 'rate' })).documents).toMatchObject([
    { id },
  ]);
  expect((await engine.call('list_inbox')).results).toEqual([]);

  rmSync(join(root, 'CLAUDE.md'));
  expect(await recall('"every country"')).toEqual([]);
});

test('a statement keeps what gives it its sense', () => {
  const rules =
    '---\nglobs: src/**\n---\n# Rules\n\n## Money\n\nNever:\n\n- use floats for amounts\n  - not even in tests\n- round twice\n\nTo rebuild the tables, run:\n\n```sh\nmake tables\n```\n<!-- ask before changing -->\n';
  expect(
    passagesOf('.cursor/rules/a.mdc', 'instructions', rules).map(({ summary }) => summary),
  ).toEqual([
    'For src/**: Money: Never: use floats for amounts - not even in tests',
    'For src/**: Money: Never: round twice',
    'For src/**: Money: To rebuild the tables, run: make tables',
  ]);
  const log =
    '# Decisions\n\n## Use UTC\n\n**Status:** rejected\n\nAll times are UTC.\n\n## One queue\n\nThere is one.\n';
  expect(passagesOf('DECISIONS.md', 'decision_record', log)).toMatchObject([
    { summary: 'Use UTC: All times are UTC.', status: 'rejected' },
    { summary: 'One queue: There is one.', status: undefined },
  ]);
});

test('a client loads a file by its name, its folder and what stands beside it', () => {
  const files = new Map(['AGENTS.md', 'api/AGENTS.md'].map((path) => [path, { includes: [] }]));
  expect([...loadedBy('claude-code', files, '')]).toEqual(['AGENTS.md', 'api/AGENTS.md']);
  expect([...loadedBy('codex', files, '')]).toEqual(['AGENTS.md']);
  expect([...loadedBy('codex', files, 'api/v1')]).toEqual(['AGENTS.md', 'api/AGENTS.md']);
  expect([...loadedBy('another', files, '')]).toEqual([]);
});

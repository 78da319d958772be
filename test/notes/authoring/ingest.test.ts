import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Converter } from '../../../main/notes/authoring/ingest/conversion/converter';
import { indexedProject } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { recordingLog } from '../../support/log';
import { scratchProject, writeFiles } from '../../support/scratch';
import { docxOf, pdfOf } from './documents';
import { FAKE_TOKEN, fileOf, snapshotOf } from './support';

async function project(files) {
  const engine = await indexedProject({ 'app.py': 'x = 1\n', ...files });
  return { ...engine, folder: join(engine.home.brains, 'project') };
}

test('turns a folder of every format into searchable chunks, and names what it skips', async () => {
  const { call, folder } = await project({
    'docs/guide.md':
      '\uFEFF---\r\ntitle: x\r\n---\r\n# Billing\r\nInvoices go monthly.\r\n# Tax\r\nVAT.',
    'docs/notes.TXT': Buffer.from('\uFEFFThe café closes early.', 'utf16le'),
    'docs/page.html': `<!DOCTYPE html><html><head><title>T</title><style>p{}</style></head><body>
      <nav>Menu</nav><h1>Quotas</h1><p>max_size &amp; more<script>alert(1)</script></p></body></html>`,
    'docs/paper.pdf': pdfOf([
      [
        [20, 'Glaciers'],
        [10, 'Ice moves slowly down the val-'],
        [10, 'ley floor.'],
      ],
      [],
    ]),
    'docs/plan.docx': docxOf([
      ['Heading1', 'Roadmap'],
      ['', 'Ship the exporter.'],
    ]),
    'docs/keys.md': `Deploys need care. Use ${FAKE_TOKEN} for them. Then wait.`,
    'docs/scan.pdf': pdfOf([[]]),
    'docs/locked.pdf': pdfOf([[[10, 'Hidden']]], { encrypted: true }),
    'docs/torn.docx': 'not an archive',
    'docs/empty.md': '\n',
    'docs/other/guide.md': 'A namesake.',
  });
  const { chunks, warnings, redacted } = await call('ingest', { path: 'docs' });

  const bodies = chunks.map((id) => [
    id.replace('chunks/extracted/', ''),
    fileOf(folder, id).body.trim(),
  ]);
  expect(Object.fromEntries(bodies)).toEqual({
    'guide/chunk-001.md': '# Billing\n\nInvoices go monthly.',
    'guide/chunk-002.md': '# Tax\n\nVAT.',
    'docs-other-guide-md/chunk-001.md': 'A namesake.',
    'keys/chunk-001.md': 'Deploys need care. [credential left out] Then wait.',
    'notes/chunk-001.md': 'The café closes early.',
    'page/chunk-001.md': '# Quotas\n\nmax_size & more',
    'paper/chunk-001.md': '# Glaciers\n\nIce moves slowly down the valley floor.',
    'plan/chunk-001.md': '# Roadmap\n\nShip the exporter.',
  });
  expect(redacted).toBe(1);
  const causes = [
    /empty.md has no text/,
    /1 credential/,
    /encrypted/,
    /1 page with no/,
    /scanned/,
    /as DOCX/,
  ];
  expect(warnings).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(fileOf(folder, chunks[0]).fields).toMatchObject({
    source: 'docs/guide.md',
    source_type: 'md',
    chunk_id: 'guide/chunk-001',
    contains: expect.arrayContaining(['billing', 'invoices']),
    confidence: 0.7,
    indexed_at: expect.stringMatching(/^\d{4}-/),
  });
  expect((await call('recall', { query: 'valley' })).results[0].id).toContain('/paper/');
});

test('archives the old chunks on a second ingest, unless the new text cannot be read', async () => {
  const { call, folder, root } = await project({ 'a.md': '# One\nWalrus.\n# Two\nNarwhal.' });
  await call('ingest', { path: join(root, 'a.md') });
  writeFiles(root, { 'a.md': 'Otter.' });
  expect(await call('ingest', { path: 'a.md' })).toMatchObject({ total: 1, archived: 2 });
  expect((await call('recall', { query: 'narwhal' })).total).toBe(0);

  const before = snapshotOf(folder);
  expect(Object.keys(before).filter((path) => /\.md\.archived-\d+$/.test(path))).toHaveLength(2);
  writeFiles(root, { 'a.md': 'bi\0nary' });
  await expect(call('ingest', { path: 'a.md' })).rejects.toMatchObject({ code: 'unreadable' });
  expect(snapshotOf(folder)).toEqual(before);
});

test('refuses what is outside the indexed roots, too large, missing or no document', async () => {
  const { call, root } = await project({ 'big.md': 'x'.repeat(2001), '.env': 'A=1' });
  const outside = join(scratchProject({ 'private.md': 'Private.' }, 'other'), 'private.md');
  symlinkSync(outside, join(root, 'link.md'));
  await call('update_settings', { settings: { max_document_bytes: 2000 } });
  const codeFor = (path) => call('ingest', { path }).catch(({ code }) => code);
  const paths = [outside, 'link.md', '../x.md', 'big.md', 'none.md', 'app.py', '.env'];
  expect(await Promise.all(paths.map(codeFor))).toEqual([
    ...['forbidden', 'forbidden', 'forbidden', 'too_large', 'not_found'],
    ...['invalid_path', 'invalid_path'],
  ]);
});

test('ends a converter that takes too long or too much memory, and starts another', async () => {
  const root = scratchProject({ 'a.md': 'Text.', 'b.md': 'Much text. '.repeat(3_000_000) });
  const source = (name) => ({ path: join(root, name), name, type: 'md' }) as const;
  const clock = fakeClock();
  const host = { clock, log: recordingLog() };
  const [timed, starved] = [new Converter(host, 1000), new Converter(host, 1000, 1)];
  onTestFinished(() => Promise.all([timed.close(), starved.close()]));

  const slow = timed.convert(source('a.md'));
  clock.advance(1000);
  await expect(slow).rejects.toMatchObject({ code: 'timed_out' });
  expect((await timed.convert(source('a.md'))).chunks).toHaveLength(1);
  await expect(starved.convert(source('b.md'))).rejects.toMatchObject({ code: 'too_large' });
});

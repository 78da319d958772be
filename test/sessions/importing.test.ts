import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SessionLog } from '../../main/sessions';
import { setEnvironment } from '../support/model';
import { scratchFolder, writeFiles } from '../support/scratch';
import { claudeTurn, lines } from './claude-transcript';
import { recordingShop } from './support';

test('an import reads what it can, names the rest, and counts no turn twice', async () => {
  const home = scratchFolder();
  for (const name of ['HOME', 'USERPROFILE']) setEnvironment(name, home);
  setEnvironment('XDG_DATA_HOME', '');
  const shop = await recordingShop();
  const turn = (sessionId, number, prompt, cwd = shop.root) =>
    claudeTurn({ sessionId, cwd }, number, prompt);
  const folder = join(home, '.claude/projects/shop');
  const start = (id) => turn(id, 1, 'Raise the rate.') + turn(id, 2, 'Always round taxes upwards.');
  writeFiles(folder, { 'a.jsonl': `\uFEFF${start('a').replaceAll('\n', '\r\n')}` });
  writeFiles(folder, {
    'fork.jsonl': start('fork') + turn('fork', 3, 'Try another way.'),
    'cut.jsonl': turn('cut', 4, 'Cut short.').slice(0, -20),
    'huge.jsonl':
      turn('huge', 5, 'Before.') + lines({ image: 'x'.repeat(17e6) }) + turn('huge', 6, 'After.'),
    'odd.jsonl': lines({ what: 'ever' }),
    'elsewhere.jsonl': turn('elsewhere', 7, 'Not here.', scratchFolder()),
  });
  writeFileSync(join(folder, 'wide.jsonl'), `\uFEFF${turn('wide', 8, 'Größer.')}`, 'utf16le');
  const slug = shop.root.replace(/[^a-z\d]+/gi, '-').replace(/^-/, '');
  const asked = {
    role: 'user',
    message: { content: [{ type: 'text', text: '<user_query>Hello</user_query>' }] },
  };
  writeFiles(home, { [`.cursor/projects/${slug}/agent-transcripts/c/c.jsonl`]: lines(asked) });

  const report = await shop.call('import_sessions');
  expect(report).toMatchObject({ imported: 6, turns: 8, notes: 1, skipped: { not_indexed: 1 } });
  expect(
    report.problems
      .map(({ path, message }) => `${path.slice(folder.length + 1)} ${message}`)
      .sort(),
  ).toEqual([
    expect.stringMatching(/^cut.*cut off/),
    expect.stringMatching(/^huge.*16 MB/),
    expect.stringMatching(/^odd.*no format/),
  ]);
  const counts = async () =>
    Object.fromEntries((await shop.sessions()).map((it) => [it.session_id, it.turn_count]));
  expect(await counts()).toEqual({ a: 2, fork: 1, cut: 1, huge: 2, wide: 1, c: 1 });
  expect(new SessionLog(shop.platform).turns('a')[0]).toMatchObject({
    answer: 'Answer 1.',
    started_at: '2025-01-01T01:00:00.000Z',
    commands: [{ command: 'npm test', outcome: 'failed', failure: 'TypeError: no' }],
  });

  appendFileSync(join(folder, 'a.jsonl'), turn('a', 9, 'Resumed.'));
  const { job_id } = await shop.call('import_sessions', { wait: false });
  expect(await shop.call('import_sessions', { job_id })).toMatchObject({
    imported: 0,
    updated: 1,
    turns: 1,
    notes: 0,
  });
  await expect(shop.call('import_sessions', { path: join(home, 'none') })).rejects.toThrow(
    'does not exist',
  );

  await shop.call('remove_repository', { repo_id: 'shop', forget: true });
  expect(await shop.sessions()).toEqual([]);
});

test('a transcript completes what hooks did not tell, also after it is rewritten', async () => {
  const shop = await recordingShop();
  const transcript_path = join(scratchFolder(), 'live.jsonl');
  const turn = (number, prompt) =>
    claudeTurn({ sessionId: 'live', cwd: shop.root }, number, prompt);
  const live = shop.session('live', { transcript_path });
  const play = async (prompt: string, transcript: string) => {
    await live.say(prompt);
    await live.hook('after-shell', { tool_name: 'Bash', tool_input: { command: 'npm test' } });
    writeFileSync(transcript_path, transcript);
    await live.hook('turn-end');
    await shop.sessions();
  };
  await play('Go on.', turn(1, 'Go on.'));
  await play('Go on.', readFileSync(transcript_path, 'utf8') + turn(2, 'Go on.'));
  await play('Finish.', turn(3, 'Finish.'));
  await shop.call('update_settings', { settings: { record_sessions: false } });
  await play('Off the record.', turn(3, 'Finish.') + turn(4, 'Off the record.'));
  await shop.call('update_settings', { settings: { record_sessions: true } });
  await live.hook('end');
  await shop.call('import_sessions', { path: transcript_path });

  expect(await shop.sessions()).toMatchObject([{ turn_count: 3 }]);
  expect(new SessionLog(shop.platform).turns('live')).toMatchObject(
    [1, 2, 3].map((number) => ({ answer: `Answer ${number}.`, commands: [{ outcome: 'failed' }] })),
  );
});

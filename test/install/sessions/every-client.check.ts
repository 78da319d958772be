import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../../native/package-root';
import { CLIENTS } from './clients';
import { userOf } from './user';

const DECISION = 'We decided to store all prices in cents, because floats lose money.';
const ON_RATE = 'fixed by law';

/** Gemini CLI cannot be told anything before an edit, and its hooks do not name a subagent. */
const LIMITED = 'gemini';

const timesIn = (text: string, words: string) => text.split(words).length - 1;

/** The events that the table in the manual calls seen for a client. */
function seenInManual(id: string) {
  const manual = readFileSync(join(packageRoot, 'docs/agents.md'), 'utf8');
  const rows = /^\| Event +\| `claude`.*\n(\|.*\n)+/m.exec(manual)[0].trim().split('\n');
  const [clients, , ...events] = rows.map((row) => row.replace(/[` ]/g, '').split('|'));
  return events.filter((cells) => cells[clients.indexOf(id)] === 'seen').map((cells) => cells[1]);
}

async function knownShop(id: string) {
  const user = await userOf([id]);
  await user.cairn('index');
  await user.call('remember', { text: `The \`rate\` is ${ON_RATE}.` });
  await user.call('remember', { text: 'Invoices are exported nightly to the ledger.' });
  const agents = async () => (await user.call('fleet_status')).agents.map((each) => each.agent_id);
  return {
    ...user,
    tax: join(user.root, 'tax.py'),
    agents,
    /** A step before which the session's agent is sent a notice. */
    afterNotice: (title: string, step) => async () => {
      await user.call('fleet_add_task', { title, for: (await agents())[0] });
      return step;
    },
    authorOf: async (symbol: string) =>
      (await user.call('get_episode_replay', { symbol })).episodes.at(-1).agent_id,
  };
}

describe.each(Object.entries(CLIENTS))('%s', (id, { read, edit, shell, cairn, delegate }) => {
  const claim = cairn('more_tools', {
    tool: 'fleet_publish_intent',
    arguments: { touched: ['rate'], intent: { cleanup: { kind: 'dead_code' } } },
  });

  test('the session that starts the engine is briefed, and has its repository indexed', async () => {
    const user = await userOf([id]);
    const onceStarted = async () => {
      await expect.poll(() => existsSync(join(user.home, 'data/cairn/server.json'))).toBe(true);
      return shell('echo hello');
    };
    const [requests] = await user.session(id, { 'Say hello.': [onceStarted] }, { args: [] });
    expect(timesIn(requests.at(-1).text, 'Repository shop is')).toBe(1);
    await expect.poll(() => user.cairn('callers', 'rate').catch(String)).toContain('total');
    expect(await user.cairn('doctor')).toMatch(/^ok .* a tool answers/m);
  });

  test('every hook reaches the model, and calls need no ids', async () => {
    const shop = await knownShop(id);
    const [requests] = await shop.session(id, {
      'When are invoices exported?': [
        claim,
        read(shop.tax),
        edit(shop.tax, 'def rate():', 'def rate(land):'),
        shop.afterNotice('Wash the van', shell('echo fine')),
        shop.afterNotice('Feed the cat', shell('exit 3')),
        cairn('more_tools'),
        { say: DECISION },
      ],
    });
    const [first, , , edited, afterShell, afterFailure] = requests.map(({ text }) => text);
    expect(first).toContain('Repository shop is indexed');
    expect(first).toContain('nightly to the ledger');
    expect(edited.includes(`On tax.py`)).toBe(id !== LIMITED);
    expect(edited).toMatch(/do not fit def rate\(land\): cart\.py:5/);
    expect(afterShell).toMatch(/Notice: .*Wash the van/);
    expect(afterFailure).toMatch(/Notice: .*Feed the cat/);
    expect(afterFailure).not.toMatch(/Claimed by another agent|undeclared/);
    expect(requests.at(-1).text).toContain('get_timeline(symbol)');
    // A change to what was sent before would cost the prompt cache.
    expect(requests.at(-1).turns[0]).toBe(requests[1].turns[0]);

    const [name] = await shop.agents();
    expect(name).toMatch(new RegExp(`^${id}-\\w{8}$`));
    expect(await shop.authorOf('rate')).toBe(name);
    const proposed = async () => JSON.stringify(await shop.call('list_inbox'));
    await expect.poll(proposed).toContain('prices in cents');
    expect(await proposed()).not.toMatch(/From Cairn|nightly|Gemini CLI/);
    // The record that the hooks made, and the one that an import makes of the transcript alone.
    const expectRecord = async () => {
      const { results } = await shop.call('list_sessions');
      expect(results).toMatchObject([{ agent: id, title: expect.stringContaining('invoices') }]);
      const { turns } = await shop.call('get_session', { session_id: results[0].session_id });
      expect(turns).toMatchObject([{ answer: DECISION }]);
      expect(turns[0].commands.slice(-2)).toMatchObject([
        { command: 'echo fine', outcome: 'succeeded' },
        { command: 'exit 3', outcome: 'failed', exit_code: 3 },
      ]);
    };
    expect(await shop.call('import_sessions')).toMatchObject({ turns: 0, problems: [] });
    await expectRecord();
    await shop.call('remove_repository', { repo_id: 'shop', forget: true });
    await shop.cairn('index');
    expect(await shop.call('import_sessions')).toMatchObject({ imported: 1, problems: [] });
    await expectRecord();
    const withoutSubagent = seenInManual(id).filter((event) => event !== 'subagent-start');
    expect(shop.hooksRun()).toEqual(new Set(withoutSubagent));
  });

  test.skipIf(id === LIMITED)("a subagent is part of its parent's session", async () => {
    const shop = await knownShop(id);
    const [handOver, ...waiting] = delegate('Lower it.');
    const [parent, subagent] = await shop.session(id, {
      'Tidy up.': [
        claim,
        read(shop.tax),
        edit(shop.tax, '    return 0.2', '    return 0.3'),
        shop.afterNotice('Wash the van', handOver),
        ...waiting,
        shell('echo back'),
      ],
      'Lower it.': [
        cairn('find_code', { query: 'rounding' }),
        read(shop.tax),
        edit(shop.tax, '    return 0.3', '    return 0.1'),
      ],
    });
    expect(subagent[0].text).toContain('Repository shop is indexed');
    expect(subagent[1].text).toContain('tax.py:rounding');
    expect(subagent.at(-1).text).toContain(ON_RATE);
    expect(subagent.at(-1).text).not.toMatch(/Claimed by another agent|Wash the van/);
    expect(parent.at(-1).text).toContain(ON_RATE);
    expect(parent.at(-1).text).toContain('Wash the van');
    expect(parent.at(-1).text).not.toContain('undeclared');
    expect([await shop.authorOf('rate')]).toEqual(await shop.agents());
    expect(shop.hooksRun()).toEqual(new Set(seenInManual(id)));
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIX, shopFleet, SIGNATURE } from '../fleet/claims/support';
import { testEngine } from '../support/engine';

const PLAN = { title: 'Drop the table', size: 'large', steps: [{ description: 'Drop it' }] };
const FORBIDDEN = { code: 'forbidden' };
const SESSION = { session_id: 'session-1' };

async function chat() {
  const fleet = await shopFleet();
  const { registry, root, clock, call } = fleet;
  return {
    ...fleet,
    async type(prompt: string, session = SESSION) {
      clock.advance(1000);
      const input = { event: 'prompt', agent: 'claude', prompt, ...session };
      await registry.call('run_hook', input, { transport: 'http', cwd: root });
    },
    async propose(more = {}) {
      const { plan_id } = await call('propose_plan', { ...PLAN, repo_id: 'shop', ...more });
      return (reply: string, who = {}) => call('answer_plan', { plan_id, reply, ...who });
    },
  };
}

test("where hooks show the prompts, only the user's latest, whole and after the proposal, answers a plan", async () => {
  const { type, propose } = await chat();
  await type('yes');
  const answer = await propose(SESSION);
  await expect(answer('yes', SESSION)).rejects.toMatchObject(FORBIDDEN);
  await expect(answer('yes', { agent_id: 'someone else' })).rejects.toMatchObject(FORBIDDEN);
  await type('yes', { session_id: 'session-2' });
  await expect(answer('yes', SESSION)).rejects.toMatchObject(FORBIDDEN);
  await type('go ahead');
  await type("Wait, don't go ahead");
  await expect(answer('go ahead', SESSION)).rejects.toMatchObject(FORBIDDEN);

  await type('Go  ahead.\n');
  expect(await answer('go ahead', SESSION)).toMatchObject({
    status: 'approved',
    answers: [{ relayed: { verified: true } }],
  });
});

test('an agent gains nothing by giving no name, by the Inbox operations or by a restart', async () => {
  const { type, propose, call, close, home, clock } = await chat();
  await type('Clean up the database');
  const answer = await propose();
  await expect(answer('approve')).rejects.toMatchObject(FORBIDDEN);
  const [{ item_id, key }] = (await call('list_inbox')).results;
  const choice = { item_id, action: 'approve', ...SESSION };
  await expect(call('settle_inbox_item', choice)).rejects.toMatchObject(FORBIDDEN);

  await close();
  const next = await testEngine({ home, clock });
  const again = next.call('answer_plan', { plan_id: key, reply: 'approve', ...SESSION });
  await expect(again).rejects.toMatchObject(FORBIDDEN);
});

test('without such hooks, a reply is recorded and shown as relayed', async () => {
  const { type, propose } = await chat();
  await type('Something else, in another client');
  const ada = { agent_id: 'ada' };
  const { status, answers, text } = await (await propose(ada))('approve', ada);
  expect([status, answers[0].relayed]).toEqual(['approved', { by: 'ada', verified: false }]);
  expect(text).toContain('relayed by ada, and Cairn did not see the user type it');
});

test('the same holds for the decision on an escalation, and for its winner', async () => {
  const { type, publish, record, call, notices } = await chat();
  const raise = async (symbol: string) => {
    await publish('ann', symbol, SIGNATURE);
    const { escalation_id } = await record('bob', symbol, FIX);
    return (input) => call('fleet_resolve_escalation', { escalation_id, ...input });
  };
  const resolution = 'Let Ann go first';
  await type(resolution);
  const resolve = await raise('expiry');
  await expect(resolve({ resolution, ...SESSION })).rejects.toMatchObject(FORBIDDEN);
  await type(resolution);
  await expect(resolve({ resolution, winner: 'bob', ...SESSION })).rejects.toThrow('not name bob');
  expect((await resolve({ resolution, winner: 'ann', ...SESSION })).relayed.verified).toBe(true);

  const unseen = await (await raise('home'))({ resolution: 'Bob wins', agent_id: 'cy' });
  const { journal } = await call('get_fleet_activity');
  for (const text of [unseen.reason, journal[0].text, (await notices('ann')).at(-1).text]) {
    expect(text).toContain('relayed by cy, and Cairn did not see the user type it');
  }
});

test("with recording off, a prompt's words are nowhere in the home", async () => {
  const { type, call, close, home } = await chat();
  await call('update_settings', { settings: { record_sessions: false } });
  await type('Remarkable zeppelins');
  await close();
  const files = readdirSync(home.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  expect(files).toContain(home.userDatabase);
  expect(files.filter((path) => /zeppelin/i.test(readFileSync(path, 'latin1')))).toEqual([]);
});

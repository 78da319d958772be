import { expect, test } from 'vitest';
import { findEngine } from '../../../main/server/client/connect';
import { cliHome, startCairn } from '../../cli/support';
import { commitAll, scratchProject } from '../../support/scratch';
import { FIX, replaceIn, SHOP, SIGNATURE } from '../claims/support';

async function serve(home) {
  const server = startCairn(home, ['serve'], { env: { CAIRN_EMBEDDING_MODEL: 'off' } });
  await expect.poll(() => server.output.stdout + server.output.stderr).toContain('#token=');
  const client = await findEngine(home);
  return {
    call: (name, input = {}) => client.invoke(name, input),
    kill: () => (server.child.kill('SIGKILL'), server.ended),
  };
}

test('intents, episodes, verdicts, diffs and notices survive a kill', async () => {
  const home = cliHome();
  const root = scratchProject(SHOP, 'shop');
  commitAll(root);
  const touched = ['verify_token'];

  const first = await serve(home);
  await first.call('index_directory', { path: root, wait: true, embed: false });
  await first.call('fleet_publish_intent', { agent_id: 'ann', touched, intent: SIGNATURE });
  replaceIn(root, 'auth.py', '"secret"', '"changed"');
  const episode = { agent_id: 'bob', touched, intent: FIX };
  const { escalation_id } = await first.call('fleet_record_episode', episode);
  const vote = { escalation_id, verdict: { kind: 'recommend', winner: 'bob' } };
  await first.call('fleet_submit_verdict', { ...vote, agent_id: 'bob' });
  await first.kill();

  const second = await serve(home);
  expect(await second.call('fleet_get_node_state', { node: 'verify_token' })).toMatchObject({
    active_intents: [{ agent_id: 'ann' }],
    recent_episodes: [{ agent_id: 'bob' }],
  });
  expect((await second.call('list_inbox')).total).toBe(1);
  const { agents } = await second.call('fleet_get_escalation', { escalation_id });
  expect(agents[1].diffs[0].diff).toContain('"changed"');
  expect(await second.call('fleet_submit_verdict', { ...vote, agent_id: 'ann' })).toMatchObject({
    status: 'auto_applied',
    notices: [{ kind: 'conflict' }, { kind: 'directive' }],
  });
});

import { writeFiles } from '../support/scratch';
import { taxWith } from './shop';

/** Stores one of everything that cannot be rebuilt, and gives the calls that read it all back. */
export async function fillHome(engine, root: string): Promise<[string, object][]> {
  const call = async (name: string, input = {}) =>
    (await engine.registry.call(name, input, { transport: 'http', cwd: root })).result;
  await call('update_settings', { settings: { slow_save_ms: 750 } });
  await call('index_directory', { path: root, wait: true });
  await call('get_timeline', { symbol: 'rate' });

  const memory = await call('remember', { text: 'The `rate` is fixed by law.', type: 'decision' });
  await call('read_memory', { id: memory.id, session_id: 'first' });
  const global = await call('remember', { text: 'Prefer small commits.', scope: 'global' });

  let episodes;
  for (const rate of ['0.9', '0.2', '0.25']) {
    writeFiles(root, taxWith(rate));
    ({ episodes } = await call('get_episode_replay', { symbol: 'rate' }));
  }
  await call('annotate_episode', { episode_id: episodes[1].episode_id, reason: 'Far too high.' });

  await call('record_experience', {
    task_type: 'bug',
    description: 'Totals were a cent short',
    outcome: 'success',
    lessons: ['Round the total once, after adding the tax.'],
    anchors: ['total'],
  });
  const steps = [
    { description: 'Read rates from a table', files: ['tax.py'], verify: 'Run the tests' },
  ];
  const { plan_id } = await call('propose_plan', { title: 'Rates by land', size: 'medium', steps });
  const next_step = 'Write the table of rates.';
  await call('pause_work', { skill: 'plan', phase: 1, context: 'The plan waits.', next_step });

  await call('fleet_add_task', { title: 'Add refunds', task_id: 'refunds' });
  await call('fleet_claim', { agent_id: 'agent-a', task_id: 'refunds' });
  await call('fleet_decide', { agent_id: 'agent-a', text: 'Are refunds taxed?' });
  const work = (agent_id: string, intent: string) => ({ agent_id, intent, touched: ['total'] });
  await call('fleet_publish_intent', work('agent-a', 'refactor/change_signature'));
  await call('fleet_record_episode', work('agent-b', 'cleanup/dead_code'));

  return [
    ['get_value_report', { days: 365 }],
    ['get_settings', {}],
    ['get_episode_replay', { symbol: 'rate' }],
    ['get_symbol_context', { symbol: 'rate' }],
    ['get_symbol_context', { symbol: 'total' }],
    ['browse_memory', { id: memory.id }],
    ['browse_memory', { id: global.id }],
    ['list_experiences', {}],
    ['get_plan', { plan_id }],
    ['list_paused_work', {}],
    ['fleet_status', {}],
    ['fleet_list_escalations', {}],
    ['list_inbox', {}],
  ];
}
